"""Defining an assay: its sites, and the position at which the instrument reads each."""

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QCheckBox, QWidget

from epiage_desktop.domain.measurement.assay import Assay, Site
from epiage_desktop.gui.lab.assay_rows import UNUSED, SiteRow, assay_from, rows_of, with_reversed_positions
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.buttons import Button
from epiage_desktop.gui.widgets.entries import Entries
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.inputs import Choice, plain_options
from epiage_desktop.gui.widgets.layouts import STRETCH, row
from epiage_desktop.gui.widgets.text import Label
from epiage_desktop.workflows.importing.assays import assays, profiles, remove_profile, save_assay

TITLES = ("Site", "Locus", "Coordinate", "Name on the instrument", "Position")
INTRO = (
    f"A row for each position that the instrument reads; write {UNUSED} as the site of one that you do not use. Where "
    "loci are read in separate wells, give each its assay's name on the instrument. For tables with a column per "
    "site, leave the positions empty. Runs that are already imported keep their sites."
)
NEW_ASSAY = Assay("", (Site("CpG1"),))


class AssaysForm(Form):
    SIZE = QSize(860, 620)

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "Assays", INTRO)
        existing = [(assay.name, assay) for assay in assays(session.workspace)]
        self._original = self.fields.add(Choice("Start from", [*existing, ("A new assay", NEW_ASSAY)]))
        self._name = self.fields.add_field("Name", hint="Another name makes another assay")
        self._genome = self.fields.add_field("Genome build")
        self._sites = Entries("Sites", TITLES)
        self._confirmed = QCheckBox("I have checked which CpG each position is")
        self.body.addWidget(self._sites, stretch=1)
        self.body.addLayout(row(self._confirmed, STRETCH, Button("Reverse the positions", self._reverse_positions)))
        self._offer_to_forget_profiles()
        self._sites.edited.connect(lambda: self._confirmed.setChecked(False))
        self._original.currentIndexChanged.connect(self._show_original)
        self._show_original()

    def _offer_to_forget_profiles(self) -> None:
        names = [profile.name for profile in profiles(self.session.workspace)]
        if names:
            choice = Choice("Import profile", plain_options(names))
            forget = Button("Forget it", lambda: self.write(remove_profile, choice.value))
            self.body.addLayout(row(Label("Import profile", wrap=False), choice, forget, STRETCH))

    def _show_original(self) -> None:
        assay = self._original.value
        self._name.setText(assay.name)
        self._genome.setText(assay.genome)
        self._sites.fill(rows_of(assay))
        self._confirmed.setChecked(assay.confirmed)

    def _site_rows(self) -> list[SiteRow]:
        return [SiteRow(*texts) for texts in self._sites.rows]

    def _reverse_positions(self) -> None:
        self._sites.fill(with_reversed_positions(self._site_rows()))
        self._confirmed.setChecked(False)

    def submit(self) -> None:
        original = self._original.value
        assay = assay_from(self._name.value, self._site_rows())
        citation = original.citation if assay.sites == original.sites else ""  # other sites are not the paper's
        assay = replace(assay, genome=self._genome.value, citation=citation, confirmed=self._confirmed.isChecked())
        self.write(save_assay, assay)
