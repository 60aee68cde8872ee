"""The source's messages against the catalogue. These read the source, so that rare messages are checked too."""

import ast
from functools import cache
from pathlib import Path
from string import Formatter

import epiage_desktop
from epiage_desktop.bundled import bundled
from epiage_desktop.domain.sentences import SENTENCES, SUBJECTS
from epiage_desktop.storage.catalogue_file import template_bytes

PACKAGE = Path(epiage_desktop.__file__).parent


@cache
def calls_of(function):
    calls = []
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == function:
                calls.append((f"{path.relative_to(PACKAGE)}:{node.lineno}", node))
    return calls


def codes_in(expression):
    """A code is written out, or is a choice between two that are."""
    if isinstance(expression, ast.IfExp):
        return codes_in(expression.body) + codes_in(expression.orelse)
    return [expression.value if isinstance(expression, ast.Constant) else None]


def arguments_of(code):
    english = SENTENCES[code]
    forms = [english] if isinstance(english, str) else [*english, "{count}"]
    arguments = {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}
    return arguments | {"separator"} if code == "joined" else arguments


def test_every_message_has_a_sentence_with_just_its_arguments():
    faults = []
    for place, call in calls_of("message"):
        for code in codes_in(call.args[0]):
            if code not in SENTENCES or {keyword.arg for keyword in call.keywords} != arguments_of(code):
                faults.append(f"{place}: {code}")
    assert len(calls_of("message")) > 40
    assert faults == []


def test_no_two_subjects_share_a_code():
    assert sum(len(subject.SENTENCES) for subject in SUBJECTS) == len(SENTENCES)


def test_no_finding_is_written_as_english():
    def is_english(expression):
        has_f_string = any(isinstance(node, ast.JoinedStr) for node in ast.walk(expression))
        return has_f_string or isinstance(expression, ast.Constant)

    assert len(calls_of("Finding")) > 30
    assert [place for place, call in calls_of("Finding") if is_english(call.args[2])] == []


def test_the_translators_template_is_up_to_date():
    """build_scripts/catalogue.py writes it."""
    assert bundled("resources", "locale", "epiage.pot").read_bytes() == template_bytes()
