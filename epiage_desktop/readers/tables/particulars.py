"""What a row says of its sample besides methylation. Result tables, plate sheets and donor sheets share it."""

import re
from collections.abc import Callable
from datetime import date
from functools import cached_property

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import plain_words
from epiage_desktop.domain.measurement.plate import Well
from epiage_desktop.domain.measurement.profile import ColumnRole, DateOrder
from epiage_desktop.readers.tables import cells, dates
from epiage_desktop.readers.tables.ages import DAYS_PER_YEAR, OLDEST, read_age
from epiage_desktop.readers.tables.missing import is_missing
from epiage_desktop.readers.tables.table import SheetTable, Value

MOST_AGE_FROM_DATES = 1.01  # years; an age at the last birthday is up to a year below the one that the dates give
AGE_DECIMALS = 4  # of an age from dates, which tells one day from the next
PG_PER_NG = 1000
WHOLE_NUMBER = re.compile(r"^0*(\d+)([.,]0+)?$")  # 01 and 1.0 are both 1


class RowReader:
    def __init__(self, table: SheetTable, declared_order: DateOrder | None) -> None:
        self._table = table
        self._declared_order = declared_order
        self._note_fields = table.fields_with("note")

    def well(self, row: int) -> Well:
        """With no readings yet."""
        return Well(
            row=row + 1,
            readings=(),
            single_source=self._single_source(row),
            name=self.name(row),
            place=cells.read_well_place(self._table.text(row, "well")),
            pcr=self._replicate_label(row, "pcr"),
            run=self._replicate_label(row, "run"),
            age=self.age(row),
            tissue=self.tissue(row),
            dna_ng=self._read(row, "dna", self._read_nanograms),
            note=self._note(row),
        )

    def name(self, row: int) -> str:
        return self._read(row, "sample", cells.read_name) or ""

    def tissue(self, row: int) -> str:
        text = self._table.text(row, "tissue")
        return "" if is_missing(text) else text

    def age(self, row: int) -> float | None:
        stated_age = self._read(row, "age", lambda text: read_age(text, self._heading("age")))
        if stated_age is None:
            return self._age_from_dates(row)
        self._check_against_dates(row, stated_age)
        return stated_age

    def _read(self, row: int, role: ColumnRole, reader: Callable[[str], Value]) -> Value | None:
        field = self._table.field(role)
        return self._table.read(row, field, reader) if field else None

    def _heading(self, role: ColumnRole) -> str:
        field = self._table.field(role)
        return field.heading if field else ""

    def _single_source(self, row: int) -> bool | None:
        """False if either column says that it is a mixture."""
        is_mixture = self._read(row, "mixture", cells.read_yes_or_no)
        is_single = self._read(row, "single source", cells.read_yes_or_no)
        if is_mixture is None:
            return is_single
        return not is_mixture and is_single is not False

    def _replicate_label(self, row: int, role: ColumnRole) -> str:
        text = self._table.text(row, role)
        return "" if is_missing(text) else WHOLE_NUMBER.sub(r"\1", text).upper()

    def _note(self, row: int) -> str:
        texts = [self._table.grid.cell(row, field.column) for field in self._note_fields]
        return "; ".join(str(text) for text in texts if text)

    def _read_nanograms(self, text: str) -> float | None:
        amount = cells.read_quantity(text, "amount of DNA", ("ng", "pg"))
        if amount is None:
            return None
        if amount.value < 0:
            raise cells.BadCell(f"an amount of DNA cannot be {text}.")
        if "pg" in plain_words(amount.unit or self._heading("dna")).split():
            return amount.value / PG_PER_NG
        return amount.value

    def _check_against_dates(self, row: int, stated_age: float) -> None:
        try:
            counted_age = self._age_from_dates(row)
        except Refusal:  # beside a stated age, the dates serve only as a check
            return
        if counted_age is not None and abs(counted_age - stated_age) > MOST_AGE_FROM_DATES:
            cause = f"the age is given as {stated_age:g}, but the dates make it {counted_age:.1f}."
            raise self._table.grid.refusal(cause, row)

    def _age_from_dates(self, row: int) -> float | None:
        if not (self._table.field("born") and self._table.field("sampled")):
            return None
        born = self._read(row, "born", self._read_date)
        sampled = self._read(row, "sampled", self._read_date)
        if born is None or sampled is None:
            return None
        years = (sampled - born).days / DAYS_PER_YEAR
        if not 0 <= years <= OLDEST:
            raise self._table.grid.refusal(f"the dates of birth and sampling give an age of {years:.0f} years.", row)
        return round(years, AGE_DECIMALS)

    def _read_date(self, text: str) -> date | None:
        return None if is_missing(text) else dates.read_date(text, self._date_order)

    @cached_property
    def _date_order(self) -> DateOrder | None:
        """What the table's own dates show outweighs what was declared."""
        texts = []
        for row in self._table.rows:
            texts += [self._table.text(row, "born"), self._table.text(row, "sampled")]
        return dates.order_of(texts) or self._declared_order
