"""Reading array files into the workspace."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from epiage_desktop.domain.arrays.array import ArrayExtract
from epiage_desktop.domain.common.errors import Question, Refusal
from epiage_desktop.domain.measurement.plate import Unit
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.inputs import Choice
from epiage_desktop.gui.widgets.text import refusal_text
from epiage_desktop.workflows.arrays.reading import read_arrays, store_extracts

ARRAY_KINDS = "Array files (*.csv *.tsv *.txt *.gz *.zip *.xlsx);;All files (*)"
SCALES = (("Percent", "percent"), ("M-values", "m-value"), ("Rescale each sample to 0 to 1", "rescale"))


def import_arrays(
    parent: QWidget,
    session: Session,
    paths: Sequence[Path],
    done: Callable[[list[str]], object],
    unit: Unit | None = None,
) -> None:
    """`done` gets the ids of the runs. If the values are not betas, it asks for their scale and reads again."""

    def store(extracts: Sequence[ArrayExtract]) -> None:
        session.jobs.write(parent, store_extracts, session.workspace, extracts, done=done)

    def ask_for_scale(question: Question) -> None:
        form = Form(parent, session, "Declare the scale", refusal_text(question), confirm="Read again")
        scale = form.fields.add(Choice("The values are", SCALES))
        form.accepted.connect(lambda: import_arrays(parent, session, paths, done, scale.value))
        form.ask()

    def take_refusal(refusal: Refusal) -> None:
        if isinstance(refusal, Question) and refusal.topic == "unit":
            ask_for_scale(refusal)
        else:
            session.show_error(refusal)

    read = partial(read_arrays, unit=unit, hashed=True)
    session.jobs.run(parent, "Reading the arrays", read, session.workspace, paths, done=store, refused=take_refusal)
