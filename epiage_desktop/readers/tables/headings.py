"""What a column's heading says that it holds."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.names import letters_and_digits as letters_and_digits
from epiage_desktop.domain.common.names import plain_words as plain_words
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.profile import ColumnRole

AGE_LOCI = re.compile(
    r"elovl2|fhl2|klf14|trim59|c1orf132|mir29b2c?(?:hg)?|aspa(?![a-z])|itga2b|pde4c|edaradd|ccdc102b|penk(?![a-z])"
)
NAMES = (  # a table may have several of these; the earliest names the sample
    "sample id|sample ids|sample|sample name|samples|sample identifier|sample code|sample label|specimen id|specimen"
    "|donor id|donor|subject id|subject|participant id|participant|individual|person|patient id|patient|item|exhibit"
    "|id|name|sample no|sample number|geo accession|echantillon|muestra|probenname|proben id|campione|amostra"
    "|calibrator dna methylation|calibrator|standard|true methylation|expected methylation"
)
METHYLATION = "methylation|meth|methylated|percent|percentage|pct|value|beta|level|fraction|dna|dnam|in|mc|5mc|of"
VOCABULARY: dict[ColumnRole, str] = {
    "sample": NAMES,
    "well": "well|wells|well id|well position|well no|plate position|puits|pocillo",
    "assay": "assay|assay name|assay id",
    "quality": "quality|qualities|qc|quality flag|quality assessment|qc status|qc flag|qualitat|qualite",
    "warning": "warning|warnings|general warnings|warning text",
    "site": "site|cpg|cpg site|cpg id|site id|cpg position|position|pos|coordinate|genomic position|genome position"
    "|genomic coordinate|genome coordinate|location|probe id|probe|marker|start|locus",
    "chromosome": "chromosome|chr|chrom",
    "pcr": "pcr|pcr id|pcr no|pcr number|pcr replicate|pcr rep",
    "run": "run|run id|run no|run number|sequencing run|seq run|replicate|rep",
    "born": "born|dob|d o b|date of birth|birth date|birthdate|birth|birthday|geburtsdatum|date de naissance",
    "sampled": "sampled|sampled on|sampling|sampling date|sample date|date sampled|date of sampling|collected"
    "|collected on|collection|collection date|date collected|date of collection|draw date|entnahmedatum"
    "|date de prelevement",
    "tissue": "tissue|tissue type|body fluid|fluid|gewebe|tissu",
    "dna": "dna|dna ng|dna pg|dna input|dna input ng|dna input pg|input ng|input dna|input dna ng|dna amount"
    "|dna amount ng|ng|ng dna|template ng",
    "single source": "single source|single donor|single contributor",
    "mixture": "mixture|mixed",
    "unconverted": "unconverted|unconverted c|bisulfite control|bisulphite control|bisulfite treatment control",
    "converted": "converted|conversion|bisulfite conversion|bisulphite conversion|conversion rate"
    "|conversion efficiency",
    "run date": "run date|date of run|analysis date",
    "lot": "lot|lot no|lot number|reagent lot|kit lot",
    "note": "note|notes|comment|comments|remark|remarks",
}
ROLES = {name.replace(" ", ""): role for role, names in VOCABULARY.items() for name in names.split("|")}
RANKS = {name: rank for rank, name in enumerate(ROLES)}
AGE = re.compile(
    r"(chronological|chron|real|true|actual|known|donor|subject|sample)?(age|ages|alter|edad|eta|idade)"
    r"(at(sampling|collection|draw|donation))?(in)?(y|yr|yrs|year|years|jahre|ans|anos|months|weeks|days)?(ch1)?"
)
PARTS: dict[str, ColumnRole] = {"type": "type", "name": "position name", "status": "quality", "flag": "quality"}
POSITION = re.compile(r"(?<![a-z])(position|pos|cpg(?:[ _]?site)?|site|cg|c)([ ._#-]*)(\d{1,9})(?!\d)")
COORDINATE = re.compile(r"(?:(?:chr)?(\d{1,2}|[xy]) ?[:_.] ?(?:g\.)?)?(\d{1,3}(?:[, ]\d{3}){2}|\d{5,9})(?:\.0)?")
STATISTICS = re.compile(r"\b(mean|average|avg|median|sd|st ?dev|std|min|max|sum|total|overall|statistics|cv)\b")
NUMBERED = re.compile(r"Pos\. (\d+)")


class Meaning(NamedTuple):
    role: ColumnRole
    label: str = ""  # the position or site that the column is about


@lru_cache(maxsize=8192)
def position_number(label: str) -> int | None:
    """The instrument's own position number. The digit in a name such as CpG_3 is not one."""
    return int(match[1]) if (match := NUMBERED.fullmatch(label)) else None


def coordinate(text: str) -> tuple[str, int] | None:
    """The chromosome, if given, and the base."""
    match = COORDINATE.fullmatch(folded(text))
    return (match[1] or "", int(re.sub(r"\D", "", match[2]))) if match else None


def site_names(assay: Assay | None) -> frozenset[str]:
    return frozenset(map(folded, assay.site_names)) if assay else frozenset()


def _part(rest: str) -> ColumnRole:
    """What the words beside a position's name make of the column."""
    left = "".join(word for word in plain_words(rest).split() if word not in METHYLATION.split("|"))
    if not left:
        return "percent"
    return role if (role := ROLES.get(left)) in ("quality", "warning") else PARTS.get(left, "ignore")


@lru_cache(maxsize=8192)
def meaning(heading: str, sites: frozenset[str] = frozenset()) -> Meaning | None:
    """None for a heading that we do not know."""
    if len(heading) > 120:
        return None
    written = " ".join(unicodedata.normalize("NFKC", heading).split())
    text, squashed = written.lower(), letters_and_digits(heading)
    if folded(text) in sites:
        return Meaning("percent", written)
    if role := ROLES.get(squashed):
        return Meaning(role)
    if AGE.fullmatch(squashed):
        return Meaning("age")
    if STATISTICS.search(plain_words(text)):
        return Meaning("ignore")
    if match := POSITION.search(text):
        before, after = text[: match.start()], text[match.end() :]
        if locus := AGE_LOCI.search(after):
            return Meaning(_part(after[locus.end() :]), written[: match.end() + locus.end()])
        role = _part(after)
        is_prefix = _part(before) == "ignore"  # such as the locus, in "ELOVL2 CpG1"
        if role == "percent" and not is_prefix:
            role = _part(before)
        if match[1].startswith("pos") and "-" not in match[2] and len(match[3]) < 4:
            return Meaning(role, f"Pos. {int(match[3])}")
        return Meaning(role, written[0 if is_prefix else match.start() : match.end()])
    if (place := COORDINATE.match(text)) and (place[1] or len(place[2]) > 6):
        return Meaning(_part(text[place.end() :]), written[: place.end()])
    for site in sorted(sites, key=len, reverse=True):
        if text.startswith(site) and not text[len(site) : len(site) + 1].isalnum():
            return Meaning(_part(text[len(site) :]), written[: len(site)])
    if locus := AGE_LOCI.match(text):
        return Meaning(_part(text[locus.end() :]), written[: locus.end()])
    bare = re.sub(r"[._]+\d+$", "", text)  # how R and pandas number a repeated heading
    if (
        (letters_and_digits(bare) or bare == "%")
        and letters_and_digits(bare) not in ("in", "of", "level")
        and (role := _part(bare)) != "ignore"
    ):
        return Meaning(role)
    return None
