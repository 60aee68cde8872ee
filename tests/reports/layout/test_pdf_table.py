import pytest

from epiage_desktop.reports.layout.document import Column, Table, columns
from epiage_desktop.reports.layout.pdf_table import table_parts


def table_of_width(column_count, **fields):
    """Each column needs 11 characters and 2 of padding, so that 8 just fill the page's 104."""
    titles = [f"C{number}" for number in range(column_count)]
    return Table("Wide", columns(*titles), [["x" * 11] * column_count], **fields)


def table_of_length(row_count, **fields):
    return Table("Long", columns("Row"), [[number] for number in range(row_count)], note="The note.", **fields)


def test_a_table_that_just_fits_is_not_split():
    assert [part["title"] for part in table_parts(table_of_width(8))] == ["Wide"]


def test_a_wider_table_is_split_and_each_part_repeats_the_key_columns():
    first, second = table_parts(table_of_width(9, key_columns=2))
    assert (first["title"], first["columns"]) == ("Wide, part 1 of 2", [f"C{number}" for number in range(8)])
    assert (second["title"], second["columns"]) == ("Wide, part 2 of 2", ["C0", "C1", "C8"])


def test_only_the_last_part_has_the_note():
    assert [part["note"] for part in table_parts(table_of_width(9, note="The note."))] == ["", "The note."]


def test_keys_that_fill_the_page_still_get_one_column_a_part():
    parts = table_parts(table_of_width(10, key_columns=8))
    assert [part["columns"][8:] for part in parts] == [["C8"], ["C9"]]


def test_rows_past_the_limit_are_cut_and_the_note_says_so():
    (part,) = table_parts(table_of_length(4, printed_rows=3))
    assert part["rows"] == [("0",), ("1",), ("2",)]
    assert part["note"] == "The first 3 of 4 rows; the workbook has them all. The note."


def test_rows_up_to_the_limit_are_all_printed_with_no_remark():
    (part,) = table_parts(table_of_length(3, printed_rows=3))
    assert (len(part["rows"]), part["note"]) == (3, "The note.")


@pytest.mark.parametrize("printed_rows", [None, 5000])
def test_no_table_prints_more_than_2000_rows(printed_rows):
    (part,) = table_parts(table_of_length(2001, printed_rows=printed_rows))
    assert len(part["rows"]) == 2000
    assert part["note"].startswith("The first 2,000 of 2,001 rows")


def test_the_spare_width_goes_to_the_column_whose_text_would_wrap():
    (part,) = table_parts(Table("T", columns("A", "B"), [["x" * 18, "word " * 40]]))
    assert part["widths"] == pytest.approx([20, 84])


def test_a_column_with_any_number_is_numeric_and_is_rounded():
    (part,) = table_parts(Table("T", [Column("Name"), Column("Age", decimals=1)], [["7", "withheld"], ["8", 41.26]]))
    assert part["numeric"] == [False, True]
    assert part["rows"] == [("7", "withheld"), ("8", "41.3")]
