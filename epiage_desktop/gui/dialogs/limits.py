"""The limits against which controls, replicates and probes are judged."""

from PySide6.QtWidgets import QWidget

from epiage_desktop.domain.quality.control import KIND_NAMES, Control
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets.basic import Choice, label, typed, typed_number
from epiage_desktop.gui.widgets.entries import Entries
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.login import LoginFields
from epiage_desktop.workflows.lab.settings import limits_of, save_limits

INTRO = "The starting values come from no standard: set your own. A failed control withholds its plate's samples."
NO_TEMPLATE = (("Any result", "any"), ("A result that the instrument did not fail", "not-failed"))


def edit_limits(parent: QWidget, session: Session) -> None:
    limits = limits_of(session.workspace)
    form = Form(parent, session, "Control limits", INTRO)
    form.setMinimumWidth(720)
    field = form.fields.field
    blank = form.fields.add(Choice("No-template control fails with", NO_TEMPLATE, limits.no_template))
    low, high = (
        field("0% control, at most %", limits.unmethylated_max),
        field("100% control, at least %", limits.methylated_min),
    )
    middle = field("Intermediate control, ± points", limits.intermediate_tolerance)
    age = field("Known-age control, ± years", limits.known_age_tolerance, "Empty is three times the method's MAD")
    unconverted = field("Unconverted cytosine, at most %", limits.unconverted_max)
    alarms = field("Discordance, % false alarms", limits.false_alarms)
    detection = field("Array detection p-value", limits.detection_p)
    own = Entries("Controls", ("Name", "Kind", "Expected (% or years)", "Tolerance"))
    own.offer("Kind", list(KIND_NAMES.values()))
    own.fill(
        (each.name, KIND_NAMES[each.kind], typed(each.expected), typed(each.tolerance)) for each in limits.controls
    )
    own.setMaximumHeight(170)
    form.fields.addRow(label("Your own controls. Usual names, such as NTC, Blank or 100% MC, need no entry.", "quiet"))
    form.fields.addRow(own)
    manager = LoginFields(form, "manager")

    def control(name: str, kind: str, *numbers: str) -> Control:
        values = (typed_number(text, f"Each figure of “{name}”", 0, 125) if text else None for text in numbers)
        return Control(name, next(key for key, text in KIND_NAMES.items() if text == kind), *values)

    def submit() -> None:
        new = Limits(
            no_template=blank.value,
            unmethylated_max=low.number(0, 100),
            methylated_min=high.number(0, 100),
            intermediate_tolerance=middle.number(0, 100),
            known_age_tolerance=age.optional_number(0.1, 100),
            unconverted_max=unconverted.number(0, 100),
            false_alarms=alarms.number(0.001, 20),
            controls=tuple(control(*texts) for texts in own.rows if texts[0]),
            detection_p=detection.number(0, 1),
        )
        form.write(save_limits, new, manager.login)

    form.ask(submit)
