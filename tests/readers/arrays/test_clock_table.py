import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.readers.arrays.clock_table import clock_file, read_clock_file, read_clock_table
from tests.readers.sheets import as_bytes, workbook

TABLE = "probe,coef,mean\n(Intercept),1.5,\ncg00000001,-2,0.25\n"


def clock_of(content, name="Clock", adult_age=20, **options):
    return read_clock_table(as_bytes(content), "f", name=name, adult_age=adult_age, **options)


def test_a_table_gives_its_intercept_weights_and_means_but_no_unused_probe():
    clock = clock_of(f"SIMULATED clock\n{TABLE}CG00000002,0,0.5\nFrom table 2\n")
    assert (clock.intercept, clock.weights, clock.means) == (1.5, {"cg00000001": -2}, {"cg00000001": 0.25})
    assert clock.simulated


def test_an_intercept_may_be_entered():
    assert clock_of("cg00000001,2\n", intercept=0.0).intercept == 0


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("gene,coef\nTP53,1\n", {}, "no probe"),
        ("probe,coef\ncg00000001,2\n", {}, "no row is named Intercept"),
        ("probe,gene\ncg00000001,TP53\n", {}, "no column holds coefficients"),
        ("probe,one,two\nIntercept,1,1\ncg00000001,2,3\n", {}, "name the column"),
        (TABLE, {"intercept": 2.0}, "intercept is 1.5, but 2 was entered"),
        (TABLE + "cg00000001,1,0.5\n", {}, "listed twice"),
        (TABLE + "sex,1,0.5\n", {}, "neither a probe name nor the intercept"),
        (TABLE + "cg00000002,1,5,0.5\n", {}, "more cells than the header"),
        (TABLE + "cg00000002,,0.5\n", {}, 'the coefficient "" is not a number'),
        (TABLE + "cg00000002,inf,0.5\n", {}, 'the coefficient "inf" is not a number'),
        (TABLE.replace("1.5", ""), {"column": "coef"}, 'the coefficient "" is not a number'),
        (TABLE + "cg00000002,1,1.01\n", {}, "cell C4: a reference mean must be a beta"),
        (TABLE + "cg00000002,1e9,0.5\n", {}, "too large"),
        (TABLE.replace("-2", "0"), {}, "every coefficient is zero"),
        (TABLE, {"name": " "}, "needs a name"),
        (TABLE, {"adult_age": 0}, "adult age"),
    ],
)
def test_a_table_that_could_give_a_wrong_clock_is_refused(content, options, cause):
    with pytest.raises(Refusal, match=cause):
        clock_of(content, **options)


def test_of_several_sheets_of_probes_none_is_chosen_unless_the_others_are_hidden():
    sheets = {"One": [["Intercept", 1], ["cg00000001", 2]], "Two": [["Intercept", 1], ["cg00000001", 3]]}
    with pytest.raises(Refusal, match="several sheets list probes"):
        clock_of(workbook(**sheets))
    assert clock_of(workbook(hidden=["Two"], **sheets)).weights == {"cg00000001": 2}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "newer EpiAge"),
        ({"weights": {"CG00000001": 1}}, "not probe names in lower case"),
        ({"means": {"cg00000001": 25}}, "must be a beta"),
        ({"intercept": "x"}, "damaged"),
    ],
)
def test_a_clock_file_is_read_back_only_if_it_is_sound(change, cause):
    clock = clock_of(TABLE)
    assert read_clock_file(clock_file(clock), "f") == clock
    with pytest.raises(Refusal, match=cause):
        read_clock_file(clock_file(replace(clock, **change)), "f")
