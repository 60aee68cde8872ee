"""The lab's name, its reports and its acceptance criteria."""

from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.lab.lab import Acceptance, Lab
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.buttons import Button
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.inputs import Choice, TextBox, plain_options
from epiage_desktop.gui.widgets.layouts import row
from epiage_desktop.gui.widgets.login import LoginFields
from epiage_desktop.gui.widgets.text import Label
from epiage_desktop.workflows.lab.settings import MOST_REVIEWS, lab_of, save_lab

LARGEST_LOGO = 800  # pixels a side: enough to print, and every report carries it


class LabForm(Form):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "Details and reports")
        self.setMinimumWidth(760)
        lab = lab_of(session.workspace)
        fields = self.fields
        self._name = fields.add_field("Laboratory", lab.name)
        self._address = fields.add(TextBox("Address", lab.address, height=64))
        self._add_logo_row(lab.logo)
        self._paper = fields.add(Choice("Paper", plain_options(["A4", "Letter"]), lab.paper))
        review_counts = [(str(count), count) for count in range(1, MOST_REVIEWS + 1)]
        self._reviews = fields.add(Choice("Reviews needed", review_counts, lab.reviews))
        self._sentence = fields.add_field("Result sentence", lab.sentence)
        self._sentence.setCursorPosition(0)
        self._add_criteria(lab.acceptance)
        self._manager = LoginFields(self, "manager")

    def _add_logo_row(self, stored_logo: str) -> None:
        self._stored_logo = stored_logo  # its hash
        self._new_logo: Path | None = None
        self._logo_name = Label("A logo is stored." if stored_logo else "None", "quiet")
        choose = Button("Choose…", self._choose_logo)
        remove = Button("Remove", lambda: self._replace_logo(None))
        self.fields.addRow("Logo", row(choose, remove, self._logo_name, grow=self._logo_name))

    def _add_criteria(self, criteria: Acceptance) -> None:
        fields = self.fields
        fields.addRow(Label("Acceptance criteria for a validation (empty is no demand)", "heading"))
        self._max_mad = fields.add_field("Largest MAD", criteria.max_mad, "Years")
        self._max_bias = fields.add_field("Largest bias", criteria.max_bias, "Years, either way")
        self._min_coverage = fields.add_field(
            "Least coverage", criteria.min_coverage, "Percent of donors inside their 95% interval"
        )
        self._min_donors = fields.add_field("Fewest donors", criteria.min_donors)

    def _choose_logo(self) -> None:
        if path := files.open_path(self, "Choose the logo", "Pictures (*.png *.jpg *.jpeg)"):
            self._replace_logo(path)

    def _replace_logo(self, path: Path | None) -> None:
        self._stored_logo = ""
        self._new_logo = path
        self._logo_name.setText(str(path) if path else "None")

    def _entered_criteria(self) -> Acceptance:
        min_donors = self._min_donors.optional_number()
        return Acceptance(
            max_mad=self._max_mad.optional_number(),
            min_coverage=self._min_coverage.optional_number(0, 100),
            max_bias=self._max_bias.optional_number(),
            min_donors=None if min_donors is None else round(min_donors),
        )

    def submit(self) -> None:
        lab = Lab(
            name=self._name.value,
            address=self._address.value,
            logo=self._stored_logo,
            paper=self._paper.value,
            reviews=self._reviews.value,
            sentence=self._sentence.value,
            acceptance=self._entered_criteria(),
        )
        new_logo = _logo_png(self._new_logo) if self._new_logo else None
        self.write(save_lab, lab, new_logo, self._manager.login)


def _logo_png(path: Path) -> bytes:
    image = QImage(str(path))
    if image.isNull():
        raise Refusal("That file is not a picture. Choose a PNG or JPEG.")
    if max(image.width(), image.height()) > LARGEST_LOGO:
        smoothly = Qt.TransformationMode.SmoothTransformation
        image = image.scaled(LARGEST_LOGO, LARGEST_LOGO, Qt.AspectRatioMode.KeepAspectRatio, smoothly)
    png = QBuffer()
    image.save(png, "PNG")  # type: ignore[call-overload]
    return bytes(png.data().data())
