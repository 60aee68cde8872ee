"""Recomputing a disclosure bundle."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.table import TableView
from epiage_desktop.reports.casework.case import results_table
from epiage_desktop.workflows.casework.recomputing import Recomputed, recompute


def recompute_bundle(parent: QWidget, session: Session) -> None:
    def show(recomputed: Recomputed) -> None:
        RecomputedView(parent, session, recomputed).ask()

    if path := files.open_path(parent, "Recompute a disclosure bundle", "Disclosure bundle (*.zip)"):
        session.jobs.run(parent, "Recomputing", recompute, path, done=show)


class RecomputedView(Form):
    """The results of the bundle's last report, and the verdict on all of them."""

    SIZE = QSize(900, 420)

    def __init__(self, parent: QWidget, session: Session, recomputed: Recomputed) -> None:
        report_id, file = list(recomputed.files.items())[-1]
        intro = ". ".join([*file.stamps, f"Case {file.basis.details.reference}, report {report_id}."])
        super().__init__(parent, session, "Recomputed", intro, confirm="Close")
        results = TableView("Recomputed results")
        results.show_table(results_table(file))
        self.body.addWidget(results, stretch=1)
        self.banner.show_text(recomputed.verdict, "bad" if recomputed.differences else "good")
