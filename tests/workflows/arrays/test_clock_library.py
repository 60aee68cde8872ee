from functools import partial

import pandas as pd
import pytest
from msgspec.structs import replace

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Message, sentence
from epiage_desktop.readers.arrays.clock_table import clock_file
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays.clocks import (
    bundled_clocks,
    clock_named,
    clocks,
    import_clock,
    is_clock_file,
    load_clock,
    method_clock,
    remove_clock,
    with_clock,
)
from epiage_desktop.workflows.arrays.scoring import calibrate_clock, score_arrays
from epiage_desktop.workflows.methods.methods import save_draft

DEFAULT = bundled_clocks()[0]
OURS = replace(DEFAULT, name="ours", intercept=DEFAULT.intercept + 0.1, known_answer=None)


@pytest.fixture
def add(workspace, tmp_path):
    def import_file(clock):
        path = tmp_path / "clock.json"
        path.write_bytes(clock_file(clock))
        return import_clock(workspace, path, partial(load_clock, adult_age=None))

    return import_file


@pytest.fixture(scope="module")
def validation(example_betas, example_ages):
    """Of a method on our clock."""
    with Workspace.in_memory() as workspace:
        run = score_arrays(workspace, [example_betas], ages=example_ages, using=[OURS])
        return calibrate_clock(workspace, run, OURS.name)


def last_history_entry(workspace):
    what = workspace.history()[-1].what
    assert isinstance(what, Message)
    return sentence(what)


def test_each_clocks_known_answer_follows_from_the_published_table(shared):
    folder = shared / "data" / "arrays" / "clocks"
    facts = pd.read_csv(folder / "probe_facts.csv", index_col=0)
    weights = pd.read_csv(folder / "pipek2023_model_coefficients.csv", sep=";", index_col=0)
    weights["cut"] = weights.iloc[:, 3] * facts.on_epic_v1.reindex(weights.index, fill_value=1)
    scores = facts.mean_beta @ weights.loc[facts.index] + weights.iloc[0]
    in_our_order = scores.iloc[[1, 0, 2, 4, 3]]
    assert [clock.known_answer for clock in bundled_clocks()] == pytest.approx(list(21 * in_our_order + 20), abs=1e-5)


def test_a_clock_is_found_by_its_name_in_any_case():
    assert clock_named(bundled_clocks(), "Horvath-353").name == "horvath-353"


def test_an_unknown_name_is_refused_with_the_known_ones():
    with pytest.raises(Refusal, match=r'no clock "mine" here\. There are: filtered-h-272, '):
        clock_named(bundled_clocks(), "mine")


def test_an_imported_clock_follows_the_bundled_ones_and_is_in_the_history(workspace, add):
    add(OURS)
    assert clocks(workspace) == (*bundled_clocks(), OURS)
    assert last_history_entry(workspace) == "Imported the clock ours from clock.json"


def test_a_clock_that_is_here_under_another_name_is_refused(workspace, add):
    with pytest.raises(Refusal, match='here already, as "filtered-h-272"'):
        add(replace(DEFAULT, name="copy"))
    assert clocks(workspace) == bundled_clocks()


def test_another_clock_under_a_taken_name_is_refused(workspace, add):
    with pytest.raises(Refusal, match='already called "filtered-h-272"'):
        add(replace(OURS, name="Filtered-H-272"))
    assert clocks(workspace) == bundled_clocks()


def test_an_edited_clock_file_is_refused(add):
    with pytest.raises(Refusal, match="does not give its own known answer"):
        add(replace(OURS, known_answer=DEFAULT.known_answer))


def test_a_clock_given_for_one_run_is_scored_once():
    assert with_clock(bundled_clocks(), DEFAULT) == bundled_clocks()
    assert with_clock(bundled_clocks(), OURS) == (*bundled_clocks(), OURS)


def test_a_clock_given_for_one_run_cannot_take_anothers_name():
    with pytest.raises(Refusal, match="already called"):
        with_clock(bundled_clocks(), replace(OURS, name=DEFAULT.name))


def test_an_imported_clock_can_be_removed(workspace, add):
    remove_clock(workspace, add(OURS))
    assert clocks(workspace) == bundled_clocks()
    assert last_history_entry(workspace) == "Removed the clock ours"


def test_a_bundled_clock_cannot_be_removed(workspace):
    with pytest.raises(Refusal, match="Only an imported clock"):
        remove_clock(workspace, DEFAULT)


def test_a_clock_that_a_method_rests_on_stays(workspace, add, validation):
    add(OURS)
    save_draft(workspace, validation)
    with pytest.raises(Refusal, match="The method ours, blood rests on this clock"):
        remove_clock(workspace, OURS)
    assert OURS in clocks(workspace)


def test_a_method_on_another_clock_does_not_stop_a_removal(workspace, add, validation):
    save_draft(workspace, validation)
    remove_clock(workspace, add(replace(OURS, name="other")))
    assert clocks(workspace) == bundled_clocks()


def test_a_method_finds_its_clock(workspace, add, validation):
    add(OURS)
    assert method_clock(workspace, validation.method) == OURS


def test_a_method_whose_clock_is_not_here_is_refused(workspace, validation):
    with pytest.raises(Refusal, match="Import that clock into the workspace first"):
        method_clock(workspace, validation.method)


@pytest.mark.parametrize(
    "change",
    [
        {"intercept": OURS.intercept + 1e-9},
        {"adult_age": 21.0},
        {"weights": dict.fromkeys(OURS.weights, 0.1)},
        {"means": dict.fromkeys(OURS.means, 0.5)},
    ],
)
def test_a_method_refuses_another_clock_of_the_same_name(workspace, add, validation, change):
    add(replace(OURS, **change))
    with pytest.raises(Refusal, match="is not the one of that name"):
        method_clock(workspace, validation.method)


def test_a_clock_file_is_told_from_a_table_by_its_content(tmp_path):
    path = tmp_path / "clock.txt"
    path.write_bytes(clock_file(OURS))
    assert is_clock_file(path)
    path.write_text("probe,coefficient\nIntercept,1\ncg00000292,2\n", "utf-8")
    assert not is_clock_file(path)
