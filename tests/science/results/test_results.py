from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Details, Item
from epiage_desktop.domain.casework.case_file import Basis
from epiage_desktop.domain.quality.decision import Decision, WellId
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.domain.quality.sample import SampleSet
from epiage_desktop.science.platforms.seam import Measured
from epiage_desktop.science.results.results import results_of
from tests.science.results.by_hand import METHOD, SITES, sample, verdicts

WELL = WellId("run", "well")
ITEM = Item("X", tissue="blood", dna_ng=10.0, single_source=True, wells=(WELL,))


def result_of(measured_sample, item=ITEM, **basis_fields):
    details = Details("K1", "method", (item,)) if item else Details("", "method")
    basis = Basis(details=details, method=METHOD, limits=Limits(), sentence="", strict=True, **basis_fields)
    measured = Measured(SampleSet(SITES, (measured_sample,), ()), {"X": WELL})
    [result] = results_of(basis, measured).results
    return result


def test_an_item_whose_file_names_another_tissue_is_withheld():
    assert verdicts(result_of(sample(tissue="saliva")).estimate) == [("withheld", "item tissue")]


def test_an_item_takes_its_tissue_from_the_analyst_where_the_file_has_none():
    result = result_of(sample(tissue=""), replace(ITEM, tissue="saliva"))
    assert verdicts(result.estimate) == [("withheld", "other-tissue")]


def test_two_spellings_of_one_tissue_do_not_conflict():
    assert verdicts(result_of(sample(tissue="Whole blood")).estimate) == []


def test_a_mixture_in_the_file_or_the_item_withholds():
    assert verdicts(result_of(sample(single_source=False)).estimate) == [("withheld", "mixture")]
    in_item = result_of(sample(single_source=True), replace(ITEM, single_source=False))
    assert verdicts(in_item.estimate) == [("withheld", "mixture")]


def test_an_unknown_source_is_noted():
    assert verdicts(result_of(sample(), replace(ITEM, single_source=None)).estimate) == [("ok", "unknown-source")]


def test_the_lower_dna_input_of_file_and_item_holds():
    assert verdicts(result_of(sample(dna_ng=2.0)).estimate) == [("withheld", "low-input")]
    assert verdicts(result_of(sample(), replace(ITEM, dna_ng=2.0)).estimate) == [("withheld", "low-input")]


def test_outside_a_case_the_file_comes_before_the_analysts_defaults():
    assert result_of(sample(), item=None, tissue="saliva", dna_ng=2.0).estimate.status == "ok"
    result = result_of(sample(tissue="", dna_ng=None), item=None, tissue="saliva", dna_ng=2.0)
    assert verdicts(result.estimate) == [("withheld", "other-tissue"), ("withheld", "low-input")]


def test_wells_that_were_taken_out_put_the_item_in_review():
    result = result_of(sample(), taken_out={"X": ("aaaaaaaa1111", "bbbbbbbb2222")})
    assert verdicts(result.estimate) == [("review", "taken out aaaaaaaa and bbbbbbbb")]


def test_an_acceptance_lapses_when_the_sample_or_its_facts_change():
    old = sample((61, 50, 80))
    evidence = result_of(old).evidence
    accepted = (Decision(action="accept", wells=(WELL,), reason="Seen", code="beyond-ages", evidence=evidence),)
    assert result_of(old, decisions=accepted).estimate.status == "ok"
    assert result_of(sample((62, 50, 80)), decisions=accepted).estimate.status == "review"
    assert result_of(old, replace(ITEM, single_source=None), decisions=accepted).estimate.status == "review"
