"""Erasing a donor, and recomputing a disclosure bundle."""

from PySide6.QtWidgets import QWidget

from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.basic import Choice
from epiage_desktop.gui.widgets.form import Form, tell
from epiage_desktop.gui.widgets.login import LoginFields
from epiage_desktop.gui.widgets.table import TableView
from epiage_desktop.reports.casework.case import results_table
from epiage_desktop.workflows.casework.recomputing import Recomputed, recompute
from epiage_desktop.workflows.lab.erasure import erase_donor

ERASING = (
    "For a donor who withdraws consent. Their name, age and wells are erased from the workspace and its history, with "
    "the imported files that hold them. This cannot be undone. Methods that were validated on them stay."
)


def erase(parent: QWidget, session: Session) -> None:
    form = Form(parent, session, "Erase a donor", ERASING, "Erase for good")
    name, reason = form.fields.field("Donor", hint="The sample's name"), form.fields.field("Reason")
    sets = [("The donors", "donors"), ("The reference set", "reference"), ("Arrays that are in no case", "arrays")]
    among = form.fields.add(Choice("Among", sets))
    manager = LoginFields(form, "manager")
    form.ask(
        lambda: form.write(
            erase_donor,
            name.value,
            among.value,
            reason.value,
            manager.login,
            done=lambda text: tell(parent, "Erased", text),
        )
    )


def recompute_bundle(parent: QWidget, session: Session) -> None:
    def show(found: Recomputed) -> None:
        report, file = list(found.files.items())[-1]
        intro = " ".join(
            (*(f"{stamp}." for stamp in file.stamps), f"Case {file.basis.details.reference}, report {report}.")
        )
        form, table = Form(parent, session, "Recomputed", intro, "Close"), TableView("Recomputed results")
        table.show_table(results_table(file))
        form.body.addWidget(table, 1)
        form.banner.say(found.verdict, "bad" if found.differences else "good")
        form.ask(form.accept, (900, 420))

    if path := files.open_path(parent, "Recompute a disclosure bundle", "Disclosure bundle (*.zip)"):
        session.jobs.run(parent, "Recomputing", recompute, path, done=show)
