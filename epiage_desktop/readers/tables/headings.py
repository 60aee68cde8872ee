"""What a column's heading says that it holds, and of which position."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from epiage_desktop.domain.common.names import folded, letters_and_digits, plain_words
from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.profile import ColumnRole
from epiage_desktop.readers.tables.ages import is_age_heading
from epiage_desktop.readers.tables.vocabulary import role_named

SiteNames = frozenset[str]  # an assay's, folded

LONGEST_HEADING = 120  # characters; a longer cell is prose
POSITION_DIGITS = 3  # an instrument reads a few dozen positions, so "Position 11044661" is a coordinate
BARE_COORDINATE_LENGTH = 7  # a shorter number with no chromosome may be a sample's name

AGE_LOCI = re.compile(
    r"elovl2|fhl2|klf14|trim59|c1orf132|mir29b2c?(?:hg)?|aspa(?![a-z])|itga2b|pde4c|edaradd|ccdc102b|penk(?![a-z])"
)
POSITION = re.compile(
    r"(?<![a-z])(?P<word>position|pos|cpg(?:[ _]?site)?|site|cg|c)(?P<gap>[ ._#-]*)(?P<number>\d{1,9})(?!\d)"
)
COORDINATE = re.compile(
    r"(?:(?:chr)?(?P<chromosome>\d{1,2}|[xy]) ?[:_.] ?(?:g\.)?)?(?P<base>\d{1,3}(?:[, ]\d{3}){2}|\d{5,9})(?:\.0)?"
)
STATISTIC = re.compile(r"\b(mean|average|avg|median|sd|st ?dev|std|min|max|sum|total|overall|statistics|cv)\b")
POSITION_LABEL = re.compile(r"Pos\. (\d+)")
REPEAT_NUMBER = re.compile(r"[._]+\d+$")  # how R and pandas number a repeated heading

VAGUE_WORDS = {"in", "of", "level"}  # they say methylation only beside another word
METHYLATION_WORDS = {
    *("methylation", "meth", "methylated", "mc", "5mc", "dna", "dnam"),
    *("percent", "percentage", "pct", "value", "beta", "fraction"),
    *VAGUE_WORDS,
}
WORDS_BESIDE_A_POSITION: dict[str, ColumnRole] = {
    "type": "type",
    "name": "position name",
    "status": "quality",
    "flag": "quality",
}


class Meaning(NamedTuple):
    role: ColumnRole
    label: str = ""  # the position or site that the column is about


class Coordinate(NamedTuple):
    chromosome: str  # empty if not given
    base: int


def position_label(number: int) -> str:
    return f"Pos. {number}"


@lru_cache(maxsize=8192)
def position_number(label: str) -> int | None:
    """The instrument's own position number. The digit in a name such as CpG_3 is not one."""
    match = POSITION_LABEL.fullmatch(label)
    return int(match[1]) if match else None


def read_coordinate(text: str) -> Coordinate | None:
    match = COORDINATE.fullmatch(folded(text))
    if not match:
        return None
    return Coordinate(match["chromosome"] or "", int(re.sub(r"\D", "", match["base"])))


def site_names(assay: Assay | None) -> SiteNames:
    if assay is None:
        return frozenset()
    return frozenset(folded(name) for name in assay.site_names)


def role_of(heading: str, sites: SiteNames = frozenset()) -> ColumnRole | None:
    meaning = meaning_of(heading, sites)
    return meaning.role if meaning else None


def label_of(heading: str, sites: SiteNames = frozenset()) -> str:
    meaning = meaning_of(heading, sites)
    return meaning.label if meaning else ""


@lru_cache(maxsize=8192)
def meaning_of(heading: str, sites: SiteNames = frozenset()) -> Meaning | None:
    """None for a heading that we do not know."""
    if len(heading) > LONGEST_HEADING:
        return None
    written = " ".join(unicodedata.normalize("NFKC", heading).split())
    if folded(written) in sites:
        return Meaning("percent", written)
    if role := role_named(heading):
        return Meaning(role)
    if is_age_heading(heading):
        return Meaning("age")
    if STATISTIC.search(plain_words(written)):
        return Meaning("ignore")
    return _numbered_position(written) or _named_position(written, sites) or _no_position(written)


def _numbered_position(written: str) -> Meaning | None:
    """Such as "Pos. 3 Quality", "ELOVL2 CpG1" or "C7 ELOVL2 (%)"."""
    text = written.lower()
    position = POSITION.search(text)
    if not position:
        return None
    before = text[: position.start()]
    after = text[position.end() :]
    if locus := AGE_LOCI.search(after):
        return Meaning(_role_by_words(after[locus.end() :]), written[: position.end() + locus.end()])
    role = _role_by_words(after)
    role_before = _role_by_words(before)
    starts_with_name = role_before == "ignore"  # such as the locus, in "ELOVL2 CpG1"
    if role == "percent" and not starts_with_name:
        role = role_before
    is_counted_back = "-" in position["gap"]
    if position["word"].startswith("pos") and not is_counted_back and len(position["number"]) <= POSITION_DIGITS:
        return Meaning(role, position_label(int(position["number"])))
    start = 0 if starts_with_name else position.start()
    return Meaning(role, written[start : position.end()])


def _named_position(written: str, sites: SiteNames) -> Meaning | None:
    """A heading that starts with a coordinate, a site of the assay or an age locus."""
    text = written.lower()
    length = _length_of_position_name(text, sites)
    if length is None:
        return None
    return Meaning(_role_by_words(text[length:]), written[:length])


def _length_of_position_name(text: str, sites: SiteNames) -> int | None:
    coordinate = COORDINATE.match(text)
    if coordinate and (coordinate["chromosome"] or len(coordinate["base"]) >= BARE_COORDINATE_LENGTH):
        return coordinate.end()
    for site in sorted(sites, key=len, reverse=True):
        next_character = text[len(site) : len(site) + 1]
        if text.startswith(site) and not next_character.isalnum():
            return len(site)
    locus = AGE_LOCI.match(text)
    return locus.end() if locus else None


def _no_position(written: str) -> Meaning | None:
    """Such as "Meth. (%)" or "Quality.1", whose position stands above it or beside it."""
    text = REPEAT_NUMBER.sub("", written.lower())
    letters = letters_and_digits(text)
    if letters in VAGUE_WORDS or (not letters and text != "%"):
        return None
    role = _role_by_words(text)
    return None if role == "ignore" else Meaning(role)


def _role_by_words(text: str) -> ColumnRole:
    """What the words beside a position's name make of the column."""
    other_words = "".join(word for word in plain_words(text).split() if word not in METHYLATION_WORDS)
    if not other_words:
        return "percent"
    role = role_named(other_words)
    if role in ("quality", "warning"):
        return role
    return WORDS_BESIDE_A_POSITION.get(other_words, "ignore")
