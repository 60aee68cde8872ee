"""The import preview: a file beside what was understood, with every choice that the analyst can make."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import get_args

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.plate import Use
from epiage_desktop.domain.measurement.profile import EVERY_SHEET, ColumnRole, MappedColumn, Profile
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets import files
from epiage_desktop.gui.widgets.basic import Choice, Field, button, column, label, row, sentence, split, tabs
from epiage_desktop.gui.widgets.entries import Entries
from epiage_desktop.gui.widgets.form import Form, tell
from epiage_desktop.gui.widgets.table import TableView
from epiage_desktop.readers.plates.id_pattern import USUAL_PATTERNS
from epiage_desktop.workflows.importing.assays import assay_for, assays
from epiage_desktop.workflows.importing.preview import Preview, Request, import_previewed, preview_import
from epiage_desktop.workflows.importing.sources import File

USES: dict[Use, str] = {
    "donors": "Donors of known age",
    "reference": "Reference set",
    "casework": "Casework",
    "standards": "Methylation standards",
}
UNITS = (("Percent, or ask", None), ("Percent", "percent"), ("Fractions, 0 to 1", "fraction"), ("M-values", "m-value"))
DATES = (("As the file shows", None), ("Day first", "day-first"), ("Month first", "month-first"))
ENCODINGS = (("Unicode or Western", ""), ("Central European", "cp1250"), ("Cyrillic", "cp1251"), ("Turkish", "cp1254"))
Imported = Callable[[list[str], Use, Assay], object]


class ImportDialog(Form):
    """With `assay` given, the caller needs casework of that assay, and neither can be changed."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        given: Sequence[Path | File],
        use: Use,
        done: Imported,
        assay: Assay | None = None,
    ) -> None:
        super().__init__(parent, session, "Import", confirm="Import")
        self.given, self._done = given, done
        self.found: Preview | None = None
        self._plate_sheet: Path | None = None
        self._by_hand: tuple[MappedColumn, ...] = ()
        self._shown_once = False
        self._shown: dict[str, MappedColumn] = {}
        self._reading = QTimer(self, singleShot=True, interval=250)
        self._reading.timeout.connect(self._read)
        self.file = Choice("File", ((each.name, at) for at, each in enumerate(given)))
        uses = [*((name, key) for key, name in USES.items()), ("Donors' ages only", "ages")]
        self.use = Choice("Import as", [(USES[use], use)] if assay else uses, use)
        known = [assay_for(session.workspace, assay)] if assay else assays(session.workspace)
        self.assay = Choice("Assay", ((each.name, each) for each in known))
        self.pattern = Choice("Name pattern", ((each, each) for each in ("", *USUAL_PATTERNS, "{sample}")))
        self.pattern.setEditable(True)
        self.pattern.setToolTip(
            "Splits a well's name, such as 0012_B1, into sample, PCR and run. {sample} keeps it whole."
        )
        self.tissue, self.header = (
            Field("Tissue", hint="If the file states none; else blood"),
            Field("Header row", hint="Found by itself"),
        )
        self.unit, self.dates, self.encoding = Choice("Scale", UNITS), Choice("Dates", DATES), Choice("Text", ENCODINGS)
        self.sheet = Choice("Sheet", [("Found by itself", "")])
        self.plate = button(
            "Plate sheet…", self._choose_plate_sheet, explain="A list or a grid of what is in each well."
        )
        self.cells, self.understood = TableView("The file"), TableView("What was understood")
        self.mapping = Entries("Columns", ("Heading", "Holds", "Site"), grows=False)
        self.confirmed, self.remember = QCheckBox(), QCheckBox("Remember these choices for files like this, as")
        self.name = Field("Profile name", "Our import")
        self._lay_out()
        for choice in (self.file, self.use, self.assay, self.unit, self.dates, self.encoding, self.sheet):
            choice.currentIndexChanged.connect(self._read)
        for signal in (self.pattern.editTextChanged, self.tissue.textChanged, self.header.textChanged):
            signal.connect(self._typed)
        self._read()
        self.ask(self._import, (1280, 700))

    def _lay_out(self) -> None:
        grid = QGridLayout()
        fields = (self.file, self.use, self.assay, self.pattern, self.sheet, self.header, self.unit, self.tissue)
        for at, field in enumerate((*fields, self.dates, self.encoding)):
            grid.addWidget(
                label(field.accessibleName(), wrap=False), at // 4, 2 * (at % 4), Qt.AlignmentFlag.AlignRight
            )
            grid.addWidget(field, at // 4, 2 * (at % 4) + 1)
            grid.setColumnStretch(2 * (at % 4) + 1, 1)
        grid.addWidget(self.plate, 2, 5)
        self.views = tabs(("What was understood", self.understood), ("Map columns by hand", self.mapping))
        self.mapping.offer("Holds", get_args(ColumnRole))
        self.mapping.edited.connect(self._mapped)
        sides = split(tabs(("The file", self.cells)), self.views, shares=(4, 5))
        self.body.addLayout(column(grid, sides, self.confirmed, row(self.remember, self.name, None), grow=sides), 1)
        self.confirmed.hide()

    def _typed(self) -> None:
        self.confirm.setEnabled(False)  # what is on show is no longer what would be stored
        self.found = None
        self._reading.start()

    def _choose_plate_sheet(self) -> None:
        self._plate_sheet = files.open_path(self, "Choose the plate sheet")
        self.plate.setText(self._plate_sheet.name.replace("&", "&&")[:30] if self._plate_sheet else "Plate sheet…")
        self._read()

    def _profile(self) -> Profile:
        return Profile(
            columns=self._by_hand,
            header_row=int(self.header.value) if self.header.value.isdecimal() else None,
            sheet=self.sheet.value,
            encoding=self.encoding.value,
            unit=self.unit.value,
            id_pattern=self.pattern.currentText().strip(),
            tissue=self.tissue.value,
            dates=self.dates.value,
        )

    def _read(self) -> None:
        self._typed()
        self._reading.stop()
        ages = self.use.value == "ages"
        request = Request(
            self.given, "donors" if ages else self.use.value, self.assay.value, self._profile(), self._plate_sheet, ages
        )
        self.session.jobs.fetch(
            self,
            preview_import,
            self.session.workspace,
            request,
            self.file.value if self._shown_once else None,
            done=self._show,
        )

    def _show(self, found: Preview) -> None:
        if self._reading.isActive():
            return
        self.found, plates = found, found.loaded.plates
        self._shown_once = True
        with QSignalBlocker(self.file):
            self.file.choose(found.shown)
        self.cells.show_table(found.cells, 130)
        self.understood.show_table(found.understood)
        every = [("Every sheet", EVERY_SHEET)] * (len(found.sheet_names) > 1)
        self.sheet.offer([("Found by itself", ""), *((name, name) for name in found.sheet_names), *every])
        self._show_mapping(found)
        if not self.name.isModified():
            self.name.setText(found.profile.name or (plates[0].layout if plates else self.name.value))
        self.remember.setChecked(self.remember.isChecked() or bool(self._by_hand or self._profile().id_pattern))
        pairs = [
            f"{each.label} is {each.site}" for plate in plates[:1] for each in plate.wells[0].readings if each.site
        ]
        self.confirmed.setText(
            f"I have checked the direction of the assay: {', '.join(pairs[:2])} … {''.join(pairs[-1:])}".replace(
                "&", "&&"
            )
        )
        self.confirmed.setVisible(found.unconfirmed)
        self.confirm.setEnabled(not found.problem)
        if found.problem:
            self.banner.say(sentence(found.problem), "bad")
        elif found.suggestion:
            self.banner.say(
                f"{found.summary} If these names are replicates, choose the name pattern {found.suggestion}.",
                "caution",
            )
        else:
            self.banner.say(
                " ".join((found.summary, *map(str, found.loaded.notes[:4]))),
                "caution" if found.loaded.notes else "good",
            )

    def _show_mapping(self, found: Preview) -> None:
        self._shown = {each.heading: each for each in (*found.columns, *self._by_hand)}
        self.mapping.offer("Site", ("", *self.assay.value.site_names))
        shown = (self._shown[each.heading] for each in found.columns)
        self.mapping.fill(((each.heading, each.role, each.site) for each in shown), named=True)

    def _mapped(self) -> None:
        """A column with a site holds methylation. One changed site pins all the others as they are shown."""
        pinned = {each.heading for each in self._by_hand}
        mapped = []
        for heading, holds, site in self.mapping.rows:
            old = self._shown.get(heading)
            role: ColumnRole = next(role for role in get_args(ColumnRole) if role == holds)
            role = "percent" if site and old and site != old.site else role
            if site or heading in pinned or (old and role != old.role):
                mapped.append(MappedColumn(heading, role, site * (role == "percent")))
        self._by_hand = tuple(mapped)
        self._read()

    def _import(self) -> None:
        if not (found := self.found):
            return
        if found.unconfirmed and not self.confirmed.isChecked():
            self.banner.say("Check which CpG each position is, and tick the box. You are asked once per assay.", "bad")
            return
        profile = (
            replace(found.profile, name=self.name.value)
            if self.remember.isChecked() and found.profile.headings
            else None
        )
        parent, assay = self.parentWidget(), self.assay.value
        use: Use = "donors" if self.use.value == "ages" else self.use.value

        def stored(outcome: tuple[list[str], list[str]]) -> None:
            ids, notes = outcome
            self.session.say("Some of this was imported before." if notes else f"Imported {found.summary}")
            self._done(ids, use, assay)
            if notes and parent:
                tell(parent, "Imported before", "\n\n".join(map(str, notes[:8])))

        self.write(import_previewed, found, assay, profile, done=stored)
