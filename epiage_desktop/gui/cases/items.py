"""The table in which a case's items are ticked and described."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Item
from epiage_desktop.gui.widgets.entries import Entries
from epiage_desktop.gui.widgets.inputs import number_text, parse_optional_number
from epiage_desktop.reports.casework.case import SOURCE_NAMES
from epiage_desktop.workflows.casework.items import merge_items

TITLES = ("Sample", "Description", "Tissue", "DNA, ng", "Source", "Collected", "Received")
SOURCE_COLUMN = 4


class ItemsTable(Entries):
    def __init__(self, items: Sequence[Item]) -> None:
        super().__init__("Items", TITLES, fixed_rows=True)
        self.offer(SOURCE_COLUMN, SOURCE_NAMES)
        self._show_items(items, ticked={item.sample for item in items})

    def add_items(self, new_items: Sequence[Item]) -> None:
        """What was typed and ticked stays. If there is only one item, it is ticked."""
        items = merge_items([*self._entered_items(), *new_items])
        ticked = items if len(items) == 1 else self.ticked_items()
        self._show_items(items, ticked={item.sample for item in ticked})

    def tick_all(self) -> None:
        for number in range(len(self._items)):
            self.set_ticked(number, True)

    def ticked_items(self) -> list[Item]:
        return [item for number, item in enumerate(self._entered_items()) if self.is_ticked(number)]

    def _show_items(self, items: Sequence[Item], ticked: Collection[str]) -> None:
        self._items = items
        rows = []
        for item in items:
            dna = number_text(item.dna_ng)
            rows.append(
                (item.sample, item.description, item.tissue, dna, item.single_source, item.collected, item.received)
            )
        self.fill(rows)
        for number, item in enumerate(items):
            self.set_ticked(number, item.sample in ticked)

    def _entered_items(self) -> list[Item]:
        entered = []
        for item, values in zip(self._items, self.rows, strict=True):
            _, description, tissue, dna, single_source, collected, received = values
            entered.append(
                replace(
                    item,
                    description=description,
                    tissue=tissue,
                    dna_ng=parse_optional_number(dna, f"The DNA input of “{item.sample}”"),
                    single_source=single_source,
                    collected=collected,
                    received=received,
                )
            )
        return entered
