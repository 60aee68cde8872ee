"""Importing and removing a lab's own clocks."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.inputs import LARGEST_NUMBER, Choice
from epiage_desktop.workflows.arrays.clocks import import_clock, load_clock, remove_clock
from epiage_desktop.workflows.arrays.stored import imported_clocks

CLOCK_KINDS = "Coefficients (*.csv *.tsv *.txt *.xlsx *.json);;All files (*)"
INTRO = "A table of probes and their coefficients, or a clock.json from training, which needs none of the below."
TRANSFORMS = (("Choose…", None), ("None: the score is the age", False), ("Horvath's", True))
HORVATHS_ADULT_AGE = 20
LARGEST_ADULT_AGE = 1200  # a hundred years, in months


def ask_to_import_clock(parent: QWidget, session: Session) -> None:
    if path := files.open_path(parent, "Import a clock", CLOCK_KINDS):
        ClockForm(parent, session, path).ask()


class ClockForm(Form):
    def __init__(self, parent: QWidget, session: Session, path: Path) -> None:
        super().__init__(parent, session, "Import a clock", INTRO, confirm="Import")
        self._path = path
        fields = self.fields
        self._name = fields.add_field("Name", path.stem)
        self._citation = fields.add_field("Citation")
        self._is_transformed = fields.add(Choice("Transform", TRANSFORMS))
        self._adult_age = fields.add_field("Adult age", HORVATHS_ADULT_AGE, "Of Horvath's transform, in the unit below")
        self._unit = fields.add(Choice("Fitted in", [("Years", "years"), ("Months", "months")]))
        self._column = fields.add_field("Column", hint="Where the table has several clocks")
        self._intercept = fields.add_field("Intercept", hint="Where the table lists none")

    def submit(self) -> None:
        is_table = self._path.suffix.lower() != ".json"
        if is_table and self._is_transformed.value is None:
            raise Refusal("Choose the transform. The clock's paper gives it; a table does not.")
        load = partial(
            load_clock,
            adult_age=self._adult_age.number(1, LARGEST_ADULT_AGE) if self._is_transformed.value else None,
            name=self._name.value,
            unit=self._unit.value,
            column=self._column.value,
            intercept=self._intercept.optional_number(least=-LARGEST_NUMBER),
            citation=self._citation.value,
        )
        self.write(import_clock, self._path, load, done=self._announce)

    def _announce(self, clock: Clock) -> None:
        self.session.show_status(f"Imported {clock.name}. Add array files again to use it.")


def ask_to_remove_clock(parent: QWidget, session: Session) -> None:
    clocks = imported_clocks(session.workspace)
    if not clocks:
        session.show_status("No clock has been imported. The bundled ones cannot be removed.")
        return
    form = Form(parent, session, "Remove a clock", confirm="Remove")
    choice = form.fields.add(Choice("Clock", [(clock.name, clock) for clock in clocks]))
    form.ask(lambda: form.write(remove_clock, choice.value))
