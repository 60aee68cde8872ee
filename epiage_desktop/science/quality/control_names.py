"""Which wells hold controls, going by their names."""

import re
from collections.abc import Sequence
from functools import lru_cache

from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.measurement.plate import Well
from epiage_desktop.domain.quality.control import Control, ControlKind

# Words that go with any control's name, and say nothing of its kind.
COMMON_WORD = re.compile(
    r"\d+|[a-z]|contr[oô]le?s?|ctr?l|kontrolle|mc|dna|human|meth|methyl|methylation|std|standard|pcr|extraction|ext"
    r"|bisul(f|ph)ite|bs|conversion|reagent|plate|run|rep|pyro|seq|sequencing|elovl|assay|fully|epitect|only"
)
SAYS_CONTROL = re.compile(r"contr[oô]l|ctr?l|kontroll|meth|\bmc\b|\bstd\b|standard")
PERCENT = re.compile(r"(?<![\d.,])(\d{1,3}(?:[.,]\d+)?) ?(?:%|percent|pct)")
NO_TEMPLATE = re.compile(
    r"\b(?:ntc|no template|non template|no dna|blanks?|blanc|blk|water|wasser|h 2 o|d+h 2 o|neg|negative?|nc|nk"
    r"|negctrl|negativkontrolle|leerwert|leerprobe)\b"
)
NOBODYS_NAME = re.compile(r"\b(?:ntc|no template)\b")  # unlike "Blank" or "Water", which may be a person's
METHYLATION_WORD = re.compile(r"(un ?)?meth\w*")
WORDS_OF_KINDS: dict[ControlKind, re.Pattern[str]] = {
    "unmethylated": re.compile(r"\b(?:(?:un|non) ?meth(?:ylated)?|low(?: methylated)?)\b"),
    "positive": re.compile(r"\b(?:pos|positive?|posctrl|positivkontrolle|(?:med|medium|mid)(?: methylated)?)\b"),
    "methylated": re.compile(r"\b(?:high(?: methylated)?|methylated)\b"),
}


def named_control(name: str, well: Well, lab_controls: Sequence[Control], age: float | None = None) -> Control | None:
    """By the sample's name or the well's. The lab's list comes first; someone with an age is otherwise a donor."""
    control = _listed_control(name, lab_controls) or _listed_control(well.name, lab_controls)
    if control:
        return control
    has_age = bool(well.age or age)  # a 0 is often typed for no age
    if has_age and not NOBODYS_NAME.search(_words(name)):
        return None
    return usual_control(name) or usual_control(well.name)


@lru_cache(maxsize=4096)  # every well of a sample asks about the same name
def usual_control(name: str) -> Control | None:
    """A control by a name that labs commonly use. "Control 12" is a person, as in any case-control study."""
    words = _words(name)
    if NOBODYS_NAME.search(words) or _says_only(NO_TEMPLATE, words):
        return Control(name, "no-template")
    control = _control_by_percentage(name)
    if control:
        return control
    if SAYS_CONTROL.search(words):
        for kind, pattern in WORDS_OF_KINDS.items():
            if _says_only(pattern, words):
                return Control(name, kind)
    return None


def may_be_no_template(name: str) -> bool:
    """Such as "Blank Meyer": an extraction blank, or a person."""
    return bool(NO_TEMPLATE.search(_words(name)))


def _listed_control(name: str, lab_controls: Sequence[Control]) -> Control | None:
    for control in lab_controls:
        if folded(control.name) == folded(name):
            return control
    return None


def _control_by_percentage(name: str) -> Control | None:
    """Such as "0%", "50% control" or "100% unmethylated"."""
    percentage = PERCENT.search(folded(name))
    if not percentage:
        return None
    level = float(percentage[1].replace(",", "."))
    other_words = _words(PERCENT.sub(" ", folded(name)))
    if level > 0 and "unmeth" in other_words.replace(" ", ""):
        level = 100 - level
    if level > 100 or not _are_common(METHYLATION_WORD.sub(" ", other_words)):
        return None
    if level == 0:
        return Control(name, "unmethylated")
    if 0 < level < 100:
        return Control(name, "intermediate", expected=level)
    return Control(name, "methylated")


def _words(name: str) -> str:
    """Runs of letters and runs of digits, with a space between them: "NTC_2b" gives "ntc 2 b"."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+", folded(name)))


def _are_common(words: str) -> bool:
    return all(COMMON_WORD.fullmatch(word) for word in words.split())


def _says_only(pattern: re.Pattern[str], words: str) -> bool:
    """Whether the words hold the pattern, and otherwise only words common to all controls."""
    return bool(pattern.search(words)) and _are_common(pattern.sub(" ", words))
