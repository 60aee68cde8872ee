"""The table in which the analyst says by hand what each column of a file holds."""

from collections.abc import Sequence
from typing import get_args

from PySide6.QtCore import Signal

from epiage_desktop.domain.measurement.profile import ColumnRole, MappedColumn
from epiage_desktop.gui.widgets.entries import Entries

ROLE_COLUMN = 1
SITE_COLUMN = 2


class ColumnMapping(Entries):
    remapped = Signal()

    def __init__(self) -> None:
        super().__init__("Columns", ("Heading", "Holds", "Site"), fixed_rows=True)
        self.by_hand: tuple[MappedColumn, ...] = ()
        self._on_show: dict[str, MappedColumn] = {}  # by heading
        self.offer(ROLE_COLUMN, {role: role for role in get_args(ColumnRole)})
        self.edited.connect(self._take_in_edit)

    def show_columns(self, understood: Sequence[MappedColumn], site_names: Sequence[str]) -> None:
        """What the analyst said of a column stands in place of what was understood."""
        self._on_show = {mapped.heading: mapped for mapped in (*understood, *self.by_hand)}
        self.offer(SITE_COLUMN, {site: site for site in ("", *site_names)})
        columns = [self._on_show[mapped.heading] for mapped in understood]
        self.fill((mapped.heading, mapped.role, mapped.site) for mapped in columns)

    def _take_in_edit(self) -> None:
        """One changed site pins all the others as they are shown, so that they do not shift."""
        pinned = {mapped.heading for mapped in self.by_hand}
        by_hand = []
        for heading, role, site in self.rows:
            before = self._on_show[heading]
            if site and site != before.site:
                role = "percent"  # a column that is given a site holds methylation
            if site or heading in pinned or role != before.role:
                by_hand.append(MappedColumn(heading, role, site if role == "percent" else ""))
        self.by_hand = tuple(by_hand)
        self.remapped.emit()
