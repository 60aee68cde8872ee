"""The settings of a validation."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.method.validation import Settings
from epiage_desktop.domain.quality.sample import PAPER_SCHEMES
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets.basic import Choice, label
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.science.models.equation import parse_equation
from epiage_desktop.workflows.importing.assays import assays
from epiage_desktop.workflows.importing.runs import runs
from epiage_desktop.workflows.lab.standing import NO_REFERENCE

PROCEDURES = (
    ("Calibrated (advised)", "calibrated"),
    ("The published search", "published"),
    ("The equation below, as it is", "equation"),
    ("The equation below, calibrated", "calibrated equation"),
)


def ask_settings(parent: QWidget, session: Session, start: Callable[[Assay, Settings, bool], object]) -> None:
    workspace = session.workspace
    usable = [assay for assay in assays(workspace) if runs(workspace, "donors", assay.name)]
    if not usable:
        session.jobs.failed.emit(Refusal("Import your donors first: their results, and their ages."))
        return
    form = Form(
        parent,
        session,
        "Validate",
        "All procedures are tested side by side. You can take another afterwards.",
        "Validate",
    )
    form.setMinimumWidth(660)
    assay = form.fields.add(Choice("Assay", ((each.name, each) for each in usable)))
    name = form.fields.field("Method name", hint="By default, the assay and the tissue")
    dna = form.fields.field(
        "Least DNA input", hint="In ng per PCR, as the donors had. Without it, casework goes to review"
    )
    procedure = form.fields.add(Choice("Procedure", PROCEDURES))
    schemes = [("The mean of all wells", None), *((f"{each} (PCRs x runs)", each) for each in PAPER_SCHEMES)]
    scheme = form.fields.add(Choice("Rank by", schemes))
    reference, absent = form.fields.add(QCheckBox("Use the reference set")), label(NO_REFERENCE, "quiet")
    form.fields.addRow(absent)
    hold_out = form.fields.field("Held-out people", hint="Of the reference set; the paper set 385 of 1,413 aside")
    equation = form.fields.field(
        "Published equation", hint="Optional, such as: age = -10 + 0.5 * CpG5 + 0.002 * CpG7^2"
    )
    source = form.fields.field("Its source")

    def show() -> None:
        loaded = bool(runs(workspace, "reference", assay.value.name))
        reference.setChecked(loaded)
        reference.setEnabled(loaded)
        absent.setVisible(not loaded)

    def submit() -> None:
        if "equation" in procedure.value and not equation.value:
            raise Refusal("Enter the equation that is to be validated.")
        settings = Settings(
            procedure=procedure.value,
            scheme=scheme.value,
            hold_out=round(hold_out.optional_number() or 0),
            equation=parse_equation(equation.value, assay.value.site_names) if equation.value else None,
            equation_source=source.value,
            name=name.value,
            min_dna_ng=dna.optional_number(0.001),
        )
        start(assay.value, settings, reference.isChecked())
        form.accept()

    assay.currentIndexChanged.connect(show)
    show()
    form.ask(submit)
