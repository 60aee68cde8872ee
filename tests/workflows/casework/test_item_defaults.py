import pytest

from epiage_desktop.domain.casework.case import Item
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.workflows.casework.item_defaults import with_defaults

DESCRIBED = Item("A", tissue="saliva", dna_ng=0.0)


def test_only_an_item_without_its_own_values_gets_the_defaults():
    assert with_defaults([DESCRIBED, Item("B")], "blood", 20) == (DESCRIBED, Item("B", tissue="blood", dna_ng=20))


@pytest.mark.parametrize(("tissue", "dna_ng"), [("blood", None), ("", 20)])
def test_a_default_that_reaches_no_item_is_refused(tissue, dna_ng):
    with pytest.raises(Refusal, match="Every item has its own"):
        with_defaults([DESCRIBED], tissue, dna_ng)


@pytest.mark.parametrize(("tissue", "dna_ng"), [("saliva", 0.0), ("", None)])
def test_defaults_that_agree_with_the_items_or_are_empty_change_nothing(tissue, dna_ng):
    assert with_defaults([DESCRIBED], tissue, dna_ng) == (DESCRIBED,)


def test_with_no_items_the_defaults_are_not_what_is_refused():
    assert with_defaults([], "blood", 20) == ()
