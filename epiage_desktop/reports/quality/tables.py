"""Tables of samples, wells, controls and decisions, for the window and for every report."""

from collections.abc import Iterable, Sequence

from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.wording import date_and_time, listed
from epiage_desktop.domain.quality.chart import Chart
from epiage_desktop.domain.quality.control import KIND_NAMES
from epiage_desktop.domain.quality.decision import ACTION_NAMES, Decision, in_force
from epiage_desktop.domain.quality.finding import SEVERITY, Finding, Status, notes_of
from epiage_desktop.domain.quality.limits import Limits, Repeatability
from epiage_desktop.domain.quality.quality_record import BiasCurve, QualityRecord, WellUse
from epiage_desktop.domain.quality.sample import Sample
from epiage_desktop.reports.layout.csv_table import Cell
from epiage_desktop.reports.layout.document import Column, Facts, Table, columns


def replication(sample: Sample) -> tuple[int, int]:
    """The PCRs and the wells that were used."""
    return len({well.pcr for well in sample.replicates}), len(sample.replicates)


def samples_table(samples: Sequence[Sample], sites: Sequence[str]) -> Table:
    aged = any(sample.age is not None for sample in samples)
    heads = [*columns("Sample", "Status"), *[Column("Age", 1)] * aged, *columns("PCRs", "Wells")]
    rows = [
        (
            each.name,
            each.status,
            *[each.age] * aged,
            *replication(each),
            *map(each.means.get, sites),
            notes_of(each.findings),
        )
        for each in samples
    ]
    return Table("Samples", [*heads, *columns(*sites, decimals=1), Column("Notes")], rows)


def findings_table(findings: Sequence[Finding]) -> Table:
    rows = [("note" if each.status == "ok" else each.status, sentence(each.text)) for each in findings]
    return Table("Findings", columns("Status", "Finding"), rows, "" if rows else "Nothing speaks against this sample.")


def grouped_findings(findings: Iterable[tuple[str, Finding]], most: int | None) -> Table:
    """Each finding once, the gravest first, with what it concerns."""
    concerned: dict[tuple[Status, str], list[str]] = {}
    for name, finding in findings:
        concerned.setdefault((finding.status, sentence(finding.text)), []).append(name)
    rows = [
        ("note" if status == "ok" else status, listed(names, 6 if most else len(names)), text)
        for (status, text), names in sorted(concerned.items(), key=lambda each: -SEVERITY.index(each[0][0]))
    ]
    return Table("Findings", columns("Status", "Concerns", "Finding"), rows, printed_rows=most)


def _files(quality: QualityRecord) -> dict[str, str]:
    return {check.plate: check.file for check in quality.plates}


def wells_table(quality: QualityRecord, uses: Sequence[WellUse], sites: Sequence[str]) -> Table:
    """A value that did not enter the mean stands in brackets."""
    files = _files(quality)

    def row(use: WellUse) -> tuple[Cell, ...]:
        well = use.well
        values: dict[str | None, Cell] = {
            each.site: each.percent if use.is_control or each.site in use.used else f"({each.percent:.2f})"
            for each in well.readings
            if each.percent is not None
        }
        flags = "; ".join(
            dict.fromkeys(
                f"{r.quality}: {r.warning}".rstrip(": ") for r in well.readings if r.quality in ("check", "failed")
            )
        )
        return (
            use.sample,
            well.where,
            well.pcr,
            well.run,
            *map(values.get, sites),
            use.state + ", check" * any(r.quality == "check" for r in well.readings),
            flags,
            files[use.id.plate],
        )

    heads = [*columns("Sample", "Well", "PCR", "Run"), *columns(*sites, decimals=2), Column("State")]
    heads += [Column("Instrument flags", printed=False), Column("File", printed=len(files) > 1)]
    note = "Methylation in percent. A value in brackets failed or was excluded, and is not in the mean."
    return Table("Wells", heads, list(map(row, uses)), note, printed_rows=120, keys=2)


