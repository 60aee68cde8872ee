import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.measurement.plate import Source
from epiage_desktop.domain.quality.control import Control
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.science.quality.repeats import drop_repeats
from tests.science.quality.wells import NO_RESULT, blank, plate, well, with_unused_position

VALUES = (45.13, 29.62, 69.91, 57.14, 29.43)
SAME_RUN = "new.csv holds the same run as old.csv, which is counted once."


def person(name, shift=0, decimals=2, flag="passed", **fields):
    return well(name, *((round(value + shift, decimals), flag) for value in VALUES), **fields)


def old(*wells, **fields):
    return plate(*wells, file="old.csv", **fields)


def new(*wells, **fields):
    return plate(*wells, file="new.csv", **fields)


def counted_once(*plates, stored=(), **limits):
    """The names in each plate that is kept, and the notes."""
    kept, notes = drop_repeats(plates, Limits(**limits), stored)
    return [[kept_well.name for kept_well in run.wells] for run in kept], [str(note) for note in notes]


def test_a_run_that_comes_twice_is_counted_once():
    assert counted_once(old(person("X")), new(person("X"))) == ([["X"]], [SAME_RUN])


def test_a_run_of_one_whole_number_is_known_by_its_id():
    assert counted_once(old(well("X", 40)), new(well("X", 40))) == ([["X"]], [SAME_RUN])


@pytest.mark.parametrize("worse", [person("X", decimals=1), person("X", flag="unknown")])
def test_the_copy_with_flags_and_more_decimals_is_kept(worse):
    [kept], _ = drop_repeats([old(worse), new(person("X"))], Limits())
    assert kept.source.name == "new.csv"


def test_a_replicate_that_differs_in_the_last_digit_is_no_copy():
    assert counted_once(old(person("X")), new(person("X", 0.01))) == ([["X"], ["X"]], [])


def test_a_copy_with_its_positions_reversed_is_found():
    assert counted_once(old(person("X")), new(well("X", *VALUES[::-1]))) == ([["X"]], [SAME_RUN])


def test_a_copy_with_fewer_sites_is_found_beside_a_certain_one():
    stored = [old(person("X"), person("Y", 5))]
    assert counted_once(new(person("X"), well("Y", 50.13, 34.62)), stored=stored) == ([], [SAME_RUN])


def whole_numbers(count, shift=0, start=0):
    return [well(f"D{number}", 10 + number + shift, 50 + number) for number in range(start, start + count)]


@pytest.mark.parametrize(("count", "left"), [(5, 6), (6, 1)])
def test_whole_numbers_are_copies_only_beyond_one_chance_in_a_million(count, left):
    [names], _ = counted_once(new(*whole_numbers(count), person("Z")), stored=[old(*whole_numbers(count))])
    assert len(names) == left


@pytest.mark.parametrize(("differing", "left"), [(2, 2), (3, 11)])
def test_whole_numbers_are_copies_only_where_four_in_five_shared_names_agree(differing, left):
    run = new(*whole_numbers(8), *whole_numbers(differing, shift=3, start=8))
    [names], _ = counted_once(run, stored=[old(*whole_numbers(8 + differing))])
    assert len(names) == left


def test_the_controls_stay_with_what_is_left_of_a_plate():
    shared = person("X"), well("100%", 96.11, 96.22, 96.33)
    kept, notes = counted_once(new(*shared, person("Y", 5)), stored=[old(*shared)])
    assert (kept, notes) == ([["100%", "Y"]], ["1 wells of new.csv are also in old.csv, and are counted once."])


def test_a_control_of_the_labs_own_list_stays_too():
    shared = person("X"), person("K562", 9)
    kept, _ = counted_once(new(*shared, person("Y", 5)), stored=[old(*shared)], controls=(Control("K562", "positive"),))
    assert kept == [["K562", "Y"]]


