import csv
import io

import pytest

from epiage_desktop.reports.layout.csv_table import csv_text, fixed


def read_back(text):
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1"])
def test_text_that_a_spreadsheet_would_evaluate_is_marked_as_text(text):
    assert read_back(csv_text([text], [[text]])) == [[f"'{text}"], [f"'{text}"]]


def test_other_text_is_written_as_typed():
    row = ["a,b", 'say "x"', "two\nlines", "Żółć", "1=1"]
    assert read_back(csv_text("ABCDE", [row]))[1] == row


def test_a_negative_number_stays_a_number():
    assert csv_text("ABC", [[-1.5, -2, fixed(-0.25)]]) == "A,B,C\n-1.5,-2,-0.250000\n"


def test_a_fixed_number_has_all_its_decimals_and_none_is_empty():
    assert csv_text("ABC", [[fixed(2), fixed(0.126, decimals=2), fixed(None)]]) == "A,B,C\n2.000000,0.13,\n"


def test_a_decimal_comma_changes_numbers_and_no_text():
    text = csv_text(["v1.2", "B", "C", "D"], [["v1.2", 1.5, fixed(2, decimals=1), None]], delimiter=";", point=",")
    assert text == "v1.2;B;C;D\nv1.2;1,5;2,0;\n"
