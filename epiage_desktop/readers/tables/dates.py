"""Dates in any usual spelling, and never a guess between day and month."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from epiage_desktop.domain.common.names import plain_words
from epiage_desktop.domain.measurement.profile import DateOrder
from epiage_desktop.readers.tables.cells import BadCell, quoted

MONTHS = (
    "jan|ene",
    "feb|fev",
    "mar|mrz",
    "apr|avr|abr",
    "may|mai",
    "jun|juin",
    "jul|juil",
    "aug|aou|ago",
    "sep",
    "oct|okt",
    "nov",
    "dec|dez|dic",
)
TIME = re.compile(r"[T ,]+(?:at )?\d\d?:\d\d.*", re.IGNORECASE)
SPREADSHEET_EPOCH = date(1899, 12, 30)


class AmbiguousDate(BadCell):
    """Both day-first and month-first make sense of it."""


def _parts(text: str) -> tuple[list[str], int | None]:
    """The date's numbers, and its month if that is a word."""
    plain = plain_words(TIME.sub("", text[:60]))
    names = re.findall(r"[a-z]+", plain)
    month = next((number for number, start in enumerate(MONTHS, 1) for name in names if re.match(start, name)), None)
    return re.findall(r"[0-9]+", plain), month


def order_of(texts: Iterable[str]) -> DateOrder | None:
    """The one order that the dates themselves allow."""
    orders: set[DateOrder] = set()
    for text in texts:
        numbers, month = _parts(text)
        if month is None and len(numbers) == 3 and len(numbers[0]) <= 2:
            if int(numbers[1]) > 12:
                orders.add("month-first")
            elif int(numbers[0]) > 12 or "." in text[:3]:  # nobody writes the month first with full stops
                orders.add("day-first")
    return orders.pop() if len(orders) == 1 else None


def read_date(text: str, order: DateOrder | None) -> date:
    numbers, month = _parts(text)
    if len(numbers) == 1 and month is None:
        if len(numbers[0]) == 5:
            return SPREADSHEET_EPOCH + timedelta(int(numbers[0]))
        if len(numbers[0]) == 8:
            numbers = [numbers[0][:4], numbers[0][4:6], numbers[0][6:]]
    values = [int(number) for number in numbers]
    if len(values) != (2 if month else 3):
        raise BadCell(f"{quoted(text)} is not a whole date. Write it as year-month-day, such as 1984-03-27.")
    if len(numbers[0]) == 4:
        year, month, day = values[0], month or values[1], values[-1]
    elif len(numbers[-1]) != 4:
        raise BadCell(f"{quoted(text)} does not give the century. Write the year with four digits.")
    elif month:
        day, year = values
    else:
        day, month, year = values
        order = order or order_of([text])
        if order is None and day != month:
            raise AmbiguousDate(f"{quoted(text)} may have the day or the month first. Write it as year-month-day.")
        if order == "month-first":
            day, month = month, day
    try:
        return date(year, month, day)
    except (ValueError, OverflowError) as error:
        raise BadCell(f"{quoted(text)} is not a date in the calendar.") from error
