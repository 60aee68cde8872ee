"""The case report, to ISO/IEC 17025 section 7.8. A quick estimate uses it too, without a case or signatures."""

from dataclasses import replace

from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.casework.statement import interval_text, statement, validated_ages
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.common.wording import counted, date_and_time
from epiage_desktop.domain.hashes import basis_hash
from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.quality.finding import notes_of
from epiage_desktop.figures.results import MOST_ESTIMATES, intervals
from epiage_desktop.reports.layout.document import (
    Block,
    Bullets,
    Column,
    Document,
    Facts,
    Heading,
    Paragraph,
    Plot,
    Section,
    Signatures,
    Table,
    columns,
)
from epiage_desktop.reports.methods.accuracy import method_facts
from epiage_desktop.reports.methods.live import live_sheets
from epiage_desktop.reports.quality import tables as quality

SOURCES = {True: "single source", False: "mixture", None: "not known"}


def results_table(file: CaseFile) -> Table:
    method, level = file.basis.method, file.basis.details.level
    rows = [
        (
            e.sample,
            e.status,
            e.age,
            e.lower,
            e.upper,
            interval_text(e, method),
            str(e.scheme or ""),
            method.interval(e.scheme).mad if e.scheme else None,
            notes_of(e.findings),
        )
        for e in (result.estimate for result in file.results)
    ]
    heads = [*columns("Sample", "Status"), Column("Age", 1), Column("Lower", 1, False), Column("Upper", 1, False)]
    heads += [*columns(f"{level}% interval", "Scheme"), Column("MAD", 1), Column("Notes", printed=False)]
    note = (
        "A scheme is PCRs x sequencing runs. MAD is the mean absolute error, in years, of donors measured in that way."
    )
    return Table("Estimates", heads, rows, note)


def case_document(file: CaseFile, heading: Heading, issued: bool = False) -> Document:
    basis, method, details = file.basis, file.basis.method, file.basis.details
    title = ("Amended case report" if basis.amendment else "Case report") if details.reference else "Age estimates"
    sections = [
        Section("Case", _case(file, heading, issued)),
        Section("Results", _results(file)),
        Section("Items", [_items(file)]),
        Section("Method", [method_facts(method, file.entry)]),
        Section("Measurements, controls and decisions", _measurements(file)),
        Section("Limits of these results", [Bullets(_limits(method, details.level))]),
        Section("Notes", [Paragraph(details.notes)] if details.notes else []),
        Section("Signatures", _signatures(file) if details.reference else []),
    ]
    provenance = [("Method", details.method), ("Inputs, method and decisions", basis_hash(basis))]
    provenance += [(source.name, source.sha256) for source in file.sources]
    aged = [(r.sample.name, r.sample.means, r.estimate.age) for r in file.results if r.estimate.age is not None]
    subject = f"Case {details.reference}" if details.reference else counted(len(file.results), "sample")
    return Document(title, heading, sections, provenance, subject, live_sheets(method, aged))


def _case(file: CaseFile, heading: Heading, issued: bool) -> list[Block]:
    details, blocks = file.basis.details, list[Block]()
    if not details.reference:
        return blocks
    if amendment := file.basis.amendment:
        text = f"This report replaces report {amendment.replaces} of {date_and_time(amendment.issued)}."
        blocks.append(Paragraph(f"{text} The reason: {amendment.reason}", emphasis=True))
    days = sorted({plate.run_date for plate in file.basis.plates} - {""})
    facts = [
        ("Customer", details.customer or "Not stated"),
        ("Examination", "Estimation of age from DNA methylation"),
        ("Case opened", date_and_time(file.opened)),
        ("Date of analysis", ", ".join(days) or "Not stated in the instrument's files"),
        ("Date of issue", date_and_time(heading.issued) if issued else "Not issued"),
    ]
    return [*blocks, Facts(facts)]


