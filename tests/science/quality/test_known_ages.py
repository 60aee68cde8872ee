import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Person
from epiage_desktop.domain.measurement.donor import Donor, DonorSheet
from epiage_desktop.domain.measurement.plate import Source
from epiage_desktop.science.quality.known_ages import ages_by_name, with_age_sheets, with_ageless_withheld
from tests.science.quality.wells import assembled, findings_of, first_sample, plate, sentences_of, well


def sheet(*donors, file="ages.csv", **fields):
    return DonorSheet(Source(file, "1" * 64), donors, **fields)


def test_two_ages_in_the_wells_withhold_the_sample():
    sample = first_sample(plate(well("X", age=40), well("X"), well("X", age=40.06)))
    assert findings_of(sample) == [("withheld", "two ages")]
    assert sentences_of(sample) == ["run.csv, row 4: “X” has two ages: 40.06 here, and 40 in run.csv, row 2."]
    assert sample.findings[0].text.arguments["text"].arguments["name"] == Person("X")


def test_an_age_and_its_rounding_are_one_age():
    sample = first_sample(plate(well("X", age=40), well("X", age=40.05)))
    assert (sample.findings, sample.age) == ((), 40)


def test_a_well_that_contradicts_the_age_sheet_is_withheld():
    sample = first_sample(plate(well("X", age=41)), ages={"X": 40})
    assert sentences_of(sample) == ["run.csv, row 2: “X” has two ages: 41 here, and 40 in the age sheet."]


@pytest.mark.parametrize("join", [True, False])
def test_the_command_line_refuses_two_ages(join):
    with pytest.raises(Refusal, match=r"run\.csv, row 2: “X” has two ages: 41 here, and 40 in the age sheet\."):
        first_sample(plate(well("X", age=41)), ages={"X": 40}, join=join)


def test_two_sheets_that_disagree_are_refused():
    with pytest.raises(Refusal, match=r"more\.csv, row 7: “X” has two ages: 40\.06 here, and 40 in ages\.csv\."):
        ages_by_name([sheet(Donor("X", 40)), sheet(Donor("X", 40.06, row=7), file="more.csv")])


def test_the_first_age_that_the_sheets_give_counts():
    sheets = [sheet(Donor("X", None), Donor("Y", None)), sheet(Donor("X", 40)), sheet(Donor("X", 40.05))]
    assert ages_by_name(sheets) == {"X": 40}


def test_a_sheet_gives_a_tissue_where_the_wells_name_none():
    people = assembled(plate(well("X"), well("Y", tissue="blood")))
    joined = with_age_sheets(people, [sheet(Donor("X", 40, tissue="saliva"), Donor("Y", 50, tissue="saliva"))])
    assert [sample.tissue for sample in joined.samples] == ["saliva", "blood"]


def test_a_sheet_is_a_source_and_may_mark_the_set_as_simulated():
    joined = with_age_sheets(assembled(plate(well("X"))), [sheet(Donor("X", 40), simulated=True)])
    assert ([source.name for source in joined.sources], joined.simulated) == (["run.csv", "ages.csv"], True)


def test_names_without_measurements_are_noted_in_a_list_that_can_be_dropped():
    [note] = with_age_sheets(assembled(plate(well("X"))), [sheet(Donor("X", 4), Donor("Y", 5), Donor("Z", 6))]).notes
    assert (note.code, str(note)) == ("note.with-names", "2 names with an age but no measurements: “Y” and “Z”.")


def test_a_donor_without_an_age_is_withheld():
    people = with_ageless_withheld(assembled(plate(well("X"), well("Y"), well("Z", age=0)), ages={"Y": 40}))
    assert [findings_of(sample) for sample in people.samples] == [[("withheld", "no age")], [], []]


def test_a_sheet_that_lacks_a_sample_leaves_the_set_simulated_and_without_a_note():
    joined = with_age_sheets(assembled(plate(well("X"), well("Y"), simulated=True)), [sheet(Donor("X", 40))])
    assert (len(joined.samples), joined.simulated, joined.notes) == (2, True, ())
