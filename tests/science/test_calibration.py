import numpy as np
import pytest
from msgspec.structs import replace
from sklearn.svm import SVR

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.combination import model_number
from epiage_desktop.domain.method.model import Blend, Polynomial, as_polynomial
from epiage_desktop.domain.method.validation import Settings
from epiage_desktop.domain.quality.sample import Scheme
from epiage_desktop.science.models.equation import parse_equation
from epiage_desktop.science.models.predict import predict
from epiage_desktop.science.models.quadratic import variance_inflation
from epiage_desktop.science.models.support_vectors import fit_radial
from epiage_desktop.science.results.estimate import estimate, estimates
from epiage_desktop.storage.method_file import method_bytes, parse_method
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.methods.validation import validate
from tests.science.lab import ELOVL2, assay_of, panel, sample_of, set_of, set_of_table, simulated

SITES = ("CpG1", "CpG5", "CpG7")


def validated(donors, reference=None, **settings):
    with Workspace.in_memory() as workspace:
        return validate(workspace, donors, reference, assay_of(donors.sites), Settings(**settings))


def inside(sample, found):
    return (found.lower or 0) <= sample.age <= (found.upper or 200)


@pytest.fixture(scope="module")
def reference():
    return simulated(500, 0, ages=(1, 90), sites=SITES, prefix="R", offset=0)


@pytest.fixture(scope="module")
def method(reference):
    return validated(simulated(100, 1, 3, 2, sites=SITES), reference, min_dna_ng=20).method


def test_calibration_beats_the_paper_with_an_honest_error_on_a_new_study(shared):
    people, reference = panel(shared, "studies").query("study == 'GSE40279'"), panel(shared, "reference")
    figures = []
    for seed in range(8):
        donors = people.sample(100, random_state=seed)
        rest = set_of_table(people.drop(donors.index), ELOVL2).samples
        validation = validated(set_of_table(donors, ELOVL2), set_of_table(reference, ELOVL2, "R"))
        pairs = [(s, e) for s, e in zip(rest, estimates(validation.method, rest), strict=True) if e.age is not None]
        theirs = predict(
            validation.assessment_of("published").method.model, [list(s.means.values()) for s in rest], ELOVL2
        )
        figures.append(
            (
                np.mean([abs(e.age - s.age) for s, e in pairs]),
                np.abs(theirs - [s.age for s in rest]).mean(),
                validation.method.mad,
                np.mean([inside(*pair) for pair in pairs]),
                len(pairs) / len(rest),
            )
        )
    real, published, quoted, coverage, aged = np.mean(figures, axis=0)
    assert real < 0.85 * published
    assert quoted == pytest.approx(real, rel=0.08)
    assert min(coverage + 0.02, aged) >= 0.95


@pytest.mark.parametrize("with_reference", [True, False])
def test_nothing_leaks_when_the_ages_are_shuffled(reference, with_reference):
    shares = []
    for seed in range(3):
        donors = simulated(60, seed, sites=SITES)
        ages = np.random.default_rng(seed).permutation([each.age for each in donors.samples])
        shuffled = set_of(SITES, [list(each.means.values()) for each in donors.samples], ages)
        methods = [each.method for each in validated(shuffled, reference if with_reference else None).assessments]
        shares.append([each.mad / np.abs(ages - np.median(ages)).mean() for each in methods])
        assert not any(each.informative for each in methods)
    assert np.mean(shares, axis=0).min() > 0.98


@pytest.mark.parametrize("scheme", [(1, 1), (2, 1), (3, 2)])
def test_each_scheme_has_its_own_interval(method, scheme):
    people = simulated(600, 5, *scheme, sites=SITES).samples
    found = estimates(method, people)
    assert {each.scheme for each in found if each.age is not None} == {Scheme(*scheme)}
    assert np.mean(list(map(inside, people, found))) > 0.9


def test_people_older_than_every_donor_get_an_open_end(method):
    people = simulated(300, 6, ages=(70, 90), sites=SITES).samples
    found = estimates(method, people)
    assert np.mean(list(map(inside, people, found))) > 0.9
    assert all(each.status != "ok" for each in found if each.age and each.age > method.oldest)


def test_a_sample_gets_the_same_result_alone_in_any_order_and_from_the_file(method):
    people = simulated(300, 7, sites=SITES).samples
    batch = estimates(method, people)
    assert batch == estimates(parse_method(method_bytes(method), "m.json"), people[::-1])[::-1]
    assert batch[:40] == tuple(estimate(method, each) for each in people[:40])


