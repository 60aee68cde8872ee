import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.science.donors.reference import split_reference
from tests.science.lab import simulated

SITES = ("CpG1", "CpG5")
REFERENCE = simulated(30, 0, sites=SITES).samples


def ages_by_part(reference=REFERENCE, hold_out=5, seed=0):
    return {part: people.ages.tolist() for part, people in split_reference(reference, SITES, hold_out, seed).items()}


@pytest.mark.parametrize("hold_out", [2, 10])
def test_everyone_is_in_exactly_one_part(hold_out):
    parts = ages_by_part(hold_out=hold_out)
    assert len(parts["held-out"]) == hold_out
    assert sorted(parts["reference"] + parts["held-out"]) == sorted(sample.age for sample in REFERENCE)


def test_a_part_with_nobody_in_it_is_absent():
    assert list(ages_by_part(hold_out=0)) == ["reference"]
    assert ages_by_part((), hold_out=0) == {}


def test_the_seed_decides_the_split_and_the_files_order_does_not():
    assert ages_by_part(REFERENCE[::-1]) == ages_by_part() != ages_by_part(seed=1)


@pytest.mark.parametrize(("count", "hold_out"), [(30, -2), (30, 1), (30, 11), (0, 5)])
def test_too_few_or_too_many_held_out_are_refused(count, hold_out):
    with pytest.raises(Refusal, match=f"^{hold_out} of {count} reference people cannot be held out"):
        ages_by_part(REFERENCE[:count], hold_out)


def test_a_negative_seed_is_refused_even_with_no_reference():
    with pytest.raises(Refusal, match="The seed must be 0 or more"):
        ages_by_part((), hold_out=0, seed=-1)
