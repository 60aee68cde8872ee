import io

import pytest
from babel.messages import pofile

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import listing, message, quoted, sentence
from epiage_desktop.domain.sentences import SENTENCES
from epiage_desktop.storage.catalogue_file import parse_catalogue, template_bytes

# Polish has three plural forms: 1; 2 to 4 and 22 to 24; and the rest.
HEADER = """
msgid ""
msgstr ""
"Language: pl\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\\n"
"""


def language(entries):
    return parse_catalogue((HEADER + entries).encode(), "pl.po")


def entry(code, translation):
    return f'\nmsgctxt "{code}"\nmsgid "{SENTENCES[code]}"\nmsgstr "{translation}"\n'


def test_a_message_and_the_messages_inside_it_are_translated():
    polish = language(entry("list.and", "{first} i {last}") + entry("quoted", "„{name}”"))
    assert sentence(listing([quoted("A"), quoted("B"), quoted("Żaneta")]), polish) == "„A”, „B” i „Żaneta”"


def test_a_message_that_the_catalogue_lacks_stays_in_english():
    assert sentence(message("estimate.unknown-input"), language(entry("quoted", ""))) == "The DNA input is not known."


@pytest.mark.parametrize(("count", "expected"), [(1, "1 dołek"), (3, "3 dołki"), (5, "5 dołków"), (22, "22 dołki")])
def test_plurals_follow_the_languages_own_rule(monkeypatch, count, expected):
    monkeypatch.setitem(SENTENCES, "wells", ("{count} well", "{count} wells"))
    polish = language(
        '\nmsgctxt "wells"\nmsgid "{count} well"\nmsgid_plural "{count} wells"\n'
        'msgstr[0] "{count} dołek"\nmsgstr[1] "{count} dołki"\nmsgstr[2] "{count} dołków"\n'
    )
    assert sentence(message("wells", count=count), polish) == expected


@pytest.mark.parametrize("translation", ["{ng:g} ng", "{ng:g} {least:g} {more}", "{ng:.0f} {least:g}"])
def test_a_translation_that_drops_adds_or_rounds_a_value_is_refused(translation):
    with pytest.raises(Refusal, match="must have the same braces"):
        language(entry("estimate.low-input", translation))


@pytest.mark.parametrize("text", ["\nsample,age\n", entry("quoted", "{name")])
def test_a_damaged_catalogue_is_refused(text):
    with pytest.raises(Refusal, match="not a gettext catalogue"):
        language(text)


def test_the_template_once_filled_in_reaches_every_message():
    catalogue = pofile.read_po(io.BytesIO(template_bytes()), locale="de")
    for entry in catalogue:
        entry.string = tuple(f"§{form}" for form in entry.id) if entry.pluralizable else f"§{entry.id}"
    filled = io.BytesIO()
    pofile.write_po(filled, catalogue)
    made_up = parse_catalogue(filled.getvalue(), "de.po")
    for code, english in SENTENCES.items():
        if isinstance(english, str):
            assert made_up.pgettext(code, english) == f"§{english}"
        else:
            assert made_up.npgettext(code, *english, 2) == f"§{english[1]}"
