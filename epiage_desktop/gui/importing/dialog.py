"""The import preview: a file beside what was understood, with every choice that the analyst can make."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from epiage_desktop.domain.common.messages import Text, sentence
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.plate import Plate, Use
from epiage_desktop.domain.measurement.profile import EVERY_SHEET, Profile
from epiage_desktop.gui.importing.mapping import ColumnMapping
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.buttons import Button
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.gui.widgets.inputs import Choice, Field, Option, plain_options
from epiage_desktop.gui.widgets.layouts import STRETCH, column, row, side_by_side, tabs
from epiage_desktop.gui.widgets.notices import show_notice
from epiage_desktop.gui.widgets.table import TableView
from epiage_desktop.gui.widgets.text import Label, without_shortcut
from epiage_desktop.readers.plates.id_pattern import USUAL_PATTERNS
from epiage_desktop.workflows.importing.preview import Preview, PreviewRequest, import_previewed, preview_import
from epiage_desktop.workflows.importing.sources import File


class Purpose(NamedTuple):
    """What files are imported as."""

    use: Use
    only_ages: bool = False


class Imported(NamedTuple):
    run_ids: list[str]
    use: Use
    assay: Assay


USE_NAMES: dict[Use, str] = {
    "donors": "Donors of known age",
    "reference": "Reference set",
    "casework": "Casework",
    "standards": "Methylation standards",
}
EVERY_PURPOSE: list[Option] = [
    *((name, Purpose(use)) for use, name in USE_NAMES.items()),
    ("Donors' ages only", Purpose("donors", only_ages=True)),
]
ONLY_CASEWORK: list[Option] = [(USE_NAMES["casework"], Purpose("casework"))]

UNITS = (("Percent, or ask", None), ("Percent", "percent"), ("Fractions, 0 to 1", "fraction"), ("M-values", "m-value"))
DATES = (("As the file shows", None), ("Day first", "day-first"), ("Month first", "month-first"))
ENCODINGS = (("Unicode or Western", ""), ("Central European", "cp1250"), ("Cyrillic", "cp1251"), ("Turkish", "cp1254"))
ANY_SHEET = ("Found by itself", "")
NO_PLATE_SHEET = "Plate sheet…"

TYPING_PAUSE_MS = 250  # the files are read again only once the analyst has stopped typing
# What fits in the dialog:
CHOICES_PER_ROW = 4
WIDEST_CELL = 130  # pixels
LONGEST_BUTTON_TEXT = 30
MOST_NOTES_IN_BANNER = 4
MOST_NOTES_IN_NOTICE = 8


class ImportDialog(Form):
    SIZE = QSize(1280, 700)

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        sources: Sequence[Path | File],
        purposes: Sequence[Option],
        assays: Sequence[Assay],
        done: Callable[[Imported], object],
    ) -> None:
        super().__init__(parent, session, "Import", confirm="Import")
        self._owner = parent
        self._sources = sources
        self._done = done
        self._preview: Preview | None = None  # None while what is on show is not what would be stored
        self._has_shown_a_file = False
        self._plate_sheet: Path | None = None
        self._typing_pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._make_choices(purposes, assays)
        self._cells = TableView("The file")
        self.understood = TableView("What was understood")
        self.mapping = ColumnMapping()
        self._direction_checked = QCheckBox()
        self._remember = QCheckBox("Remember these choices for files like this, as")
        self._profile_name = Field("Profile name", "Our import")
        self._lay_out()

    def _make_choices(self, purposes: Sequence[Option], assays: Sequence[Assay]) -> None:
        self._file = Choice("File", [(source.name, number) for number, source in enumerate(self._sources)])
        self._purpose = Choice("Import as", purposes)
        self._assay = Choice("Assay", [(assay.name, assay) for assay in assays])
        self.pattern = Choice("Name pattern", plain_options(("", *USUAL_PATTERNS, "{sample}")))
        self.pattern.setEditable(True)
        self.pattern.setToolTip(
            "Splits a well's name, such as 0012_B1, into sample, PCR and run. {sample} keeps it whole."
        )
        self._sheet = Choice("Sheet", [ANY_SHEET])
        self._header_row = Field("Header row", hint="Found by itself")
        self._unit = Choice("Scale", UNITS)
        self._tissue = Field("Tissue", hint="If the file states none; else blood")
        self._dates = Choice("Dates", DATES)
        self._encoding = Choice("Text", ENCODINGS)
        self._plate_sheet_button = Button(
            NO_PLATE_SHEET, self._choose_plate_sheet, explain="A list or a grid of what is in each well."
        )

    def _lay_out(self) -> None:
        understood = tabs({"What was understood": self.understood, "Map columns by hand": self.mapping})
        both_sides = side_by_side(tabs({"The file": self._cells}), understood, shares=(4, 5))
        remember = row(self._remember, self._profile_name, STRETCH)
        layout = column(self._grid_of_choices(), both_sides, self._direction_checked, remember, grow=both_sides)
        self.body.addLayout(layout, stretch=1)
        self._direction_checked.hide()

    def _grid_of_choices(self) -> QGridLayout:
        choices = (
            *(self._file, self._purpose, self._assay, self.pattern),
            *(self._sheet, self._header_row, self._unit, self._tissue),
            *(self._dates, self._encoding),
        )
        grid = QGridLayout()
        for number, choice in enumerate(choices):
            grid_row, place = divmod(number, CHOICES_PER_ROW)
            label_column = 2 * place
            label = Label(choice.accessibleName(), wrap=False)
            grid.addWidget(label, grid_row, label_column, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(choice, grid_row, label_column + 1)
            grid.setColumnStretch(label_column + 1, 1)
        grid.addWidget(self._plate_sheet_button, 2, 5)  # where the next choice would stand
        return grid

    def start(self, use: Use, assay: Assay) -> None:
        """Opens the dialog on these choices, and reads the files again at every change."""
        self._purpose.choose(Purpose(use))
        self._assay.choose(assay)
        for choice in (self._file, self._purpose, self._assay, self._unit, self._dates, self._encoding, self._sheet):
            choice.currentIndexChanged.connect(self._read_files)
        for typed in (self.pattern.editTextChanged, self._tissue.textChanged, self._header_row.textChanged):
            typed.connect(self._read_after_pause)
        self.mapping.remapped.connect(self._read_files)
        self._typing_pause.timeout.connect(self._read_files)
        self._read_files()
        self.ask()

    # Reading

    def _choose_plate_sheet(self) -> None:
        self._plate_sheet = files.open_path(self, "Choose the plate sheet")
        text = without_shortcut(self._plate_sheet.name) if self._plate_sheet else NO_PLATE_SHEET
        self._plate_sheet_button.setText(text[:LONGEST_BUTTON_TEXT])
        self._read_files()

    def _chosen_profile(self) -> Profile:
        header_row = self._header_row.value
        return Profile(
            columns=self.mapping.by_hand,
            header_row=int(header_row) if header_row.isdecimal() else None,
            sheet=self._sheet.value,
            encoding=self._encoding.value,
            unit=self._unit.value,
            id_pattern=self.pattern.currentText().strip(),
            tissue=self._tissue.value,
            dates=self._dates.value,
        )

    def _drop_preview(self) -> None:
        self._preview = None
        self.confirm.setEnabled(False)

    def _read_after_pause(self) -> None:
        self._drop_preview()
        self._typing_pause.start()

    def _read_files(self) -> None:
        self._drop_preview()
        self._typing_pause.stop()
        request = PreviewRequest(
            files=self._sources,
            use=self._purpose.value.use,
            assay=self._assay.value,
            profile=self._chosen_profile(),
            plate_sheet=self._plate_sheet,
            only_ages=self._purpose.value.only_ages,
        )
        file_to_show = self._file.value if self._has_shown_a_file else None  # at first, the preview picks it
        workspace = self.session.workspace
        self.session.jobs.fetch(self, preview_import, workspace, request, file_to_show, done=self._show_preview)

    # Showing

    def _show_preview(self, preview: Preview) -> None:
        if self._typing_pause.isActive():  # it is out of date already
            return
        self._preview = preview
        self._has_shown_a_file = True
        self._file.choose_silently(preview.shown)
        self._cells.show_table(preview.cells, WIDEST_CELL)
        self.understood.show_table(preview.understood)
        self._offer_sheets(preview.sheet_names)
        self.mapping.show_columns(preview.columns, self._assay.value.site_names)
        self._propose_profile(preview)
        self._direction_checked.setText(without_shortcut(_direction_statement(preview.loaded.plates)))
        self._direction_checked.setVisible(preview.unconfirmed)
        self.confirm.setEnabled(not preview.problem)
        self._show_verdict(preview)

    def _offer_sheets(self, names: Sequence[str]) -> None:
        options = [ANY_SHEET, *plain_options(names)]
        if len(names) > 1:
            options.append(("Every sheet", EVERY_SHEET))
        self._sheet.offer(options)

    def _propose_profile(self, preview: Preview) -> None:
        if not self._profile_name.isModified():
            if preview.profile.name:
                self._profile_name.setText(preview.profile.name)
            elif preview.loaded.plates:
                self._profile_name.setText(preview.loaded.plates[0].layout)
        if self.mapping.by_hand or self._chosen_profile().id_pattern:
            self._remember.setChecked(True)

    def _show_verdict(self, preview: Preview) -> None:
        notes = preview.loaded.notes
        if preview.problem:
            self.banner.show_refusal(preview.problem)
        elif preview.suggestion:
            advice = f"If these names are replicates, choose the name pattern {preview.suggestion}."
            self.banner.show_text(f"{preview.summary} {advice}", "caution")
        else:
            sentences = [preview.summary, *map(sentence, notes[:MOST_NOTES_IN_BANNER])]
            self.banner.show_text(" ".join(sentences), "caution" if notes else "good")

    # Storing

    def submit(self) -> None:
        preview = self._preview
        if not preview:
            return
        if preview.unconfirmed and not self._direction_checked.isChecked():
            demand = "Check which CpG each position is, and tick the box. You are asked once per assay."
            self.banner.show_text(demand, "bad")
            return
        profile_to_save = None
        if self._remember.isChecked() and preview.profile.headings:
            profile_to_save = replace(preview.profile, name=self._profile_name.value)
        use = self._purpose.value.use
        assay = self._assay.value

        def finish(run_ids_and_notes: tuple[list[str], list[Text]]) -> None:
            run_ids, notes = run_ids_and_notes
            self.session.show_status("Some of this was imported before." if notes else f"Imported {preview.summary}")
            self._done(Imported(run_ids, use, assay))
            if notes:
                show_notice(self._owner, "Imported before", "\n\n".join(map(sentence, notes[:MOST_NOTES_IN_NOTICE])))

        self.write(import_previewed, preview, assay, profile_to_save, done=finish)


def _direction_statement(plates: Sequence[Plate]) -> str:
    """Names the sites of the first two positions and of the last, which is enough to show a reversed assay."""
    readings = plates[0].wells[0].readings if plates else ()
    pairs = [f"{reading.label} is {reading.site}" for reading in readings if reading.site]
    last = pairs[-1] if pairs else ""
    return f"I have checked the direction of the assay: {', '.join(pairs[:2])} … {last}"
