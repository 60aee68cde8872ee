import pytest

from epiage_desktop.figures.fonts import printable
from epiage_desktop.figures.style import label, new_figure


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Żółć 样本 עברית", "Żółć 样本 עברית"),
        ("\u1200", "[U+1200]"),
        ("a\u202eb", "a[U+202E]b"),
        ("a\u200cb", "a\u200cb"),
        ("a\tb\r\nc", "a b\nc"),
    ],
)
def test_only_what_cannot_be_drawn_is_spelt_out(typed, printed):
    assert printable(typed) == printed


def test_a_long_label_loses_its_middle_and_keeps_the_end_that_tells_it_apart():
    assert label("Bloodstain-number-17", width=10) == "Bloo…r-17"


def test_a_name_that_starts_with_an_underscore_stays_in_the_legend():
    axes = new_figure().add_subplot()
    axes.plot([0], [0], label=label("_S1", width=10))
    assert axes.get_legend_handles_labels()[1] == [" _S1"]


@pytest.mark.parametrize(("simulated", "title"), [(True, "SIMULATED"), (False, "")])
def test_a_figure_of_simulated_data_says_so(simulated, title):
    assert new_figure(simulated=simulated).get_suptitle() == title
