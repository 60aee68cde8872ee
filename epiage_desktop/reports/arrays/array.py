"""The array report: raw clock ages, their quality, and how they compare with known ages."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import DISAGREEMENT, NOT_STATED, ArrayRun, ClockAccuracy, ScoredSample
from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.common.messages import message, sentence
from epiage_desktop.domain.common.stamps import NOT_VALIDATED
from epiage_desktop.domain.common.wording import counted, listed
from epiage_desktop.domain.hashes import clock_hash
from epiage_desktop.domain.quality.finding import Finding, notes_of
from epiage_desktop.figures import clocks as plots
from epiage_desktop.reports.layout.csv_table import Cell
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
    status_column,
)
from epiage_desktop.reports.quality.tables import ASSUMED_TISSUE, grouped_findings

UNIT_NAMES = {
    "fraction": "betas from 0 to 1",
    "percent": "percent, as declared",
    "m-value": "M-values, as declared",
    "rescale": "rescaled to 0 to 1, as declared",
}
LIMITS = (
    "A raw clock age has no interval, and can be several years off in one laboratory's hands. For casework, calibrate "
    "a clock on your own donors, and approve it as a method.",
    "The betas were not normalised. A missing probe is filled with its reference mean, and counted.",
    "Disease, ancestry and tissue can shift a clock by many years. No verdict of adult or minor is given.",
)

# A PDF stops at these, to stay readable. The workbook has every row.
PRINTED_AGES = 200
PRINTED_FINDINGS = 40
PRINTED_QUALITY = 40


def array_document(run: ArrayRun, accuracies: Sequence[ClockAccuracy], by: str, heading: Heading) -> Document:
    """`by` is the column that groups the evaluation, or empty."""
    sections = [
        Section("Summary", _summary_blocks(run)),
        Section("Evaluation", _evaluation_blocks(run, accuracies, by)),
        Section("Ages", [ages_table(run), results_table(run)]),
        Section("Quality", [_files_table(run), _findings_table(run), quality_table(run)]),
        Section("The clocks", _clock_blocks(run.clocks)),
        Section("Limits of these results", [Bullets(LIMITS)]),
    ]
    return Document(
        title="Array report",
        subject=counted(len(run.samples), "sample"),
        heading=heading,
        sections=sections,
        provenance=_provenance(run),
    )


def _summary_blocks(run: ArrayRun) -> list[Block]:
    first_clock = run.clocks[0].name
    statuses = Counter(sample.ages[first_clock].status for sample in run.samples)
    tally = listed(f"{count} {status}" for status, count in statuses.most_common())
    blocks: list[Block] = [
        Paragraph(f"{NOT_VALIDATED}: these are raw clock ages, with no interval.", emphasis=True),
        Paragraph(f"Under {first_clock}: {tally}."),
        Bullets([sentence(note) for note in run.notes]),
    ]
    if len(run.samples) <= plots.MOST_SAMPLES and any(_has_an_age(sample) for sample in run.samples):
        blocks.append(Plot(plots.side_by_side(run.samples, run.simulated), "Each sample's clock ages."))
    return blocks


def _has_an_age(sample: ScoredSample) -> bool:
    return any(result.age is not None for result in sample.ages.values())


def _evaluation_blocks(run: ArrayRun, accuracies: Sequence[ClockAccuracy], by: str) -> list[Block]:
    samples = run.evaluated
    if not samples:
        return []
    caption = f"Clock age against true age, by {by}." if by else "Clock age against true age."
    return [
        accuracy_table(accuracies),
        Plot(plots.predicted_against_true(samples, by, run.simulated), caption),
        Plot(
            plots.r_against_error(accuracies, run.simulated), "Filled marks are all samples, and open ones each group."
        ),
        Plot(plots.error_distributions(samples, run.simulated), "The distribution of each clock's errors."),
    ]


def _clock_blocks(clocks: Sequence[Clock]) -> list[Block]:
    blocks: list[Block] = [clocks_table(clocks)]
    if len(clocks) > 1:
        figure = plots.coefficients(clocks, simulated=False)
        blocks.append(Plot(figure, "The clocks' coefficients compared, probe by probe."))
    return blocks


def _provenance(run: ArrayRun) -> list[tuple[str, str]]:
    sources = [extract.file.source for extract in run.extracts]
    if run.age_source:
        sources.append(run.age_source)
    provenance = [(source.name, source.sha256) for source in sources]
    provenance += [(f"Clock {clock.name}", clock_hash(clock)) for clock in run.clocks]
    return provenance


def ages_table(run: ArrayRun) -> Table:
    has_known_ages = any(sample.known_age is not None for sample in run.samples)
    headings = columns("Sample", "Flags")
    if has_known_ages:
        headings.append(Column("Known age", decimals=1))
    headings += [Column(clock.name, decimals=1) for clock in run.clocks]
    rows = []
    for sample in run.samples:
        row: list[Cell] = [sample.name, _flags(sample)]
        if has_known_ages:
            row.append(sample.known_age)
        row += ["withheld" if result.age is None else result.age for result in sample.ages.values()]
        rows.append(tuple(row))
    note = f"Years. The clocks disagree where their ages lie more than {DISAGREEMENT:g} years apart."
    title = "The clocks side by side"
    return Table(title, headings, rows, note=note, printed_rows=PRINTED_AGES, sheet="Ages", key_columns=2)


def _flags(sample: ScoredSample) -> str:
    flags = []
    if any(result.status == "review" for result in sample.ages.values()):
        flags.append("review")
    if sample.disagree:
        flags.append("disagree")
    return ", ".join(flags)


def results_table(run: ArrayRun) -> Table:
    headings = [
        *columns("Sample", "Clock"),
        Column("Age", decimals=2),
        *columns("Probes found", "Filled"),
        status_column(),
        Column("Notes"),
    ]
    rows = []
    for sample in run.samples:
        for clock in run.clocks:
            result = sample.ages[clock.name]
            probes_found = len(clock.weights) - result.filled
            notes = notes_of(result.findings)
            rows.append((sample.name, clock.name, result.age, probes_found, result.filled, result.status, notes))
    return Table("Results", headings, rows, printed_rows=0)


def _files_table(run: ArrayRun) -> Table:
    files = [extract.file for extract in run.extracts]
    rows = [
        (
            file.source.name,
            file.layout,
            file.platform or NOT_STATED,
            file.probes,
            UNIT_NAMES[file.unit],
            "none in the file" if file.detection_p is None else f"limit {file.detection_p:g}",
        )
        for file in files
    ]
    return Table("Files", columns("File", "Layout", "Platform", "Probes", "Scale", "Detection p-values"), rows)


def _findings_table(run: ArrayRun) -> Table:
    findings: list[tuple[str, Finding]] = []
    for sample in run.samples:
        findings += [(sample.name, finding) for finding in _findings_of(sample)]
    return grouped_findings(findings, printed_rows=PRINTED_FINDINGS)


def _findings_of(sample: ScoredSample) -> list[Finding]:
    """Those of all its clocks. One that does not hold under every clock starts with its clock's name."""
    findings_by_clock = {
        clock: [replace(finding, text=sentence(finding.text)) for finding in result.findings]
        for clock, result in sample.ages.items()
    }
    findings = []
    for clock, clock_findings in findings_by_clock.items():
        for finding in clock_findings:
            if all(finding in others for others in findings_by_clock.values()):
                findings.append(finding)
            else:
                findings.append(replace(finding, text=message("about", subject=clock, text=finding.text)))
    return findings


