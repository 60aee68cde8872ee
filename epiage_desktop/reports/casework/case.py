"""The case report, to ISO/IEC 17025 section 7.8. A quick estimate uses it too, without a case or signatures."""

from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.casework.statement import interval_text, statement, validated_ages
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.common.wording import counted, date_and_time
from epiage_desktop.domain.hashes import basis_hash
from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.quality.finding import Finding, notes_of
from epiage_desktop.figures.results import MOST_ESTIMATES, interval_figure
from epiage_desktop.reports.casework.measurements import measurement_blocks
from epiage_desktop.reports.layout.document import (
    Block,
    Bullets,
    Column,
    Document,
    Facts,
    Heading,
    LiveSheet,
    Paragraph,
    Plot,
    Section,
    Signatures,
    Table,
    columns,
    status_column,
)
from epiage_desktop.reports.methods.accuracy import method_facts
from epiage_desktop.reports.methods.live import SampleToRecompute, live_sheets
from epiage_desktop.reports.quality.tables import ASSUMED_TISSUE, grouped_findings

SOURCE_NAMES = {True: "single source", False: "mixture", None: "not known"}
SIGNERS = ("Analyst", "Reviewer")  # in the order in which they sign
PRINTED_FINDINGS = 60  # of a quick estimate, which may have thousands of samples; a case prints all


def case_document(file: CaseFile, heading: Heading, issued: bool = False) -> Document:
    method = file.basis.method
    details = file.basis.details
    sections = [
        Section("Case", _case_blocks(file, heading, issued) if details.is_case else []),
        Section("Results", [*_statements(file), *_interval_plots(file), results_table(file), _findings_table(file)]),
        Section("Items", [_items_table(file)]),
        Section("Method", [method_facts(method, file.entry)]),
        Section("Measurements, controls and decisions", measurement_blocks(file, _printed_samples(file))),
        Section("Limits of these results", [_limits(method, details.level)]),
        Section("Notes", [Paragraph(details.notes)]),
        Section("Signatures", _signature_blocks(file) if details.is_case else []),
    ]
    return Document(
        title=_title(file),
        subject=f"Case {details.reference}" if details.is_case else counted(len(file.results), "sample"),
        heading=heading,
        sections=sections,
        provenance=_provenance(file),
        live=_live_sheets(file),
    )


def _title(file: CaseFile) -> str:
    if not file.basis.details.is_case:
        return "Age estimates"
    return "Amended case report" if file.basis.amendment else "Case report"


def _printed_samples(file: CaseFile) -> int | None:
    """A case prints every item. A quick estimate prints as many as one figure holds."""
    return None if file.basis.details.is_case else MOST_ESTIMATES


def _case_blocks(file: CaseFile, heading: Heading, issued: bool) -> list[Block]:
    blocks: list[Block] = []
    amendment = file.basis.amendment
    if amendment:
        text = (
            f"This report replaces report {amendment.replaces} of {date_and_time(amendment.issued)}. "
            f"The reason: {amendment.reason}"
        )
        blocks.append(Paragraph(text, emphasis=True))
    run_dates = sorted({plate.run_date for plate in file.basis.plates if plate.run_date})
    facts = [
        ("Customer", file.basis.details.customer or "Not stated"),
        ("Examination", "Estimation of age from DNA methylation"),
        ("Case opened", date_and_time(file.opened)),
        ("Date of analysis", ", ".join(run_dates) or "Not stated in the instrument's files"),
        ("Date of issue", date_and_time(heading.issued) if issued else "Not issued"),
    ]
    return [*blocks, Facts(facts)]


def _statements(file: CaseFile) -> list[Paragraph]:
    basis = file.basis
    if not basis.details.is_case and len(file.results) > MOST_ESTIMATES:
        return []
    return [
        Paragraph(statement(result.estimate, basis.method, basis.sentence), emphasis=True) for result in file.results
    ]


def _interval_plots(file: CaseFile) -> list[Plot]:
    method = file.basis.method
    estimates = [result.estimate for result in file.results[: _printed_samples(file)]]
    plots = []
    for start in range(0, len(estimates), MOST_ESTIMATES):
        batch = estimates[start : start + MOST_ESTIMATES]
        if all(estimate.age is None for estimate in batch):
            continue
        level = file.basis.details.level
        if len(batch) == len(file.results):
            caption = f"Each estimate with its {level}% interval."
        else:
            caption = f"Samples {start + 1} to {start + len(batch)}, each with its {level}% interval."
        figure = interval_figure(batch, method.youngest, method.oldest, simulated=SIMULATED in file.stamps)
        plots.append(Plot(figure, f"{caption} An arrow is an open end."))
    return plots


