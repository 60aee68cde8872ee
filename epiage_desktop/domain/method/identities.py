"""Taking donors' names out of records: for good when one withdraws, and from a report that is frozen."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from epiage_desktop.domain.common.messages import Person, Text, message
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.common.rewriting import Rewriter
from epiage_desktop.domain.measurement.plate import Well
from epiage_desktop.domain.method.validation import Validation

WELL_LABEL = re.compile(r"_[A-Za-z]\d\d?$")  # as in Name_A1
QUOTATION = r"(?<=“)[^”]*(?=”)"
RUN_LABEL = re.compile(r" \(run [0-9a-f]{8}\)$")  # which tells apart samples of one name
LONGEST_AMBIGUOUS_NAME = 3  # characters
NAMES_IN_FORMAT_1_NOTE = re.compile(r': [“"].*')  # such a note ends in its list of names


class Renamer(Rewriter):
    """Swaps people's names: in the fields that hold one, and wherever a user's own words mention one."""

    def __init__(self, new_names: Mapping[str, str]) -> None:
        self._new_names = {folded(name): new_name for name, new_name in new_names.items()}
        mention = _pattern_of_mentions(new_names)
        self._mention = re.compile(mention, re.IGNORECASE)
        self._quotation_or_mention = re.compile(f"{QUOTATION}|{mention}", re.IGNORECASE)

    def new_name(self, name: str) -> str | None:
        """None for someone else's name. A name with a well's or a run's label is still its donor's."""
        for spelling in (name, WELL_LABEL.sub("", name), RUN_LABEL.sub("", name)):
            if new_name := self._new_names.get(folded(spelling)):
                return new_name
        return None

    def rewrite_name(self, name: str) -> str:
        return self.new_name(name) or name

    def rewrite_text(self, text: str) -> str:
        return self._quotation_or_mention.sub(self._rewrite_match, text)

    def _rewrite_match(self, match: re.Match[str]) -> str:
        """A quotation that is no name may still mention one."""
        return self.new_name(match[0]) or self._mention.sub(lambda mention: self.rewrite_name(mention[0]), match[0])

    def rewrite_record(self, record: Record) -> Record:
        # A well's own name can hold its donor's in any pattern, and its note can say anything of them.
        if isinstance(record, Well) and self.new_name(record.sample):
            return replace(record, name=record.sample, note="")
        return record


def _pattern_of_mentions(names: Iterable[str]) -> str:
    """For text with no typed names in it: what a user typed, and the sentences that format 1 stored.

    There a name such as "12" could be any number, so it counts only in quotation marks or after the word "donor".
    """
    spellings = {spelling for name in names for spelling in _spellings_of(name)}
    longest_first = sorted(spellings, key=len, reverse=True)
    any_name = "|".join(re.escape(name) for name in longest_first)
    clear_name = "|".join(re.escape(name) for name in longest_first if not _is_ambiguous(name))
    word_starts = r"(?<![^\W_])"
    word_ends = r"(?![^\W_]|-(?-i:[^\Wa-z]))"  # D100-2 and Anna-Lena are other people; Anna-rerun is not
    mentions = [rf"(?<=donor )(?:{any_name}){word_ends}", rf"""(?<=["'‘„])(?:{any_name})(?=["'’“])"""]
    if clear_name:
        mentions.append(f"{word_starts}(?:{clear_name}){word_ends}")
    return "|".join(mentions)


def _spellings_of(name: str) -> set[str]:
    """Keyboards differ in whether an accent is a character of its own, and ß in capitals is SS."""
    return {unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name), name.upper(), name}


def _is_ambiguous(name: str) -> bool:
    return len(name) <= LONGEST_AMBIGUOUS_NAME or name.replace(".", "").isdigit()


def without_names(validation: Validation) -> Validation:
    """Donors become "Donor 1" and so on. A note that lists names loses its list."""
    validation = replace(validation, notes=tuple(_without_list_of_names(note) for note in validation.notes))
    labels = {name: f"Donor {number}" for number, name in enumerate(_people_in(validation), 1)}
    return Renamer(labels).rewrite(validation)


def _without_list_of_names(note: Text) -> Text:
    if isinstance(note, str):
        return NAMES_IN_FORMAT_1_NOTE.sub(".", note)
    if note.code == "note.with-names":
        return message("note.without-names", note=note.arguments["note"])
    return note


def _people_in(validation: Validation) -> list[str]:
    """Each name once, the donors first. A control is nobody."""
    assessment = validation.assessment
    left_out = (*assessment.left_out, *validation.reference_left_out)
    wells = validation.quality.wells if validation.quality else ()
    controls = {person.donor for person in left_out if person.is_control}
    for use in wells:
        if use.is_control:
            controls |= {use.sample, use.well.sample, use.well.name}
    names = [donor.donor for donor in assessment.held_out]
    names += [person.donor for person in left_out]
    names += [use.well.sample for use in wells if use.well.sample]  # which differs where two runs were kept apart
    names += people_in_messages(validation)
    return [name for name in dict.fromkeys(names) if name not in controls]


def people_in_messages(record: Record) -> list[str]:
    """The names that the record's findings and notes hold."""
    finder = _PeopleFinder()
    finder.rewrite(record)
    return finder.names


class _PeopleFinder(Rewriter):
    def __init__(self) -> None:
        self.names: list[str] = []

    def rewrite_record(self, record: Record) -> Record:
        if isinstance(record, Person):
            self.names.append(record.name)
        return record
