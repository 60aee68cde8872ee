"""Reading array files into the workspace, and importing a clock."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from epiage_desktop.domain.arrays.array import ArrayExtract
from epiage_desktop.domain.common.errors import Question, Refusal
from epiage_desktop.domain.measurement.plate import Unit
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.basic import Choice, sentence
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.workflows.arrays.clocks import bundled_clocks, clocks, import_clock, load_clock, remove_clock
from epiage_desktop.workflows.arrays.reading import read_arrays, store_extracts

KINDS = "Array files (*.csv *.tsv *.txt *.gz *.zip *.xlsx);;All files (*)"
SCALES = (("Percent", "percent"), ("M-values", "m-value"), ("Rescale each sample to 0 to 1", "rescale"))


def import_arrays(
    parent: QWidget,
    session: Session,
    paths: Sequence[Path],
    done: Callable[[list[str]], object],
    unit: Unit | None = None,
) -> None:
    def read(extracts: Sequence[ArrayExtract]) -> None:
        session.jobs.write(parent, store_extracts, session.workspace, extracts, done=done)

    def refused(refusal: Refusal) -> None:
        if not (isinstance(refusal, Question) and refusal.topic == "unit"):
            session.jobs.failed.emit(refusal)
            return
        form = Form(parent, session, "Declare the scale", sentence(refusal), "Read again")
        scale = form.fields.add(Choice("The values are", SCALES))
        form.accepted.connect(lambda: import_arrays(parent, session, paths, done, scale.value))
        form.ask(form.accept)

    if paths:
        work = partial(read_arrays, unit=unit, hashed=True)
        session.jobs.run(parent, "Reading the arrays", work, session.workspace, paths, done=read, failed=refused)


def add_clock(parent: QWidget, session: Session) -> None:
    kinds = "Coefficients (*.csv *.tsv *.txt *.xlsx *.json);;All files (*)"
    if not (path := files.open_path(parent, "Import a clock", kinds)):
        return
    intro = "A table of probes and their coefficients, or a clock.json from training, which needs none of the below."
    form = Form(parent, session, "Import a clock", intro, "Import")
    name, citation = form.fields.field("Name", path.stem), form.fields.field("Citation")
    transforms = [("Choose…", None), ("None: the score is the age", False), ("Horvath's", True)]
    transform = form.fields.add(Choice("Transform", transforms))
    adult = form.fields.field("Adult age", 20, "Of Horvath's transform, in the unit below")
    unit = form.fields.add(Choice("Fitted in", [("Years", "years"), ("Months", "months")]))
    column = form.fields.field("Column", hint="Where the table has several clocks")
    intercept = form.fields.field("Intercept", hint="Where the table lists none")

    def submit() -> None:
        if transform.value is None and path.suffix.lower() != ".json":
            raise Refusal("Choose the transform. The clock's paper gives it; a table does not.")
        load = partial(
            load_clock,
            adult_age=adult.number(1, 1200) if transform.value else None,
            name=name.value,
            unit=unit.value,
            column=column.value,
            intercept=intercept.optional_number(-1e6),
            citation=citation.value,
        )
        form.write(
            import_clock,
            path,
            load,
            done=lambda clock: session.say(f"Imported {clock.name}. Add array files again to use it."),
        )

    form.ask(submit)


def drop_clock(parent: QWidget, session: Session) -> None:
    if not (own := clocks(session.workspace)[len(bundled_clocks()) :]):
        session.say("No clock has been imported. The bundled ones cannot be removed.")
        return
    form = Form(parent, session, "Remove a clock", confirm="Remove")
    clock = form.fields.add(Choice("Clock", ((each.name, each) for each in own)))
    form.ask(lambda: form.write(remove_clock, clock.value))