def results_table(file: CaseFile) -> Table:
    method = file.basis.method
    headings = [
        Column("Sample"),
        status_column(),
        Column("Age", decimals=1),
        Column("Lower", decimals=1, printed=False),
        Column("Upper", decimals=1, printed=False),
        Column(f"{file.basis.details.level}% interval"),
        Column("Scheme"),
        Column("MAD", decimals=1),
        Column("Notes", printed=False),
    ]
    estimates = [result.estimate for result in file.results]
    rows = [
        (
            estimate.sample,
            estimate.status,
            estimate.age,
            estimate.lower,
            estimate.upper,
            interval_text(estimate, method),
            str(estimate.scheme) if estimate.scheme else "",
            method.interval(estimate.scheme).mad if estimate.scheme else None,
            notes_of(estimate.findings),
        )
        for estimate in estimates
    ]
    note = (
        "A scheme is PCRs x sequencing runs. MAD is the mean absolute error, in years, of donors measured in that way."
    )
    return Table("Estimates", headings, rows, note=note)


def _findings_table(file: CaseFile) -> Table:
    findings: list[tuple[str, Finding]] = []
    for result in file.results:
        findings += [(result.estimate.sample, finding) for finding in result.estimate.findings]
    return grouped_findings(findings, printed_rows=None if file.basis.details.is_case else PRINTED_FINDINGS)


def _items_table(file: CaseFile) -> Table:
    is_case = file.basis.details.is_case
    headings = [
        Column("Sample"),
        Column("Description", printed=is_case),
        *columns("Tissue", "DNA, ng", "Source"),
        Column("Collected", printed=is_case),
        Column("Received", printed=is_case),
    ]
    rows = [
        (
            result.sample.name,
            result.item.description,
            result.sample.tissue or ASSUMED_TISSUE,
            "not known" if result.sample.dna_ng is None else result.sample.dna_ng,
            SOURCE_NAMES[result.sample.single_source],
            result.item.collected,
            result.item.received,
        )
        for result in file.results
    ]
    return Table("Items", headings, rows, printed_rows=_printed_samples(file))


def _limits(method: Method, level: int) -> Bullets:
    if method.min_dna_ng is None:
        validated_for = f"Tissue: the method was validated for {method.tissue} from one person."
    else:
        validated_for = (
            f"Tissue: the method was validated for {method.tissue} from one person, with at least "
            f"{method.min_dna_ng:g} ng of DNA."
        )
    limits = [
        f"Intervals are set so that {level} in 100 people like the donors fall inside theirs. The others fall outside.",
        f"{validated_for} It says nothing of other tissues, mixtures or degraded traces.",
        f"Age range: the donors were aged {validated_ages(method)}. Estimates are pulled towards that range, and an "
        "interval that reaches beyond it is open at that end.",
        "Ancestry: the error may be larger for people whose ancestry or way of life differs from the donors'.",
        "Disease: some diseases and treatments, such as cancers, growth syndromes and bone-marrow transplants, shift "
        "methylation by many years.",
        "The estimate is of the age when the material left the body. It is no verdict of adult or minor.",
        "The results relate only to the items tested, as received. This report may be reproduced only in full.",
    ]
    return Bullets(limits)


def _signature_blocks(file: CaseFile) -> list[Block]:
    signatures = file.signatures
    rows = [(signature.role.title(), signature.name, date_and_time(signature.at)) for signature in signatures]
    yet_to_sign = SIGNERS[len(signatures) :]
    rows += [(role, "", "") for role in yet_to_sign]
    comments = [f"{signature.name}: {signature.comment}" for signature in signatures if signature.comment]
    blocks: list[Block] = [Signatures(rows), Bullets(comments)]
    if signatures:
        blocks.append(Paragraph("Signed with personal passphrases, on the inputs whose hash is given below."))
    return blocks


def _provenance(file: CaseFile) -> list[tuple[str, str]]:
    return [
        ("Method", file.basis.details.method),
        ("Inputs, method and decisions", basis_hash(file.basis)),
        *((source.name, source.sha256) for source in file.sources),
    ]


def _live_sheets(file: CaseFile) -> list[LiveSheet]:
    """A withheld sample is left out, since a formula would give its age."""
    samples = [
        SampleToRecompute(result.sample.name, result.sample.means, reported_age=result.estimate.age)
        for result in file.results
        if result.estimate.age is not None
    ]
    return live_sheets(file.basis.method, samples)
