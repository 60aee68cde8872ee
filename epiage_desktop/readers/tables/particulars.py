"""What a row says of its sample besides methylation. Result tables, plate sheets and donor sheets share it."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import TypedDict, TypeVar

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import letters_and_digits, plain_words
from epiage_desktop.domain.measurement.profile import ColumnRole, DateOrder
from epiage_desktop.readers.tables import cells, dates
from epiage_desktop.readers.tables.table import Table

T = TypeVar("T")

OLDEST = 125
YEAR = 365.25
YEARS = ("y", "yr", "yrs", "year", "years", "years old", "yo", "a", "ans", "jahre")
PER_YEAR = {"months": 12, "weeks": YEAR / 7, "days": YEAR}


class Particulars(TypedDict):
    name: str
    place: str
    pcr: str
    run: str
    age: float | None
    tissue: str
    dna_ng: float | None
    single_source: bool | None
    note: str


class RowReader:
    def __init__(self, table: Table, order: DateOrder | None) -> None:
        self.table = table
        self._declared = order
        self._notes = table.every("note")

    def particulars(self, row: int) -> Particulars:
        table = self.table
        mixture = self._read(row, "mixture", cells.answer)
        single = self._read(row, "single source", cells.answer)
        return Particulars(
            name=self.name(row),
            place=cells.place(table.text(row, "well")),
            pcr=self._label(row, "pcr"),
            run=self._label(row, "run"),
            age=self.age(row),
            tissue=self.tissue(row),
            dna_ng=self._read(row, "dna", self._nanograms),
            single_source=single if mixture is None else not mixture and single is not False,
            note="; ".join(filter(None, (table.grid.cell(row, field.column) for field in self._notes))),
        )

    def name(self, row: int) -> str:
        return self._read(row, "sample", cells.name) or ""

    def tissue(self, row: int) -> str:
        text = self.table.text(row, "tissue")
        return "" if cells.is_empty(text) else str(text)

    def age(self, row: int) -> float | None:
        stated = self._read(row, "age", self._years)
        if stated is None:
            return self._age_from_dates(row)
        counted = None
        with suppress(Refusal):  # beside a stated age, the dates serve only as a check
            counted = self._age_from_dates(row)
        if counted is not None and abs(counted - stated) > 1.01:
            raise self.table.grid.refusal(f"the age is given as {stated:g}, but the dates make it {counted:.1f}.", row)
        return stated

    def _read(self, row: int, role: ColumnRole, reader: Callable[[str], T]) -> T | None:
        return self.table.read(row, field, reader) if (field := self.table.field(role)) else None

    def _heading(self, role: ColumnRole) -> str:
        return field.heading if (field := self.table.field(role)) else ""

    def _label(self, row: int, role: ColumnRole) -> str:
        text = self.table.text(row, role)
        return "" if cells.is_empty(text) else re.sub(r"^0*(\d+)([.,]0+)?$", r"\1", text).upper()

    def _years(self, text: str) -> float | None:
        if (found := cells.quantity(text, "age", (*YEARS, *PER_YEAR))) is None:
            return None
        unit = found[1] or next((unit for unit in PER_YEAR if unit in letters_and_digits(self._heading("age"))), "")
        years = found[0] / PER_YEAR.get(unit, 1)
        if not 0 <= years <= OLDEST:
            raise cells.BadCell(f"an age of {text} is outside 0 to {OLDEST} years.")
        return years

    def _nanograms(self, text: str) -> float | None:
        if (found := cells.quantity(text, "amount of DNA", ("ng", "pg"))) is None:
            return None
        if found[0] < 0:
            raise cells.BadCell(f"an amount of DNA cannot be {text}.")
        return found[0] / 1000 if "pg" in plain_words(found[1] or self._heading("dna")).split() else found[0]

    @cached_property
    def _order(self) -> DateOrder | None:
        roles: tuple[ColumnRole, ...] = ("born", "sampled")
        texts = (self.table.text(row, role) for row in self.table.rows for role in roles)
        return dates.order_of(texts) or self._declared

    def _date(self, text: str) -> date | None:
        return None if cells.is_empty(text) else dates.read_date(text, self._order)

    def _age_from_dates(self, row: int) -> float | None:
        if not (self.table.field("born") and self.table.field("sampled")):
            return None
        born, sampled = self._read(row, "born", self._date), self._read(row, "sampled", self._date)
        if born is None or sampled is None:
            return None
        years = (sampled - born).days / YEAR
        if not 0 <= years <= OLDEST:
            raise self.table.grid.refusal(f"the dates of birth and sampling give an age of {years:.0f} years.", row)
        return round(years, 4)
