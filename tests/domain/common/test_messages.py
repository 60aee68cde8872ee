import msgspec
import numpy as np
import pytest

from epiage_desktop.domain.common.messages import (
    Message,
    Person,
    Text,
    first_few,
    in_sentences,
    joined,
    listing,
    message,
    quoted,
    sentence,
)
from epiage_desktop.domain.quality.finding import Finding


def stored(text):
    return msgspec.json.decode(msgspec.json.encode(text), type=Text)


def test_a_message_is_stored_as_its_code_and_arguments():
    text = message("estimate.low-input", ng=np.float64(0.5), least=10)
    assert msgspec.to_builtins(text) == {
        "type": "message",
        "code": "estimate.low-input",
        "arguments": {"ng": 0.5, "least": 10},
    }
    assert sentence(stored(text)) == "The DNA input of 0.5 ng is below the 10 ng that the method was validated for."


def test_a_stored_sentence_shows_as_it_is():
    assert sentence(stored("Any {words} at 100%")) == "Any {words} at 100%"


def test_braces_in_a_name_stay_text():
    assert sentence(listing([quoted("{0.__class__}"), "{last}"])) == "“{0.__class__}” and {last}"


def test_a_number_that_json_cannot_hold_still_gives_a_sentence():
    assert "distance nan" in sentence(stored(message("estimate.far-profile", distance=float("inf"), limit=6.0)))


def test_a_code_from_a_later_release_shows_its_arguments():
    assert sentence(Message("later.code", {"who": Person("X"), "count": 2})) == "later.code who=X count=2"


@pytest.mark.parametrize(
    ("names", "expected"),
    [("", ""), ("A", "A"), ("ABA", "A and B"), ("ABC", "A, B and C"), ("ABCDE", "A, B and 3 more")],
)
def test_a_listing_names_each_once_and_counts_the_rest(names, expected):
    assert sentence(stored(listing(names, most=3))) == expected


def test_a_list_that_is_cut_short_does_not_store_the_rest():
    names = [Person(name) for name in ("Ann", "Bob", "Cem", "Dee")]
    assert b"Dee" not in msgspec.json.encode((listing(names, most=3), first_few(names, most=3)))
    assert sentence(first_few(names, most=2)) == '"Ann", "Bob" and others'


def test_joining_skips_what_is_empty():
    assert sentence(joined(["One.", "", message("estimate.unknown-input")])) == "One. The DNA input is not known."


def test_equal_messages_count_once():
    assert len({quoted("X"), stored(quoted("X")), quoted("Y")}) == 2


def test_files_for_other_programs_get_sentences():
    content = {"findings": (Finding("review", "code", message("estimate.unknown-input")),), "mad": 3.5}
    assert in_sentences(content) == {
        "findings": (Finding("review", "code", "The DNA input is not known."),),
        "mad": 3.5,
    }
