"""Dates in any usual spelling, and never a guess between day and month."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from epiage_desktop.domain.common.names import plain_words
from epiage_desktop.domain.measurement.profile import DateOrder
from epiage_desktop.readers.tables.cells import LONGEST_VALUE, BadCell, in_quotes
from epiage_desktop.readers.tables.months import month_named

TIME_OF_DAY = re.compile(r"[T ,]+(?:at )?\d\d?:\d\d.*", re.IGNORECASE)
SPREADSHEET_EPOCH = date(1899, 12, 30)
SERIAL_DIGITS = 5  # a spreadsheet's count of days has five from 1927 to 2173
COMPACT_DATE = re.compile(r"(\d{4})(\d\d)(\d\d)")
YEAR_DIGITS = 4
MONTHS = 12


class AmbiguousDate(BadCell):
    """Both day-first and month-first make sense of it."""


class _DateParts(NamedTuple):
    numbers: list[str]  # as written
    month: int | None  # if a word names it


def order_of(texts: Iterable[str]) -> DateOrder | None:
    """The one order that the dates themselves allow."""
    orders = {_order_shown_by(text) for text in texts} - {None}
    return orders.pop() if len(orders) == 1 else None


def read_date(text: str, order: DateOrder | None) -> date:
    numbers, named_month = _split_date(text)
    if len(numbers) == 1 and named_month is None:
        if len(numbers[0]) == SERIAL_DIGITS:
            return SPREADSHEET_EPOCH + timedelta(days=int(numbers[0]))
        if compact := COMPACT_DATE.fullmatch(numbers[0]):
            numbers = list(compact.groups())
    year, month, day = _year_month_day(text, _DateParts(numbers, named_month), order)
    try:
        return date(year, month, day)
    except (ValueError, OverflowError) as error:
        raise BadCell(f"{in_quotes(text)} is not a date in the calendar.") from error


def _split_date(text: str) -> _DateParts:
    plain = plain_words(TIME_OF_DAY.sub("", text[:LONGEST_VALUE]))
    return _DateParts(re.findall(r"[0-9]+", plain), _month_in(plain))


def _month_in(plain: str) -> int | None:
    """Where the words as a whole are unclear, one between the day and the year can be no weekday or remark."""
    month = month_named(re.findall(r"[^\W\d]+", plain))
    return month or month_named(re.findall(r"\d ?([^\W\d]+) ?(?=\d)", plain))


def _order_shown_by(text: str) -> DateOrder | None:
    numbers, named_month = _split_date(text)
    if named_month or len(numbers) != 3 or len(numbers[0]) > 2:
        return None
    if int(numbers[1]) > MONTHS:
        return "month-first"
    if int(numbers[0]) > MONTHS or "." in text[:3]:  # nobody writes the month first with full stops
        return "day-first"
    return None


def _year_month_day(text: str, parts: _DateParts, order: DateOrder | None) -> tuple[int, int, int]:
    values = [int(number) for number in parts.numbers]
    if parts.month and len(values) == 2:
        values.insert(1, parts.month)
    elif parts.month or len(values) != 3:
        raise BadCell(f"{in_quotes(text)} is not a whole date. Write it as year-month-day, such as 1984-03-27.")
    first, middle, last = values
    if len(parts.numbers[0]) == YEAR_DIGITS:
        return first, middle, last
    if len(parts.numbers[-1]) != YEAR_DIGITS:
        raise BadCell(f"{in_quotes(text)} does not give the century. Write the year with four digits.")
    if parts.month:
        return last, middle, first
    order = order or _order_shown_by(text)
    if order is None and first != middle:
        raise AmbiguousDate(f"{in_quotes(text)} may have the day or the month first. Write it as year-month-day.")
    if order == "month-first":
        return last, first, middle
    return last, middle, first