def readings_table(quality: QualityRecord) -> Table:
    """Every value as it was read, with its place in its file."""
    files = _files(quality)
    rows = [
        (
            files[use.id.plate],
            r.cell,
            use.well.place,
            use.well.name,
            r.site,
            r.percent,
            r.quality,
            r.warning,
            "yes" if r.site in use.used else "no",
        )
        for use in quality.wells
        for r in use.well.readings
    ]
    heads = columns("File", "Cell", "Well", "Name", "Site", "Percent", "Quality", "Warning", "In a mean")
    return Table("Readings", heads, rows, printed_rows=0)


def controls_table(quality: QualityRecord) -> Table:
    rows = [
        (
            check.file,
            each.control.name,
            KIND_NAMES[each.control.kind],
            listed(each.places),
            each.verdict,
            sentence(each.text),
        )
        for check in quality.plates
        for each in check.controls
    ]
    return Table("Controls", columns("Run", "Control", "Kind", "Wells", "Verdict", "Result"), rows, printed_rows=60)


def decisions_table(decisions: Sequence[Decision]) -> Table:
    standing = {decision.id for decision in in_force(decisions)}
    rows = [
        (
            sentence(ACTION_NAMES[each.action]) + " (undone)" * (each.action != "undo" and each.id not in standing),
            sentence(each.about),
            each.reason,
            each.who,
            date_and_time(each.at),
        )
        for each in decisions
    ]
    return Table("Decisions", columns("Decision", "About", "Reason", "By", "When"), rows)


def limits_facts(limits: Limits) -> Facts:
    results = "any result" if limits.no_template == "any" else "any result that the instrument did not fail"
    return Facts(
        [
            ("No-template control", f"fails with {results}"),
            ("0% and 100% controls", f"at most {limits.unmethylated_max:g}%, and at least {limits.methylated_min:g}%"),
            ("Bisulfite conversion", f"at most {limits.unconverted_max:g}% unconverted, where the export has it"),
            ("Discordant replicates", f"limits that flag at most {limits.false_alarms:g}% of sound samples"),
        ]
    )


def repeatability_table(repeatability: Repeatability) -> Table:
    rows = [
        (
            each.sites[0] if len(each.sites) == 1 else f"Mean of {len(each.sites)} sites",
            each.run_sd,
            each.run_df,
            each.pcr_sd,
            each.pcr_df,
        )
        for each in repeatability.scatters
    ]
    heads = [Column("Site"), Column("SD within a PCR", 2), Column("df"), Column("SD between PCRs", 2), Column("df")]
    note = (
        f"Standard deviations in percentage points, from {repeatability.samples} donors, with their degrees of freedom."
    )
    return Table("Repeatability", heads, rows, note)


def bias_table(curves: Sequence[BiasCurve]) -> Table:
    rows = [(c.site, c.bias, c.y0, c.y100, c.hyperbolic_sse, c.cubic_sse, c.relative_error) for c in curves]
    heads = columns("Reads at 0%", "Reads at 100%", "SSE, hyperbolic", "SSE, cubic", "Relative error, %", decimals=1)
    note = "A bias b below 1 favours unmethylated DNA (Moskalev et al. 2011). No reading is corrected by these curves."
    return Table("PCR bias", [Column("Site"), Column("Bias b", 2), *heads], rows, note)


def chart_table(chart: Chart) -> Table:
    rows = [
        (
            number,
            p.file,
            p.run_date,
            p.lot,
            p.value,
            "drift" if p.drift and p.verdict == "passed" else p.verdict,
            p.drift or "validation" * p.baseline,
        )
        for number, p in enumerate(chart.points, 1)
    ]
    heads = [*columns("Run", "File", "Date", "Lot"), Column("Percent", 1), *columns("Verdict", "Notes")]
    return Table("Runs", heads, rows[::-1])
