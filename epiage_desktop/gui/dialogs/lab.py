"""The lab's name, its reports and its acceptance criteria."""

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.lab.lab import Acceptance, Lab
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.basic import Choice, button, label, row
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.login import LoginFields
from epiage_desktop.workflows.lab.settings import MOST_REVIEWS, lab_of, save_lab


def _png(image: QImage) -> bytes:
    if image.isNull():
        raise Refusal("That file is not a picture. Choose a PNG or JPEG.")
    if max(image.width(), image.height()) > 800:
        image = image.scaled(800, 800, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
    out = QBuffer()
    image.save(out, "PNG")  # type: ignore[call-overload]
    return bytes(out.data().data())


def edit_lab(parent: QWidget, session: Session) -> None:
    lab = lab_of(session.workspace)
    form, demands = Form(parent, session, "Details and reports"), lab.acceptance
    form.setMinimumWidth(760)
    name = form.fields.field("Laboratory", lab.name)
    address = QPlainTextEdit(lab.address, tabChangesFocus=True)
    address.setAccessibleName("Address")
    address.setMaximumHeight(64)
    form.fields.add(address)
    logo, shown = {"stored": lab.logo, "new": ""}, label("A logo is stored." if lab.logo else "None", "quiet")

    def choose(path: object) -> None:
        logo.update(stored="", new=str(path or ""))
        shown.setText(logo["new"] or "None")

    def browse() -> None:
        if path := files.open_path(form, "Choose the logo", "Pictures (*.png *.jpg *.jpeg)"):
            choose(path)

    form.fields.addRow(
        "Logo", row(button("Choose…", browse), button("Remove", lambda: choose(None)), shown, grow=shown)
    )
    paper = form.fields.add(Choice("Paper", [("A4", "A4"), ("Letter", "Letter")], lab.paper))
    reviews = form.fields.add(Choice("Reviews needed", [(str(n), n) for n in range(1, MOST_REVIEWS + 1)], lab.reviews))
    sentence = form.fields.field("Result sentence", lab.sentence)
    sentence.setCursorPosition(0)
    form.fields.addRow(label("Acceptance criteria for a validation (empty is no demand)", "heading"))
    mad = form.fields.field("Largest MAD", demands.max_mad, "Years")
    bias = form.fields.field("Largest bias", demands.max_bias, "Years, either way")
    coverage = form.fields.field("Least coverage", demands.min_coverage, "Percent of donors inside their 95% interval")
    donors = form.fields.field("Fewest donors", demands.min_donors)
    manager = LoginFields(form, "manager")

    def submit() -> None:
        fewest = donors.optional_number()
        criteria = Acceptance(
            mad.optional_number(),
            coverage.optional_number(0, 100),
            bias.optional_number(),
            None if fewest is None else round(fewest),
        )
        new = Lab(
            name.value,
            address.toPlainText().strip(),
            logo["stored"],
            paper.value,
            reviews.value,
            sentence.value,
            criteria,
        )
        form.write(save_lab, new, _png(QImage(logo["new"])) if logo["new"] else None, manager.login)

    form.ask(submit)