def _results(file: CaseFile) -> list[Block]:
    basis, method = file.basis, file.basis.method
    estimates = [result.estimate for result in file.results]
    blocks: list[Block] = []
    if basis.details.reference or len(estimates) <= MOST_ESTIMATES:
        blocks += [Paragraph(statement(each, method, basis.sentence), emphasis=True) for each in estimates]
    for start in range(0, len(estimates) if basis.details.reference else 1, MOST_ESTIMATES):
        shown = estimates[start : start + MOST_ESTIMATES]
        if any(each.age is not None for each in shown):
            which = (
                "Each estimate"
                if len(shown) == len(estimates)
                else f"Samples {start + 1} to {start + len(shown)}, each"
            )
            caption = f"{which} with its {basis.details.level}% interval. An arrow is an open end."
            blocks.append(Plot(intervals(shown, method.youngest, method.oldest, SIMULATED in file.stamps), caption))
    findings = ((each.sample, finding) for each in estimates for finding in each.findings)
    return [*blocks, results_table(file), quality.grouped_findings(findings, None if basis.details.reference else 60)]


def _items(file: CaseFile) -> Table:
    in_case = bool(file.basis.details.reference)
    rows = [
        (
            s.name,
            item.description,
            s.tissue or "blood (assumed)",
            "not known" if s.dna_ng is None else s.dna_ng,
            SOURCES[s.single_source],
            item.collected,
            item.received,
        )
        for s, item in ((result.sample, result.item) for result in file.results)
    ]
    heads = [Column("Sample"), Column("Description", printed=in_case), *columns("Tissue", "DNA, ng", "Source")]
    heads += [Column(title, printed=in_case) for title in ("Collected", "Received")]
    return Table("Items", heads, rows, printed_rows=None if in_case else MOST_ESTIMATES)


def _measurements(file: CaseFile) -> list[Block]:
    basis, record = file.basis, file.quality
    sites = basis.method.assay.site_names
    # An array's one value is itself an age, which a withheld sample must not show.
    given = [r.sample for r in file.results if record or r.estimate.age is not None]
    rows = [(each.name, *quality.replication(each), *map(each.means.get, sites)) for each in given]
    heads = [*columns("Sample", "PCRs", "Wells"), *columns(*sites, decimals=2)]
    most = None if basis.details.reference else MOST_ESTIMATES
    if record is None:
        means = Table("Raw clock ages", heads, rows, "Years, before the laboratory's calibration.", most)
        return [means, quality.decisions_table(basis.decisions)]
    note = "Methylation in percent: the mean within each PCR, then across PCRs."
    wells = quality.wells_table(record, [use for use in record.wells if not use.is_control], sites)
    controls = quality.controls_table(record)
    return [
        Table("Sample means", heads, rows, note, most),
        replace(wells, printed_rows=most and (0 if len(wells.rows) == len(rows) else wells.printed_rows)),
        replace(controls, printed_rows=most) if controls.rows else Paragraph("No control was run with these samples."),
        quality.decisions_table(record.decisions) if record.decisions else Paragraph("The analyst excluded nothing."),
    ]


def _limits(method: Method, level: int) -> list[str]:
    least = "" if method.min_dna_ng is None else f", with at least {method.min_dna_ng:g} ng of DNA"
    return [
        f"Intervals are set so that {level} in 100 people like the donors fall inside theirs. The others fall outside.",
        f"Tissue: the method was validated for {method.tissue} from one person{least}. It says nothing of other "
        "tissues, mixtures or degraded traces.",
        f"Age range: the donors were aged {validated_ages(method)}. Estimates are pulled towards that range, and an "
        "interval that reaches beyond it is open at that end.",
        "Ancestry: the error may be larger for people whose ancestry or way of life differs from the donors'.",
        "Disease: some diseases and treatments, such as cancers, growth syndromes and bone-marrow transplants, shift "
        "methylation by many years.",
        "The estimate is of the age when the material left the body. It is no verdict of adult or minor.",
        "The results relate only to the items tested, as received. This report may be reproduced only in full.",
    ]


def _signatures(file: CaseFile) -> list[Block]:
    rows = [(each.role.title(), each.name, date_and_time(each.at)) for each in file.signatures]
    rows += [(role, "", "") for role in ("Analyst", "Reviewer")[len(rows) :]]
    comments = [f"{each.name}: {each.comment}" for each in file.signatures if each.comment]
    how = "Signed with personal passphrases, on the inputs whose hash is given below." * bool(file.signatures)
    return [Signatures(rows), Bullets(comments), Paragraph(how)]
