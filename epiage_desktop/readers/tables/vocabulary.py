"""The headings that name a column's role outright. They are compared by their letters and digits."""

from epiage_desktop.domain.common.names import letters_and_digits
from epiage_desktop.domain.measurement.profile import ColumnRole

# fmt: off
OF_THE_SAMPLE = (
    "sample id", "sample ids", "sample", "sample name", "samples", "sample identifier", "sample code", "sample label",
)
OF_ITS_SOURCE = (  # several samples may share one
    "specimen id", "specimen", "donor id", "donor", "subject id", "subject", "participant id", "participant",
    "individual", "person", "patient id", "patient", "item", "exhibit",
)
OF_THE_ROW = (
    "id", "name", "sample no", "sample number", "geo accession", "echantillon", "muestra", "probenname", "proben id",
    "campione", "amostra",
)
OF_A_STANDARD = ("calibrator dna methylation", "calibrator", "standard", "true methylation", "expected methylation")
# Each array needs a name of its own, so its donor's does not serve. Plates take no accession, which may cover a case.
OF_AN_ARRAY = ("sample id", "sample", "sample name", "id", "name", "geo accession", "accession", "gsm", "basename")

# Where a table has several headings of one role, the earliest here is used.
HEADINGS: dict[ColumnRole, tuple[str, ...]] = {
    "sample": (*OF_THE_SAMPLE, *OF_ITS_SOURCE, *OF_THE_ROW, *OF_A_STANDARD),
    "well": ("well", "wells", "well id", "well position", "well no", "plate position", "puits", "pocillo"),
    "assay": ("assay", "assay name", "assay id"),
    "quality": (
        "quality", "qualities", "qc", "quality flag", "quality assessment", "qc status", "qc flag", "qualitat",
        "qualite",
    ),
    "warning": ("warning", "warnings", "general warnings", "warning text"),
    "site": (
        "site", "cpg", "cpg site", "cpg id", "site id", "cpg position", "position", "pos", "coordinate",
        "genomic position", "genome position", "genomic coordinate", "genome coordinate", "location", "probe id",
        "probe", "marker", "start", "locus",
    ),
    "chromosome": ("chromosome", "chr", "chrom"),
    "pcr": ("pcr", "pcr id", "pcr no", "pcr number", "pcr replicate", "pcr rep"),
    "run": ("run", "run id", "run no", "run number", "sequencing run", "seq run", "replicate", "rep"),
    "born": ("born", "dob", "date of birth", "birth date", "birth", "birthday", "geburtsdatum", "date de naissance"),
    "sampled": (
        "sampled", "sampled on", "sampling", "sampling date", "sample date", "date sampled", "date of sampling",
        "collected", "collected on", "collection", "collection date", "date collected", "date of collection",
        "draw date", "entnahmedatum", "date de prelevement",
    ),
    "tissue": ("tissue", "tissue type", "body fluid", "fluid", "gewebe", "tissu"),
    "dna": (
        "dna", "dna ng", "dna pg", "dna input", "dna input ng", "dna input pg", "input ng", "input dna",
        "input dna ng", "dna amount", "dna amount ng", "ng", "ng dna", "template ng",
    ),
    "single source": ("single source", "single donor", "single contributor"),
    "mixture": ("mixture", "mixed"),
    "unconverted": (
        "unconverted", "unconverted c", "bisulfite control", "bisulphite control", "bisulfite treatment control",
    ),
    "converted": (
        "converted", "conversion", "bisulfite conversion", "bisulphite conversion", "conversion rate",
        "conversion efficiency",
    ),
    "run date": ("run date", "date of run", "analysis date"),
    "lot": ("lot", "lot no", "lot number", "reagent lot", "kit lot"),
    "note": ("note", "notes", "comment", "comments", "remark", "remarks"),
}
# fmt: on


def _roles_by_heading() -> dict[str, ColumnRole]:
    roles = {}
    for role, headings in HEADINGS.items():
        for heading in headings:
            roles[heading.replace(" ", "")] = role
    return roles


_ROLES = _roles_by_heading()
_RANKS = {heading: rank for rank, heading in enumerate(_ROLES)}
_ARRAY_NAME_HEADINGS = {heading.replace(" ", "") for heading in OF_AN_ARRAY}


def role_named(heading: str) -> ColumnRole | None:
    return _ROLES.get(letters_and_digits(heading))


def rank_of(heading: str) -> int:
    """Lower for the heading that is preferred among those of one role."""
    return _RANKS.get(letters_and_digits(heading), len(_RANKS))


def heads_array_names(heading: str) -> bool:
    return letters_and_digits(heading) in _ARRAY_NAME_HEADINGS
