"""The array report: raw clock ages, their quality, and how they compare with known ages."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import DISAGREEMENT, NOT_STATED, ArrayRun, ClockAccuracy
from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.stamps import NOT_VALIDATED
from epiage_desktop.domain.common.wording import counted, listed
from epiage_desktop.domain.hashes import clock_hash
from epiage_desktop.domain.quality.finding import Finding, notes_of
from epiage_desktop.figures import clocks as plots
from epiage_desktop.reports.layout.document import (
    Block,
    Bullets,
    Column,
    Document,
    Heading,
    Paragraph,
    Plot,
    Section,
    Table,
    columns,
)
from epiage_desktop.reports.quality.tables import grouped_findings

UNITS = {
    "fraction": "betas from 0 to 1",
    "percent": "percent, as declared",
    "m-value": "M-values, as declared",
    "rescale": "rescaled to 0 to 1, as declared",
}
PRINTED = 200
LIMITS = (
    "A raw clock age has no interval, and can be several years off in one laboratory's hands. For casework, calibrate "
    "a clock on your own donors, and approve it as a method.",
    "The betas were not normalised. A missing probe is filled with its reference mean, and counted.",
    "Disease, ancestry and tissue can shift a clock by many years. No verdict of adult or minor is given.",
)


def ages_table(run: ArrayRun) -> Table:
    known = any(sample.known_age is not None for sample in run.samples)
    heads = [
        *columns("Sample", "Flags"),
        *[Column("Known age", 1)] * known,
        *columns(*(c.name for c in run.clocks), decimals=1),
    ]
    rows = []
    for sample in run.samples:
        ages = ("withheld" if each.age is None else each.age for each in sample.ages.values())
        flags = ["review"] * any(each.status == "review" for each in sample.ages.values()) + [
            "disagree"
        ] * sample.disagree
        rows.append((sample.name, ", ".join(flags), *[sample.known_age] * known, *ages))
    note = f"Years. The clocks disagree where their ages lie more than {DISAGREEMENT:g} years apart."
    return Table("The clocks side by side", heads, rows, note, PRINTED, "Ages", keys=2)


def results_table(run: ArrayRun) -> Table:
    rows = [
        (
            sample.name,
            clock.name,
            result.age,
            len(clock.weights) - result.filled,
            result.filled,
            result.status,
            notes_of(result.findings),
        )
        for sample in run.samples
        for clock, result in zip(run.clocks, sample.ages.values(), strict=True)
    ]
    heads = [*columns("Sample", "Clock"), Column("Age", 2), *columns("Probes found", "Filled", "Status", "Notes")]
    return Table("Results", heads, rows, printed_rows=0)


def quality_table(run: ArrayRun) -> Table:
    rows = [
        (
            s.name,
            s.platform or NOT_STATED,
            s.tissue or "blood (assumed)",
            s.correlation,
            s.undetected,
            " / ".join(str(each.filled) for each in s.ages.values()),
        )
        for s in run.samples
    ]
    heads = [
        *columns("Sample", "Platform", "Tissue"),
        Column("Correlation", 3),
        *columns("Undetected", "Missing, by clock"),
    ]
    note = "The correlation is with the reference means. Undetected probes failed the detection p-value."
    return Table("Quality of each sample", heads, rows, note, 40, "Quality")


def _findings(run: ArrayRun) -> Iterator[tuple[str, Finding]]:
    for sample in run.samples:
        for clock, result in sample.ages.items():
            for finding in result.findings:
                of_all = all(finding in other.findings for other in sample.ages.values())
                yield sample.name, finding if of_all else replace(finding, text=f"{clock}: {finding.text}")


def accuracy_table(accuracies: Sequence[ClockAccuracy]) -> Table:
    rows = [(a.clock, a.group or "all", a.samples, a.r, a.median_error, a.error_90, a.bias) for a in accuracies]
    heads = [
        *columns("Clock", "Group", "Samples"),
        Column("r", 3),
        *columns("Median error", "90th percentile", "Bias", decimals=2),
    ]
    strong = [at for at, each in enumerate(accuracies) if not each.group and len({a.group for a in accuracies}) > 1]
    return Table("Against the known ages", heads, rows, "Absolute errors in years.", sheet="Evaluation", strong=strong)


def clocks_table(clocks: Sequence[Clock]) -> Table:
    rows = [
        (
            c.name,
            len(c.weights),
            c.published_error or "none given",
            " ".join((c.citation, c.training)).strip(),
            c.transform,
            c.licence,
        )
        for c in clocks
    ]
    heads = [
        *columns("Clock", "Probes", "The paper's median error", "Source"),
        Column("Transform", printed=False),
        Column("Licence", printed=False),
    ]
    return Table("Clocks", heads, rows)


def array_document(run: ArrayRun, accuracies: Sequence[ClockAccuracy], by: str, heading: Heading) -> Document:
    simulated, first = run.simulated, run.clocks[0]
    states = Counter(sample.ages[first.name].status for sample in run.samples)
    ages: list[Block] = [
        Paragraph(f"{NOT_VALIDATED}: these are raw clock ages, with no interval.", emphasis=True),
        Paragraph(f"Under {first.name}: {listed(f'{number} {status}' for status, number in states.most_common())}."),
        Bullets(list(map(sentence, run.notes))),
    ]
    if len(run.samples) <= plots.MOST_SAMPLES and any(a.age is not None for s in run.samples for a in s.ages.values()):
        ages.append(Plot(plots.side_by_side(run.samples, simulated), "Each sample's clock ages."))
    evaluation: list[Block] = []
    if known := run.evaluated:
        grouped = f", by {by}" if by else ""
        evaluation = [
            accuracy_table(accuracies),
            Plot(plots.predicted_against_true(known, by, simulated), f"Clock age against true age{grouped}."),
            Plot(
                plots.r_against_error(accuracies, simulated), "Filled marks are all samples, and open ones each group."
            ),
            Plot(plots.error_distributions(known, simulated), "The distribution of each clock's errors."),
        ]
    clocks: list[Block] = [clocks_table(run.clocks)]
    if len(run.clocks) > 1:
        clocks.append(Plot(plots.coefficients(run.clocks, False), "The clocks' coefficients compared, probe by probe."))
    files = [extract.file for extract in run.extracts]
    inputs = [
        (
            f.source.name,
            f.layout,
            f.platform or NOT_STATED,
            f.probes,
            UNITS[f.unit],
            "none in the file" if f.detection_p is None else f"limit {f.detection_p:g}",
        )
        for f in files
    ]
    read = Table("Files", columns("File", "Layout", "Platform", "Probes", "Scale", "Detection p-values"), inputs)
    sections = [
        Section("Summary", ages),
        Section("Evaluation", evaluation),
        Section("Ages", [ages_table(run), results_table(run)]),
        Section("Quality", [read, grouped_findings(_findings(run), 40), quality_table(run)]),
        Section("The clocks", clocks),
        Section("Limits of these results", [Bullets(LIMITS)]),
    ]
    sources = filter(None, (*(file.source for file in files), run.age_source))
    provenance = [(each.name, each.sha256) for each in sources] + [
        (f"Clock {c.name}", clock_hash(c)) for c in run.clocks
    ]
    return Document("Array report", heading, sections, provenance, counted(len(run.samples), "sample"))
