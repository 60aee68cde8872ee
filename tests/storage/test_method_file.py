import json
from typing import ClassVar

import pytest
from msgspec import UNSET, UnsetType
from msgspec.structs import asdict

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.hashes import method_hash
from epiage_desktop.domain.method.method import Method
from epiage_desktop.storage import method_file
from epiage_desktop.storage.method_file import method_bytes, parse_method
from tests.science.results.by_hand import METHOD


class GrownMethod(Method, frozen=True, kw_only=True):
    """A method as a later release may define it."""

    ADDED: ClassVar = {"kit": 2}

    kit: str | UnsetType = UNSET


def edited(**changes):
    return json.dumps(json.loads(method_bytes(METHOD)) | changes).encode()


def test_a_new_unset_field_changes_neither_id_nor_file():
    grown = GrownMethod(**asdict(METHOD))
    assert method_hash(grown) == method_hash(METHOD)
    assert method_bytes(grown) == method_bytes(METHOD)
    assert json.loads(method_bytes(grown))["format"] == 1


def test_a_new_field_that_is_set_raises_the_files_format_and_is_read_back(monkeypatch):
    monkeypatch.setattr(method_file, "Method", GrownMethod)
    grown = GrownMethod(**asdict(METHOD), kit="A kit")
    assert json.loads(method_bytes(grown))["format"] == 2
    assert parse_method(method_bytes(grown), "m.json") == grown


def test_other_spacing_and_a_byte_order_mark_change_nothing():
    assert parse_method(b"\xef\xbb\xbf" + edited(), "m.json") == METHOD


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (edited(format=3, unknown=1), "a newer EpiAge wrote this method"),
        (edited(format=0), "its checksum differs"),
        (edited(oldest=90), "its checksum differs"),
        (edited(oldest=1), "the method is damaged"),
        (edited()[:200], "damaged or cut off"),
        (b'{"mad": 3}', "not a method file. A validation writes one"),
        (b"[]", "not a method file. A validation writes one"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_as_it_was_written_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        parse_method(data, "m.json")
