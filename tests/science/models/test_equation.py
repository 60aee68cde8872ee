import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.model import Polynomial, equation
from epiage_desktop.science.models.equation import parse_equation

SITES = ("CpG1", "CpG5", "CpG7", "CpG10")


def test_an_equation_pasted_from_a_paper_has_only_the_sites_that_it_names():
    model = parse_equation("Age = −30 + 0,9 × CpG7 + 0.004*CpG5²", SITES)
    assert model == Polynomial(("CpG5", "CpG7"), -30, (0, 0.9), (0.004, 0))


@pytest.mark.parametrize(
    "text",
    [
        "age = 3 - 0.5*CpG1",
        "3-.5 cpg1",
        "-0,5 x CpG1 + 3",
        "3 + (-0.5)·CpG1",
        "3 + -5e-1 CpG1",
        "3 – CpG1 * 0.5",
        "3 - (0.5 × CpG1)",
        "Predicted age (years) = 3 - 0.5 [CpG1]",
        "3 - 0.5 CpG1 + 0 CpG5",
    ],
)
def test_each_way_of_writing_a_line(text):
    assert parse_equation(text, SITES) == Polynomial(("CpG1",), 3, (-0.5,), (0,))


@pytest.mark.parametrize("text", ["2 CpG1^2", "2*CpG1**2", "2 CpG1²", "2 (CpG1)^2", "2 (CpG1^2)", "CpG1^2 * 2"])
def test_each_way_of_writing_a_square(text):
    assert parse_equation(text, SITES) == Polynomial(("CpG1",), 0, (0,), (2,))


def test_a_site_is_not_read_as_one_whose_name_it_starts_with():
    assert parse_equation("CpG10 - CpG1", SITES) == Polynomial(("CpG1", "CpG10"), 0, (-1, 1), (0, 0))


def test_a_sites_name_may_hold_spaces_and_signs():
    assert parse_equation("2 Pos. #1 + 3 KLF-14", ("Pos. #1", "KLF-14")).linear == (2, 3)


def test_an_equation_that_the_app_prints_is_read_back():
    model = Polynomial(("CpG1", "CpG7"), -12.5, (0.25, -1.5), (0, 2e-5))
    assert equation(model) == "age = -12.5 + 0.25 × CpG1 - 1.5 × CpG7 + 2e-05 × CpG7^2"
    assert parse_equation(equation(model), SITES) == model


def test_the_largest_weight_is_taken():
    assert parse_equation("1e9 CpG1", SITES).linear == (1e9,)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3 4 CpG1", "has two numbers with no sign between them"),
        ("log(age) = CpG1", "must give the age itself"),
        ("age + 1 = CpG1", "must give the age itself"),
        ("y = age = CpG1", "must give the age itself"),
        ("1 + 2*CpG2", "cannot be read from '+2*cpg2' on. The sites are CpG1, CpG5, CpG7, CpG10"),
        ("CpG1*CpG5", "cannot be read"),
        ("CpG1^3", "cannot be read"),
        ("(CpG1^2)^2", "cannot be read"),
        ("2*3 + CpG1", "cannot be read"),
        ("2*(CpG1 + CpG5)", "cannot be read"),
        ("CpG1 / 2", "cannot be read"),
        ("CpG1 +", "cannot be read"),
        ("CpG1 + 2 CpG1", "has CpG1 twice"),
        ("CpG1^2 + CpG1²", "has CpG1^2 twice"),
        ("1 + CpG1 + 2", "has a constant twice"),
        ("-1.1e9 CpG1", "has a number that is far too large"),
        ("1e999 CpG1 * 0", "has a number that is far too large"),
        ("5", "names no site"),
        ("5 + 0 CpG1", "names no site"),
        ("", "names no site"),
    ],
)
def test_what_is_not_a_sum_of_sites_and_squares_is_refused(text, cause):
    with pytest.raises(Refusal) as refusal:
        parse_equation(text, SITES)
    assert str(refusal.value).startswith(f"The equation {cause}")