@pytest.mark.parametrize(
    ("values", "facts", "status", "code"),
    [
        ((48, 22, 61), {"dna_ng": 20}, "ok", "assumed-tissue"),
        ((48, 22, 61), {}, "review", "unknown-input"),
        ((48, 22, 61), {"dna_ng": 5}, "withheld", "low-input"),
        ((48, 22, 61), {"tissue": "saliva"}, "withheld", "other-tissue"),
        ((48, 22, 61), {"single_source": False}, "withheld", "mixture"),
        ((48, np.nan, 61), {}, "withheld", "missing-site"),
        ((0.48, 0.22, 0.61), {}, "withheld", "scale"),
        ((5, 95, 5), {}, "withheld", "far-profile"),
    ],
)
def test_knowing_when_not_to_answer(method, values, facts, status, code):
    found = estimate(method, sample_of("X", SITES, values, **facts), casework=True)
    assert (found.status, found.age is None) == (status, status == "withheld")
    assert code in [finding.code for finding in found.findings]


def test_a_reversed_profile_is_stopped():
    sites = ("CpG2", "CpG5", "CpG4", "CpG3")
    method = validated(simulated(60, 2, sites=sites)).method
    [person] = simulated(1, 3, ages=(40, 41), sites=sites).samples
    assert "reverse order" in str(estimate(method, sample_of("X", sites[::-1], person.means.values())).findings[0].text)


def test_a_hand_picked_model_claims_no_more_than_the_search(reference):
    donors = simulated(40, 3, sites=SITES)
    best = validated(donors, reference).ranking.models[0]
    for pick in (best, model_number(SITES, "SVMp:CpG5")):
        validation = validated(donors, reference, procedure="hand-picked", pick=pick)
        picked, nested = validation.method, validation.assessment_of("published").method
        assert picked.mad >= nested.mad
        assert picked.intervals[-1].half_width(40) >= nested.intervals[-1].half_width(40)


def test_an_entered_equation_is_validated_and_calibrated(reference):
    equation = parse_equation("Age = −30 + 0,9 × CpG7 + 0.004*CpG5²", SITES)
    assert equation == Polynomial(("CpG5", "CpG7"), -30, (0, 0.9), (0.004, 0))
    donors = simulated(60, 4, sites=SITES)
    validation = validated(donors, reference, procedure="equation", equation=equation)
    errors = [max(-30 + 0.9 * s.means["CpG7"] + 0.004 * s.means["CpG5"] ** 2, 0) - s.age for s in donors.samples]
    assert validation.method.mad == pytest.approx(np.abs(errors).mean())
    assert validation.assessment_of("calibrated equation").method.mad < 0.6 * validation.method.mad


def test_small_sets_are_refused_or_called_small_and_a_wrong_record_is_listed(reference):
    with pytest.raises(Refusal, match="at least 20"):
        validated(simulated(19, 0, sites=SITES), reference)
    donors = simulated(50, 8, ages=(20, 45), sites=SITES)
    mistyped = replace(donors, samples=(replace(donors.samples[0], age=92.0), *donors.samples[1:]))
    assessment = validated(mistyped, reference).assessment
    assert [str(caution).split(":")[0] for caution in assessment.cautions[-2:]] == [
        "The donor set is small",
        "The donor set is narrow",
    ]
    assert (assessment.outliers[0].donor, assessment.method.donors) == ("D0", 50)


def test_a_person_in_both_sets_is_kept_out_of_the_reference(reference):
    donors = simulated(30, 9, sites=SITES)
    validation = validated(
        donors, replace(reference, samples=(*reference.samples, replace(donors.samples[3], name="Z")))
    )
    assert [(each.donor, str(each.reason)) for each in validation.reference_left_out] == [
        ("Z", "The same person as donor D3.")
    ]


def test_above_nine_sites_the_ranking_is_left_out():
    random = np.random.default_rng(0)
    ages = random.uniform(20, 70, 80)
    validation = validated(
        set_of([f"S{at}" for at in range(12)], 20 + ages[:, None] / 2 + random.normal(0, 4, (80, 12)), ages)
    )
    assert (validation.ranking, validation.method.mad < 3) == (None, True)
    assert "left out" in str(validation.notes[-1])


def test_numpy_predicts_as_scikit_learn_does():
    random = np.random.default_rng(0)
    values = random.uniform(0, 100, (80, 3))
    ages = values.mean(axis=1) + random.normal(0, 3, 80)
    z, spread = (values - values.mean(axis=0)) / values.std(axis=0, ddof=1), ages.std(ddof=1)
    theirs = SVR(gamma=1 / 3).fit(z, (ages - ages.mean()) / spread).predict(z) * spread + ages.mean()
    assert predict(fit_radial(SITES, values, ages), values) == pytest.approx(theirs, abs=0.05)
    assert variance_inflation(values) == pytest.approx(np.linalg.inv(np.corrcoef(values.T)).diagonal())


def test_a_blend_of_equations_is_one_equation():
    blend = Blend(("a", "b"), (Polynomial(("b",), 1, (2,), (3,)),), (0.5,), 4, (9, 1))
    assert as_polynomial(blend) == Polynomial(("a", "b"), 7, (0, 4), (0, 1.5))  # 4 + (1 + 2(b+1) + 3(b+1)^2) / 2
