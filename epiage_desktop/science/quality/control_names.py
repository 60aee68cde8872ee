"""Which wells hold controls, going by their names."""

import re
from collections.abc import Sequence

from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.measurement.plate import Well
from epiage_desktop.domain.quality.control import Control, ControlKind

# Words that go with any control's name, and say nothing of its kind.
COMMON = re.compile(
    r"\d+|[a-z]|contr[oô]le?s?|ctr?l|kontrolle|mc|dna|human|meth|methyl|methylation|std|standard|pcr|extraction|ext"
    r"|bisul(f|ph)ite|bs|conversion|reagent|plate|run|rep|pyro|seq|sequencing|elovl|assay|fully|epitect|only"
)
SAYS_CONTROL = re.compile(r"contr[oô]l|ctr?l|kontroll|meth|\bmc\b|\bstd\b|standard")
PERCENT = re.compile(r"(?<![\d.,])(\d{1,3}(?:[.,]\d+)?) ?(?:%|percent|pct)")
NO_TEMPLATE = re.compile(
    r"\b(?:ntc|no template|non template|no dna|blanks?|blanc|blk|water|wasser|h 2 o|d+h 2 o|neg|negative?|nc|nk"
    r"|negctrl|negativkontrolle|leerwert|leerprobe)\b"
)
KINDS: dict[ControlKind, re.Pattern[str]] = {
    "unmethylated": re.compile(r"\b(?:(?:un|non) ?meth(?:ylated)?|low(?: methylated)?)\b"),
    "positive": re.compile(r"\b(?:pos|positive?|posctrl|positivkontrolle|(?:med|medium|mid)(?: methylated)?)\b"),
    "methylated": re.compile(r"\b(?:high(?: methylated)?|methylated)\b"),
}


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+|\d+", folded(name)))


def _only(pattern: re.Pattern[str], words: str) -> bool:
    """Whether the name holds the pattern, and otherwise only words common to all controls."""
    return bool(pattern.search(words)) and all(map(COMMON.fullmatch, pattern.sub(" ", words).split()))


def listed_control(name: str, controls: Sequence[Control]) -> Control | None:
    return next((control for control in controls if folded(control.name) == folded(name)), None)


def says_no_template(name: str) -> bool:
    """Unlike "Blank" or "Water", these are nobody's name."""
    return bool(re.search(r"\b(?:ntc|no template)\b", _words(name)))


def usual_control(name: str) -> Control | None:
    """A control by a name that labs commonly use. "Control 12" is a person, as in any case-control study."""
    words = _words(name)
    if says_no_template(name) or _only(NO_TEMPLATE, words):
        return Control(name, "no-template")
    if percent := PERCENT.search(folded(name)):
        rest = _words(PERCENT.sub(" ", folded(name)))
        level = float(percent[1].replace(",", "."))
        if "unmeth" in rest.replace(" ", ""):
            level = 100 - level if level else 0  # "100% unmethylated"
        if level <= 100 and all(map(COMMON.fullmatch, re.sub(r"(un ?)?meth\w*", " ", rest).split())):
            if 0 < level < 100:
                return Control(name, "intermediate", level)
            return Control(name, "methylated" if level else "unmethylated")
    if SAYS_CONTROL.search(words):
        return next((Control(name, kind) for kind, pattern in KINDS.items() if _only(pattern, words)), None)
    return None


def named_control(name: str, well: Well, known: Sequence[Control], age: float | None = None) -> Control | None:
    """By the sample's name or the well's. The lab's list comes first; someone with an age is otherwise a donor."""
    if control := listed_control(name, known) or listed_control(well.name, known):
        return control
    if (well.age or age) and not says_no_template(name):  # a 0 is often typed for no age
        return None
    return usual_control(name) or (usual_control(well.name) if well.name != name else None)


def may_be_no_template(name: str) -> bool:
    """Such as "Blank Meyer": an extraction blank, or a person."""
    return bool(NO_TEMPLATE.search(_words(name)))
