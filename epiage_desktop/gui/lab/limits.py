"""The limits against which controls, replicates and probes are judged."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.quality.control import KIND_NAMES, Control
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.entries import Entries
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.inputs import LARGEST_CONTROL_VALUE, Choice, number_text, parse_optional_number
from epiage_desktop.gui.widgets.login import LoginFields
from epiage_desktop.gui.widgets.text import Label
from epiage_desktop.workflows.lab.settings import limits_of, save_limits

INTRO = "The starting values come from no standard: set your own. A failed control withholds its plate's samples."
OWN_CONTROLS = "Your own controls. Usual names, such as NTC, Blank or 100% MC, need no entry."
NO_TEMPLATE = (("Any result", "any"), ("A result that the instrument did not fail", "not-failed"))
KIND_COLUMN = 1


class LimitsForm(Form):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "Control limits", INTRO)
        self.setMinimumWidth(720)
        limits = limits_of(session.workspace)
        fields = self.fields
        self._no_template = fields.add(Choice("No-template control fails with", NO_TEMPLATE, limits.no_template))
        self._unmethylated_max = fields.add_field("0% control, at most %", limits.unmethylated_max)
        self._methylated_min = fields.add_field("100% control, at least %", limits.methylated_min)
        self._intermediate_tolerance = fields.add_field("Intermediate control, ± points", limits.intermediate_tolerance)
        self._known_age_tolerance = fields.add_field(
            "Known-age control, ± years", limits.known_age_tolerance, "Empty is three times the method's MAD"
        )
        self._unconverted_max = fields.add_field("Unconverted cytosine, at most %", limits.unconverted_max)
        self._false_alarms = fields.add_field("Discordance, % false alarms", limits.false_alarms)
        self._detection_p = fields.add_field("Array detection p-value", limits.detection_p)
        self._add_controls_table(limits.controls)
        self._manager = LoginFields(self, "manager")

    def _add_controls_table(self, controls: Sequence[Control]) -> None:
        self.controls = Entries("Controls", ("Name", "Kind", "Expected (% or years)", "Tolerance"))
        self.controls.offer(KIND_COLUMN, {kind: sentence(name) for kind, name in KIND_NAMES.items()})
        self.controls.fill(
            (control.name, control.kind, number_text(control.expected), number_text(control.tolerance))
            for control in controls
        )
        self.controls.setMaximumHeight(170)
        self.fields.addRow(Label(OWN_CONTROLS, "quiet"))
        self.fields.addRow(self.controls)

    def _entered_controls(self) -> tuple[Control, ...]:
        controls = []
        for name, kind, expected_text, tolerance_text in self.controls.rows:
            if name:
                figure = f"Each figure of “{name}”"
                expected = parse_optional_number(expected_text, figure, 0, LARGEST_CONTROL_VALUE)
                tolerance = parse_optional_number(tolerance_text, figure, 0, LARGEST_CONTROL_VALUE)
                controls.append(Control(name, kind, expected, tolerance))
        return tuple(controls)

    def submit(self) -> None:
        limits = Limits(
            no_template=self._no_template.value,
            unmethylated_max=self._unmethylated_max.number(least=0, most=100),
            methylated_min=self._methylated_min.number(least=0, most=100),
            intermediate_tolerance=self._intermediate_tolerance.number(least=0, most=100),
            known_age_tolerance=self._known_age_tolerance.optional_number(least=0.1, most=100),
            unconverted_max=self._unconverted_max.number(least=0, most=100),
            false_alarms=self._false_alarms.number(least=0.001, most=20),
            controls=self._entered_controls(),
            detection_p=self._detection_p.number(least=0, most=1),
        )
        self.write(save_limits, limits, self._manager.login)
