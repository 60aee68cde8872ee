"""Format 1's fields are pinned. A record may only grow in ways that leave its stored bytes, and so its hash, alone."""

import json
from pathlib import Path
from typing import ClassVar, Literal

import pytest
from msgspec import UNSET, UnsetType, inspect

from epiage_desktop.domain.common.record import FORMAT, Record
from epiage_desktop.storage.bundle_file import Bundle
from tests.formats.stored_types import stored_types

PINNED = json.loads((Path(__file__).parent / "format 1" / "fields.json").read_bytes())


class Comparison:
    """Compares a type with its pinned form by structure, since classes may be renamed."""

    def __init__(self, pinned_records):
        self.pinned_records = pinned_records
        self.compared = set()
        self.faults = []

    def compare(self, pinned, current, place):
        pinned_choices = [pinned] if isinstance(pinned, str) else pinned.get("one of", [pinned])
        choices = list(getattr(current, "types", [current]))
        for pinned_choice in pinned_choices:
            match = next((choice for choice in choices if self.has_shape(pinned_choice, choice)), None)
            if match is None:
                self.faults.append(f"{place} changed its type")
                return
            choices.remove(match)
            self.compare_inside(pinned_choice, match, place)
        for choice in choices:
            if not (isinstance(choice, inspect.StructType) and choice.tag and 1 < choice.cls.SINCE <= FORMAT):
                self.faults.append(f"{place} takes a new type that has no tag or no SINCE")

    def has_shape(self, pinned, current):
        match pinned:
            case {"record": name}:
                return isinstance(current, inspect.StructType) and current.tag == self.pinned_records[name]["tag"]
            case {"list of": _}:
                return isinstance(current, inspect.VarTupleType)
            case {"tuple": parts}:
                return isinstance(current, inspect.TupleType) and len(current.item_types) == len(parts)
            case {"dict of": _}:
                return isinstance(current, inspect.DictType)
            case {"words": words}:
                return isinstance(current, inspect.LiteralType) and sorted(current.values) == words
        return type(current).__name__.lower() == f"{pinned}type"

    def compare_inside(self, pinned, current, place):
        match pinned:
            case {"record": name}:
                self.compare_record(name, current)
            case {"list of": item}:
                self.compare(item, current.item_type, place)
            case {"dict of": value}:
                self.compare(value, current.value_type, place)
            case {"tuple": parts}:
                for part, current_part in zip(parts, current.item_types, strict=True):
                    self.compare(part, current_part, place)

    def compare_record(self, name, current):
        if name in self.compared:
            return
        self.compared.add(name)
        pinned_fields = self.pinned_records[name]["fields"]
        old_fields, new_fields = current.fields[: len(pinned_fields)], current.fields[len(pinned_fields) :]
        if [field.encode_name for field in old_fields] != list(pinned_fields):
            self.faults.append(f"{name} has lost, renamed or moved a field")
            return
        if current.cls.__struct_config__.omit_defaults or current.array_like:
            self.faults.append(f"{name} is encoded in another way")
        for field in old_fields:
            self.compare(pinned_fields[field.encode_name], field.type, f"{name}.{field.name}")
        for field in new_fields:
            if not self.defaults_to_unset(current.cls, field.name):
                self.faults.append(f"{name}.{field.name} is new, and does not default to UNSET")
            if not 1 < current.cls.ADDED.get(field.name, 1) <= FORMAT:
                self.faults.append(f"{name}.{field.name} is new, and is not in ADDED")

    def defaults_to_unset(self, record_type, field_name):
        defaults = dict(zip(record_type.__struct_fields__[::-1], record_type.__struct_defaults__[::-1], strict=False))
        return defaults.get(field_name) is UNSET


def test_every_stored_record_still_has_the_fields_of_format_1():
    comparison = Comparison(PINNED["records"])
    types = stored_types()
    for kind, name in PINNED["kinds"].items():
        comparison.compare_record(name, inspect.type_info(types[kind]))
    comparison.compare_record("Bundle", inspect.type_info(Bundle))
    assert comparison.faults == []
    assert comparison.compared == set(PINNED["records"])


class Untagged(Record, frozen=True):
    pass


class WithDefault(Record, frozen=True):
    ADDED: ClassVar = {"lot": 2}
    name: Literal["a"]
    lot: str = ""


class Undeclared(Record, frozen=True):
    name: Literal["a"]
    lot: str | UnsetType = UNSET


class Renamed(Record, frozen=True):
    title: Literal["a"]


class NewWord(Record, frozen=True):
    name: Literal["a", "b"]


class NewType(Record, frozen=True):
    name: Literal["a"] | Untagged


class Shortened(Record, frozen=True, omit_defaults=True):
    name: Literal["a"] = "a"


@pytest.mark.parametrize(
    ("changed", "fault"),
    [
        (WithDefault, "Old.lot is new, and does not default to UNSET"),
        (Undeclared, "Old.lot is new, and is not in ADDED"),
        (Renamed, "Old has lost, renamed or moved a field"),
        (NewWord, "Old.name changed its type"),
        (NewType, "Old.name takes a new type that has no tag or no SINCE"),
        (Shortened, "Old is encoded in another way"),
    ],
)
def test_the_comparison_names_each_unsafe_change(changed, fault):
    comparison = Comparison({"Old": {"tag": None, "fields": {"name": {"words": ["a"]}}}})
    comparison.compare_record("Old", inspect.type_info(changed))
    assert comparison.faults == [fault]
