"""Tables of samples, wells, controls and decisions, for the window and for every report."""

from collections.abc import Iterable, Sequence

from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.wording import date_and_time, listed
from epiage_desktop.domain.measurement.plate import Well
from epiage_desktop.domain.quality.chart import Chart, ChartPoint
from epiage_desktop.domain.quality.control import KIND_NAMES
from epiage_desktop.domain.quality.decision import ACTION_NAMES, Decision, in_force
from epiage_desktop.domain.quality.finding import SEVERITY, Finding, Status, notes_of
from epiage_desktop.domain.quality.limits import Limits, Repeatability
from epiage_desktop.domain.quality.quality_record import BiasCurve, QualityRecord, WellUse
from epiage_desktop.domain.quality.sample import Sample
from epiage_desktop.reports.layout.csv_table import Cell
from epiage_desktop.reports.layout.document import Column, Facts, Table, columns, status_column

FINDING_STATUS_NAMES: dict[Status, str] = {"ok": "note", "review": "review", "withheld": "withheld"}
ASSUMED_TISSUE = "blood (assumed)"

# A PDF stops at these, to stay readable. The workbook has every row.
PRINTED_NAMES = 6
PRINTED_WELLS = 120
PRINTED_CONTROLS = 60


def replication(sample: Sample) -> tuple[int, int]:
    """How many PCRs and how many wells were used."""
    pcrs = {well.pcr for well in sample.replicates}
    return len(pcrs), len(sample.replicates)


def samples_table(samples: Sequence[Sample], sites: Sequence[str]) -> Table:
    has_ages = any(sample.age is not None for sample in samples)
    headings = [Column("Sample"), status_column()]
    if has_ages:
        headings.append(Column("Age", decimals=1))
    headings += [*columns("PCRs", "Wells"), *columns(*sites, decimals=1), Column("Notes")]
    rows = []
    for sample in samples:
        row: list[Cell] = [sample.name, sample.status]
        if has_ages:
            row.append(sample.age)
        means = [sample.means.get(site) for site in sites]
        rows.append((*row, *replication(sample), *means, notes_of(sample.findings)))
    return Table("Samples", headings, rows)


def findings_table(findings: Sequence[Finding]) -> Table:
    rows = [(FINDING_STATUS_NAMES[finding.status], sentence(finding.text)) for finding in findings]
    note = "" if rows else "Nothing speaks against this sample."
    return Table("Findings", [status_column(), Column("Finding")], rows, note=note)


def grouped_findings(findings: Iterable[tuple[str, Finding]], printed_rows: int | None) -> Table:
    """Each finding once, the gravest first, with the names of the samples that it concerns.

    Findings that read the same are one row. With `printed_rows` of None, no row and no name is left out.
    """
    names_by_finding: dict[tuple[Status, str], list[str]] = {}
    for name, finding in findings:
        names_by_finding.setdefault((finding.status, sentence(finding.text)), []).append(name)
    rows = []
    for wanted_status in reversed(SEVERITY):
        for (status, text), names in names_by_finding.items():
            if status == wanted_status:
                most_names = len(names) if printed_rows is None else PRINTED_NAMES
                rows.append((FINDING_STATUS_NAMES[status], listed(names, most_names), text))
    return Table("Findings", columns("Status", "Concerns", "Finding"), rows, printed_rows=printed_rows)


def wells_table(quality: QualityRecord, uses: Sequence[WellUse], sites: Sequence[str]) -> Table:
    files = _files_by_plate(quality)
    headings = [
        *columns("Sample", "Well", "PCR", "Run"),
        *columns(*sites, decimals=2),
        status_column("State"),
        Column("Instrument flags", printed=False),
        Column("File", printed=len(files) > 1),
    ]
    rows = [
        (
            use.sample,
            sentence(use.well.location),
            use.well.pcr,
            use.well.run,
            *_well_values(use, sites),
            _well_state(use),
            _instrument_flags(use.well),
            files[use.id.plate],
        )
        for use in uses
    ]
    note = "Methylation in percent. A value in brackets failed or was excluded, and is not in the mean."
    return Table("Wells", headings, rows, note=note, printed_rows=PRINTED_WELLS, key_columns=2)


def _files_by_plate(quality: QualityRecord) -> dict[str, str]:
    return {check.plate: check.file for check in quality.plates}


def _well_values(use: WellUse, sites: Sequence[str]) -> list[Cell]:
    """A value that did not enter the mean stands in brackets."""
    values: dict[str | None, Cell] = {}
    for reading in use.well.readings:
        if reading.percent is None:
            continue
        if use.is_control or reading.site in use.used:
            values[reading.site] = reading.percent
        else:
            values[reading.site] = f"({reading.percent:.2f})"
    return [values.get(site) for site in sites]


def _well_state(use: WellUse) -> str:
    if any(reading.quality == "check" for reading in use.well.readings):
        return f"{use.state}, check"
    return use.state


