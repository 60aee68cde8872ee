import pytest

from epiage_desktop.reports.layout.document import Facts, cell_text


@pytest.mark.parametrize(
    ("cell", "decimals", "text"),
    [
        (None, 1, ""),
        (float("nan"), 1, ""),
        ("withheld", 1, "withheld"),
        (9999, None, "9999"),
        (10000, None, "10,000"),
        (3, 1, "3.0"),
        (41.26, 1, "41.3"),
        (-0.04, 1, "0.0"),
        (20.0, None, "20"),
    ],
)
def test_a_cell_is_shown_as_people_write_it(cell, decimals, text):
    assert cell_text(cell, decimals) == text


def test_a_fact_with_no_value_is_left_out_but_zero_is_a_value():
    assert Facts([("A", ""), ("B", None), ("C", 0), ("D", "x")]).filled_rows == [("C", 0), ("D", "x")]
