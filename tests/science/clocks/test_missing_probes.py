import pytest
from msgspec.structs import replace

from epiage_desktop.science.clocks.missing_probes import fill_reach
from tests.science.clocks.made_up import (
    CLOCK,
    EPIC_GAPS,
    EPIC_V2_GAPS,
    MEANS,
    OTHER_PROBES,
    PROBES,
    array,
    in_review,
    noted,
    outcome,
    result_of,
    withheld,
    words,
)


def test_a_tenth_of_the_probes_may_be_filled():
    result = result_of(array(missing=OTHER_PROBES[:10]))
    assert outcome(result) == in_review("filled")
    assert result.filled == 10


def test_more_than_a_tenth_missing_withholds_the_age():
    result = result_of(array(missing=OTHER_PROBES[:11]))
    assert outcome(result) == withheld("probes")
    assert words(result) == "11 of the clock's 100 probes (11.0%) are missing; the limit is 10%."


@pytest.mark.parametrize(("probe", "expected"), [(PROBES[-1], withheld("no means")), (PROBES[-2], in_review("filled"))])
def test_a_missing_probe_with_no_mean_withholds_the_age(probe, expected):
    clock = replace(CLOCK, means=dict.fromkeys(PROBES[:-1], 0.5))
    assert outcome(result_of(array(missing=[probe]), clock)) == expected


@pytest.mark.parametrize(("missing", "ending"), [(3, "."), (5, " and 2 more.")])
def test_three_probes_with_no_mean_are_named(missing, ending):
    result = result_of(array(missing=PROBES[:missing]), replace(CLOCK, means={}))
    assert words(result).endswith(f"with which to fill cg00000100, cg00000101, cg00000102{ending}")


@pytest.mark.parametrize(
    ("platform", "missing", "lacked_by"),
    [
        ("EPIC", EPIC_GAPS, "EPIC"),
        ("EPIC", EPIC_GAPS[:1], "EPIC"),
        ("EPICv2", EPIC_GAPS + EPIC_V2_GAPS, "EPICv2"),
        ("EPICv2", EPIC_GAPS, "EPIC"),
        ("EPIC", EPIC_GAPS + EPIC_V2_GAPS, "EPICv2"),
        ("", EPIC_GAPS, "EPIC"),
    ],
)
def test_filling_a_platforms_known_gaps_is_only_noted(platform, missing, lacked_by):
    result = result_of(array(missing=missing), platform=platform)
    assert outcome(result) == noted("known gaps")
    assert words(result).endswith(f"with reference means: those that {lacked_by} lacks.")


def test_one_fill_beyond_the_known_gaps_puts_the_age_in_review():
    result = result_of(array(missing=EPIC_GAPS + OTHER_PROBES[:1]), platform="EPIC")
    assert outcome(result) == in_review("filled")
    assert words(result).startswith(
        "Filled 3 of 100 probes (3.0%) with reference means, 1 beyond those that EPIC lacks."
    )


def test_another_platforms_gaps_are_no_excuse():
    assert outcome(result_of(array(missing=EPIC_GAPS), platform="450K")) == in_review("filled")


def test_a_table_of_unknown_platform_must_lack_all_of_a_platforms_gaps():
    assert outcome(result_of(array(missing=EPIC_GAPS[:1]))) == in_review("filled")


def test_the_doubt_says_how_far_the_fills_could_move_the_age():
    profile = MEANS + 0.25 * (MEANS * (1 - MEANS)) ** 0.5  # a scatter of 0.25
    result = result_of(array(profile=profile, missing=OTHER_PROBES[:9]))
    assert "by about 0.7 years either way" in words(result)  # 1.96 x 0.25 x sqrt(9 x 0.25) = 0.735


@pytest.mark.parametrize(
    ("changes", "reach"), [({}, 1.96), ({"adult_age": 20.0}, 21 * 1.96), ({"unit": "months"}, 1.96 / 12)]
)
def test_the_reach_of_fills_is_in_years_for_every_kind_of_clock(changes, reach):
    assert fill_reach(replace(CLOCK, **changes), PROBES[:4], age=40, scatter=1) == pytest.approx(reach)


def test_the_reach_of_fills_is_never_zero():
    assert fill_reach(CLOCK, PROBES[:4], age=40, scatter=0) == 0.1
