from typing import ClassVar

import msgspec
from msgspec import UNSET, UnsetType

from epiage_desktop.domain.common.messages import message
from epiage_desktop.domain.common.record import Record, format_needed
from epiage_desktop.domain.quality.finding import Finding


class Grown(Record, frozen=True):
    ADDED: ClassVar = {"lot": 3}

    name: str
    lot: str | UnsetType = UNSET


def test_an_unset_field_is_not_encoded_and_needs_no_newer_format():
    assert msgspec.json.encode(Grown("a")) == b'{"name":"a"}'
    assert format_needed(Grown("a")) == 1


def test_a_field_needs_its_format_once_it_is_set_even_to_nothing():
    assert format_needed(Grown("a", lot="")) == 3


def test_a_new_type_needs_its_format_at_any_depth():
    assert format_needed({"report": (1.5, (Finding("ok", "note", "A sentence."),))}) == 1
    assert format_needed({"report": (1.5, (Finding("ok", "note", message("estimate.mixture")),))}) == 2