def _instrument_flags(well: Well) -> str:
    """Each once, with the instrument's warning where it gave one."""
    flags = [
        f"{reading.quality}: {reading.warning}".rstrip(": ")
        for reading in well.readings
        if reading.quality in ("check", "failed")
    ]
    return "; ".join(dict.fromkeys(flags))


def readings_table(quality: QualityRecord) -> Table:
    """Every value as it was read, with its place in its file."""
    files = _files_by_plate(quality)
    headings = columns("File", "Cell", "Well", "Name", "Site", "Percent", "Quality", "Warning", "In a mean")
    rows: list[Sequence[Cell]] = []
    for use in quality.wells:
        rows += [
            (
                files[use.id.plate],
                reading.cell,
                use.well.place,
                use.well.name,
                reading.site,
                reading.percent,
                reading.quality,
                reading.warning,
                "yes" if reading.site in use.used else "no",
            )
            for reading in use.well.readings
        ]
    return Table("Readings", headings, rows, printed_rows=0)


def controls_table(quality: QualityRecord) -> Table:
    headings = [*columns("Run", "Control", "Kind", "Wells"), status_column("Verdict"), Column("Result")]
    rows: list[Sequence[Cell]] = []
    for check in quality.plates:
        rows += [
            (
                check.file,
                result.control.name,
                sentence(KIND_NAMES[result.control.kind]),
                listed(result.places),
                result.verdict,
                sentence(result.text),
            )
            for result in check.controls
        ]
    return Table("Controls", headings, rows, printed_rows=PRINTED_CONTROLS)


def decisions_table(decisions: Sequence[Decision]) -> Table:
    ids_in_force = {decision.id for decision in in_force(decisions)}
    rows = []
    for decision in decisions:
        action = sentence(ACTION_NAMES[decision.action])
        if decision.action != "undo" and decision.id not in ids_in_force:
            action = f"{action} (undone)"
        rows.append((action, sentence(decision.about), decision.reason, decision.who, date_and_time(decision.at)))
    return Table("Decisions", columns("Decision", "About", "Reason", "By", "When"), rows)


def limits_facts(limits: Limits) -> Facts:
    if limits.no_template == "any":
        no_template = "fails with any result"
    else:
        no_template = "fails with any result that the instrument did not fail"
    return Facts(
        [
            ("No-template control", no_template),
            ("0% and 100% controls", f"at most {limits.unmethylated_max:g}%, and at least {limits.methylated_min:g}%"),
            ("Bisulfite conversion", f"at most {limits.unconverted_max:g}% unconverted, where the export has it"),
            ("Discordant replicates", f"limits that flag at most {limits.false_alarms:g}% of sound samples"),
        ]
    )


def repeatability_table(repeatability: Repeatability) -> Table:
    headings = [
        Column("Site"),
        Column("SD within a PCR", decimals=2),
        Column("df"),
        Column("SD between PCRs", decimals=2),
        Column("df"),
    ]
    rows = []
    for scatter in repeatability.scatters:
        site = scatter.sites[0] if len(scatter.sites) == 1 else f"Mean of {len(scatter.sites)} sites"
        rows.append((site, scatter.run_sd, scatter.run_df, scatter.pcr_sd, scatter.pcr_df))
    note = (
        f"Standard deviations in percentage points, from {repeatability.samples} donors, with their degrees of freedom."
    )
    return Table("Repeatability", headings, rows, note=note)


def bias_table(curves: Sequence[BiasCurve]) -> Table:
    headings = [
        Column("Site"),
        Column("Bias b", decimals=2),
        *columns("Reads at 0%", "Reads at 100%", "SSE, hyperbolic", "SSE, cubic", "Relative error, %", decimals=1),
    ]
    rows = [
        (curve.site, curve.bias, curve.y0, curve.y100, curve.hyperbolic_sse, curve.cubic_sse, curve.relative_error)
        for curve in curves
    ]
    note = "A bias b below 1 favours unmethylated DNA (Moskalev et al. 2011). No reading is corrected by these curves."
    return Table("PCR bias", headings, rows, note=note)


def chart_table(chart: Chart) -> Table:
    """The newest run first."""
    headings = [
        *columns("Run", "File", "Date", "Lot"),
        Column("Percent", decimals=1),
        status_column("Verdict"),
        Column("Notes"),
    ]
    rows = []
    for number, point in enumerate(chart.points, start=1):
        verdict = "drift" if point.drift and point.verdict == "passed" else point.verdict
        rows.append((number, point.file, point.run_date, point.lot, point.value, verdict, _chart_note(point)))
    rows.reverse()
    return Table("Runs", headings, rows)


def _chart_note(point: ChartPoint) -> str:
    if point.drift:
        return sentence(point.drift)
    return "validation" if point.baseline else ""