def test_a_well_that_may_be_a_blank_stays_too():
    shared = person("X"), person("Blank Meyer", 9)
    assert counted_once(new(*shared, person("Y", 5)), stored=[old(*shared)])[0] == [["Blank Meyer", "Y"]]


def test_a_donor_who_is_named_like_a_blank_is_counted_once():
    donor = person("Blank", age=40)
    assert counted_once(new(donor, person("Y", 5)), stored=[old(donor)])[0] == [["Y"]]


def test_standards_are_counted_once_though_named_like_controls():
    run = new(person("50%"), person("75%", 9), use="standards")
    assert counted_once(run, stored=[old(person("50%"), use="standards")])[0] == [["75%"]]


def test_a_blank_with_no_result_does_not_make_a_copy_new():
    assert counted_once(new(person("X"), blank()), stored=[old(person("X"))]) == ([], [SAME_RUN])


@pytest.mark.parametrize(("use", "kept"), [("donors", []), ("casework", [["Y"]])])
def test_a_copy_under_another_name_is_dropped_except_in_casework(use, kept):
    run = new(person("Y"), places=False, use=use)
    assert counted_once(run, stored=[old(person("X"), places=False)])[0] == kept


def test_another_name_needs_twice_the_evidence():
    run = new(well("Y", *VALUES[:4]), places=False, use="donors")
    assert counted_once(run, stored=[old(well("X", *VALUES[:4]), places=False)])[0] == [["Y"]]


def test_two_exports_that_name_a_well_differently_are_refused():
    with pytest.raises(Refusal, match="there this well is “X”, and here “Y”"):
        counted_once(old(person("X"), person("Y", 5)), new(person("Y"), person("X", 5)))


@pytest.mark.parametrize(("stored_flag", "flag"), [("passed", "check"), ("passed", "failed"), ("check", "failed")])
def test_a_copy_with_a_graver_flag_is_refused(stored_flag, flag):
    with pytest.raises(Refusal, match="there this well lacks the Check or Failed flag"):
        counted_once(new(person("X", flag=flag)), stored=[old(person("X", flag=stored_flag))])


def test_a_copy_with_a_milder_flag_is_dropped():
    assert counted_once(new(person("X")), stored=[old(person("X", flag="check"))]) == ([], [SAME_RUN])


def test_a_stored_copy_without_flags_is_pointed_out():
    _, notes = counted_once(new(person("X")), stored=[old(person("X", flag="unknown"))])
    assert notes == [SAME_RUN, "old.csv lacks the quality flags. To have them, withdraw it and import this file again."]


@pytest.mark.parametrize("name", ["NTC", "Extraction K"])
def test_a_failed_control_that_only_the_copy_has_is_refused(name):
    controls = (Control("Extraction K", "no-template"),)
    with pytest.raises(Refusal, match=f"only this file has the failed control “{name}”"):
        counted_once(new(person("X"), well(name, 3)), stored=[old(person("X"))], controls=controls)


def test_a_failed_control_that_both_copies_have_is_no_difference():
    wells = person("X"), well("NTC", 3)
    assert counted_once(new(*wells), stored=[old(*wells)]) == ([], [SAME_RUN])


def test_copies_that_give_two_ages_are_refused():
    with pytest.raises(Refusal, match=r"new\.csv, row 2: X has two ages: 40 in old\.csv, and 40\.06 here\."):
        counted_once(old(person("X", age=40)), new(person("X", age=40.06)))


def test_what_only_the_dropped_copy_says_is_carried_over():
    facts = {"tissue": "saliva", "dna_ng": 2, "single_source": False, "unconverted": 9}
    copy = new(person("X", age=40.05, **facts), simulated=True)
    [kept], _ = drop_repeats([old(person("X", age=40)), copy], Limits())
    assert (kept.source.name, kept.wells, kept.simulated) == ("old.csv", (person("X", age=40, **facts),), True)


