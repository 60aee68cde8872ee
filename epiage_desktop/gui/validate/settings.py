"""The form with the settings of a validation."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.method.validation import Settings
from epiage_desktop.domain.quality.sample import PAPER_SCHEMES
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.inputs import LEAST_DNA_NG, Choice
from epiage_desktop.gui.widgets.text import Label
from epiage_desktop.science.models.equation import parse_equation
from epiage_desktop.workflows.lab.standing import NO_REFERENCE
from epiage_desktop.workflows.methods.readiness import has_reference_set

INTRO = "All procedures are tested side by side. You can take another afterwards."
PROCEDURES = (
    ("Calibrated (advised)", "calibrated"),
    ("The published search", "published"),
    ("The equation below, as it is", "equation"),
    ("The equation below, calibrated", "calibrated equation"),
)
NEED_AN_EQUATION = ("equation", "calibrated equation")
SCHEMES = (("The mean of all wells", None), *((f"{scheme} (PCRs x runs)", scheme) for scheme in PAPER_SCHEMES))


class SettingsForm(Form):
    """`start` gets the assay, the settings, and whether to use the reference set."""

    def __init__(
        self, parent: QWidget, session: Session, assays: Sequence[Assay], start: Callable[[Assay, Settings, bool], None]
    ) -> None:
        super().__init__(parent, session, "Validate", INTRO, confirm="Validate")
        self.setMinimumWidth(660)
        self._start = start
        fields = self.fields
        self._assay = fields.add(Choice("Assay", [(assay.name, assay) for assay in assays]))
        self._name = fields.add_field("Method name", hint="By default, the assay and the tissue")
        self._least_dna = fields.add_field(
            "Least DNA input", hint="In ng per PCR, as the donors had. Without it, casework goes to review"
        )
        self._procedure = fields.add(Choice("Procedure", PROCEDURES))
        self._scheme = fields.add(Choice("Rank by", SCHEMES))
        self._use_reference = fields.add(QCheckBox("Use the reference set"))
        self._no_reference = Label(NO_REFERENCE, "quiet")
        fields.addRow(self._no_reference)
        self._held_out = fields.add_field(
            "Held-out people", hint="Of the reference set; the paper set 385 of 1,413 aside"
        )
        self._equation = fields.add_field(
            "Published equation", hint="Optional, such as: age = -10 + 0.5 * CpG5 + 0.002 * CpG7^2"
        )
        self._equation_source = fields.add_field("Its source")
        self._assay.currentIndexChanged.connect(self._offer_reference_set)
        self._offer_reference_set()

    def _offer_reference_set(self) -> None:
        is_loaded = has_reference_set(self.session.workspace, self._assay.value.name)
        self._use_reference.setChecked(is_loaded)
        self._use_reference.setEnabled(is_loaded)
        self._no_reference.setVisible(not is_loaded)

    def submit(self) -> None:
        assay = self._assay.value
        equation = self._equation.value
        if self._procedure.value in NEED_AN_EQUATION and not equation:
            raise Refusal("Enter the equation that is to be validated.")
        settings = Settings(
            procedure=self._procedure.value,
            scheme=self._scheme.value,
            hold_out=round(self._held_out.optional_number() or 0),
            equation=parse_equation(equation, assay.site_names) if equation else None,
            equation_source=self._equation_source.value,
            name=self._name.value,
            min_dna_ng=self._least_dna.optional_number(least=LEAST_DNA_NG),
        )
        self._start(assay, settings, self._use_reference.isChecked())
        self.accept()