def quality_table(run: ArrayRun) -> Table:
    headings = [
        *columns("Sample", "Platform", "Tissue"),
        Column("Correlation", decimals=3),
        *columns("Undetected", "Missing, by clock"),
    ]
    rows = [
        (
            sample.name,
            sample.platform or NOT_STATED,
            sample.tissue or ASSUMED_TISSUE,
            sample.correlation,
            sample.undetected,
            " / ".join(str(result.filled) for result in sample.ages.values()),
        )
        for sample in run.samples
    ]
    note = "The correlation is with the reference means. Undetected probes failed the detection p-value."
    return Table("Quality of each sample", headings, rows, note=note, printed_rows=PRINTED_QUALITY, sheet="Quality")


def accuracy_table(accuracies: Sequence[ClockAccuracy]) -> Table:
    """Where there are groups, the rows for all samples are in bold."""
    headings = [
        *columns("Clock", "Group", "Samples"),
        Column("r", decimals=3),
        *columns("Median error", "90th percentile", "Bias", decimals=2),
    ]
    rows = [
        (
            accuracy.clock,
            accuracy.group or "all",
            accuracy.samples,
            accuracy.r,
            accuracy.median_error,
            accuracy.error_90,
            accuracy.bias,
        )
        for accuracy in accuracies
    ]
    bold_rows = []
    if any(accuracy.group for accuracy in accuracies):
        bold_rows = [index for index, accuracy in enumerate(accuracies) if not accuracy.group]
    note = "Absolute errors in years."
    return Table("Against the known ages", headings, rows, note=note, sheet="Evaluation", bold_rows=bold_rows)


def clocks_table(clocks: Sequence[Clock]) -> Table:
    headings = [
        *columns("Clock", "Probes", "The paper's median error", "Source"),
        Column("Transform", printed=False),
        Column("Licence", printed=False),
    ]
    rows = [
        (
            clock.name,
            len(clock.weights),
            clock.published_error or "none given",
            f"{clock.citation} {clock.training}".strip(),
            clock.transform,
            clock.licence,
        )
        for clock in clocks
    ]
    return Table("Clocks", headings, rows)