@pytest.mark.parametrize("row", [person("X"), well("X", 40, run="1")])
def test_a_row_pasted_twice_is_counted_once(row):
    note = "old.csv: row 3 repeats an earlier row exactly, and is counted once."
    assert counted_once(old(row, row, places=False)) == ([["X"]], [note])


def test_unlabelled_replicates_with_few_digits_may_be_equal():
    assert counted_once(old(well("X", 40), well("X", 40), places=False)) == ([["X", "X"]], [])


def test_a_row_pasted_twice_is_known_by_its_place_and_an_empty_row_is_left():
    rows = well("X", 40), well("X", 40, row=3), well("Y", NO_RESULT, place="A2"), well("Y", NO_RESULT, place="A2")
    assert counted_once(replace(old(), wells=rows))[0] == [["X", "Y", "Y"]]


@pytest.mark.parametrize("addition", [well("100%", 96), well("Y", NO_RESULT)], ids=["control", "sample"])
def test_a_new_control_with_a_result_or_a_new_sample_without_one_is_kept(addition):
    assert counted_once(new(person("X"), addition), stored=[old(person("X"))])[0] == [[addition.name]]


def test_controls_that_read_the_same_do_not_make_two_plates_one_run():
    control = person("50%")
    assert counted_once(new(control, blank()), stored=[old(control, person("X", 5))]) == ([["50%", "NTC"]], [])


def test_in_casework_the_same_values_in_another_well_are_another_sample():
    assert counted_once(new(blank(), person("Y")), stored=[old(person("X"))])[0] == [["NTC", "Y"]]


def test_a_copy_with_more_sites_is_found_beside_a_certain_one():
    stored = [old(person("X"), well("Y", 50.13, 34.62))]
    assert counted_once(new(person("X"), person("Y", 5)), stored=stored) == ([], [SAME_RUN])


def test_a_rerun_of_a_well_that_had_no_result_is_no_copy():
    stored = [old(person("X"), person("Z", 9), person("V", 12), person("W", 15), well("Y", NO_RESULT))]
    run = new(person("X"), person("Z", 9), person("V", 12), person("W", 15), person("Y", 5))
    assert counted_once(run, stored=stored)[0] == [["Y"]]


def test_a_copy_rounded_to_two_decimals_is_found():
    exact = well("X", *(value + 0.003 for value in VALUES))
    assert counted_once(new(person("X"), person("Y", 5)), stored=[old(exact)])[0] == [["Y"]]


def test_a_flag_without_a_value_or_a_site_is_no_difference_between_copies():
    copy = with_unused_position(well("X", *VALUES, NO_RESULT), 40, "check")
    assert counted_once(new(copy), stored=[old(person("X"))]) == ([], [SAME_RUN])


def test_two_copies_without_flags_need_no_advice():
    unflagged = person("X", flag="unknown")
    assert counted_once(new(unflagged), stored=[old(unflagged)]) == ([], [SAME_RUN])


def test_a_note_names_the_sheet_of_a_workbook():
    copy = replace(new(person("X")), source=Source("new.xlsx", "1" * 64, "Results"))
    _, [note] = counted_once(copy, stored=[old(person("X"))])
    assert note.startswith("new.xlsx (sheet Results) holds the same run")


@pytest.mark.parametrize("control", ["QC", "Positive control"])
def test_a_control_that_a_second_export_calls_a_sample_is_refused(control):
    first = old(person("X"), person(control, 9))
    second = new(person("X"), person("Y", 9))
    with pytest.raises(Refusal, match=f"there this well is “{control}”, and here “Y”"):
        counted_once(second, stored=[first], controls=(Control("QC", "positive"),))


def test_a_sample_with_another_place_or_other_values_than_a_control_is_new():
    first = old(person("X"), person("Positive control", 9))
    second = new(person("X"), person("Y", 5), person("Z", 9))
    assert counted_once(second, stored=[first])[0] == [["Y", "Z"]]
