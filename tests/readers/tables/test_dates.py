from datetime import date

import pytest

from epiage_desktop.readers.tables import months
from epiage_desktop.readers.tables.cells import BadCell
from epiage_desktop.readers.tables.dates import AmbiguousDate, order_of, read_date

MONTHS = {
    "English": "January February March April May June July August September October November December",
    "English, short": "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
    "German": "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    "German, short": "Jän Feb Mrz Apr Mai Jun Jul Aug Sept Okt Nov Dez",
    "French": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "French, short": "janv. fév. mar. avr. mai juin juill. aoû sept. oct. nov. déc.",
    "Spanish": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "Spanish, short": "ene feb mar abr may jun jul ago sep oct nov dic",
    "Italian": "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "Portuguese": "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "Dutch": "januari februari maart april mei juni juli augustus september oktober november december",
}


@pytest.mark.parametrize("language", MONTHS)
def test_every_month_is_read_by_its_name(language):
    dates = [read_date(f"15 {name} 1980", None) for name in MONTHS[language].split()]
    assert dates == [date(1980, month, 15) for month in range(1, 13)]


@pytest.mark.parametrize(
    "text",
    [
        "1980-03-04",
        "19800304",
        "29284",
        "4.3.1980",
        "March 4th, 1980",
        "1980 Mar 4",
        "Tue, 04 Mar 1980 10:30:00 GMT",
        "1980-03-04T10:30",
        "mar. 4 mar. 1980",
        "4 de marzo del 1980",
        "4 marca 1980",
        "wtorek, 4 marca 1980",
        "geb. 4. Mar 1980",
        "4 Mar 1980 UTC",
    ],
)
def test_a_date_is_read_in_any_usual_spelling(text):
    assert read_date(text, None) == date(1980, 3, 4)


@pytest.mark.parametrize(
    "text",
    [
        "mardi 15 janvier 1980",
        "martes, 15 de enero de 1980",
        "mar. 15 janv. 1980",
        "mar 15 gen 1980",
        "mardi 15/01/1980",
    ],
)
def test_tuesday_is_not_march(text):
    assert read_date(text, None) == date(1980, 1, 15)


def test_the_finnish_november_is_not_march():
    assert read_date("15. marraskuuta 1980", None) == date(1980, 11, 15)


@pytest.mark.parametrize(
    "text", ["martes 15 1980", "mar. 15 xaneiro 1980", "15 jui 1980", "15 listopada 1980", "15 Jan Feb 1980", "3/1980"]
)
def test_a_month_is_never_guessed(text):
    with pytest.raises(BadCell, match="not a whole date"):
        read_date(text, None)


def test_a_name_that_two_languages_give_to_different_months_is_not_read(monkeypatch):
    monkeypatch.setattr(months, "LANGUAGES", ("pl", "hr"))  # where it is November, and October
    monkeypatch.setattr(months, "_months_by_name", months._months_by_name.__wrapped__)
    assert months.month_named(["lipca"]) == 7
    assert months.month_named(["listopada"]) is None


@pytest.mark.parametrize(
    ("text", "cause"), [("15/03/80", "century"), ("15 Mar 80", "century"), ("1980-02-30", "not a date in the calendar")]
)
def test_an_impossible_or_incomplete_date_is_refused(text, cause):
    with pytest.raises(BadCell, match=cause):
        read_date(text, None)


def test_day_and_month_are_told_apart_only_by_evidence_or_by_declaration():
    with pytest.raises(AmbiguousDate):
        read_date("12/03/1980", None)
    assert read_date("13/03/1980", None) == read_date("03/13/1980", None) == date(1980, 3, 13)
    assert read_date("03/03/1980", None) == date(1980, 3, 3)
    assert read_date("12/03/1980", "day-first") == read_date("03/12/1980", "month-first") == date(1980, 3, 12)


def test_dates_that_show_both_orders_settle_nothing():
    assert order_of(["01/02/1980", "13/02/1980"]) == "day-first"
    assert order_of(["02/13/1980", "13/02/1980"]) is None
