"""A language as a gettext catalogue: the template that a translator fills in, and reading the filled one."""

import gettext
import io
from collections.abc import Sequence
from string import Formatter

from babel.messages import Catalog, mofile, pofile

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Language
from epiage_desktop.domain.sentences import SENTENCES


def template_bytes() -> bytes:
    """A .pot file with every message's English, under its code."""
    catalogue = Catalog()
    for code, english in SENTENCES.items():
        catalogue.add(english, context=code)
    template = io.BytesIO()
    pofile.write_po(template, catalogue, width=120, omit_header=True)  # whose date would change at each writing
    return template.getvalue()


def parse_catalogue(data: bytes, name: str) -> Language:
    """From a .po file. A message that it lacks stays in English."""
    try:
        catalogue = pofile.read_po(io.BytesIO(data), abort_invalid=True)
        for entry in catalogue:
            if entry.context:
                _check_braces(entry.context, entry.id, entry.string or "", name)
    except (pofile.PoFileError, ValueError) as error:
        raise Refusal(f"this is not a gettext catalogue, or it is damaged ({error}).", name) from error
    compiled = io.BytesIO()
    mofile.write_mo(compiled, catalogue)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _check_braces(code: str, english: str | Sequence[str], translated: str | Sequence[str], name: str) -> None:
    """A translation may move a value, and never drop one, add one or round it differently."""
    needed = _braces_in(_forms(english)[-1])
    for form in _forms(translated):
        if form and _braces_in(form) != needed:
            raise Refusal(f'the translation of "{code}" must have the same braces as its English.', name)


def _forms(text: str | Sequence[str]) -> Sequence[str]:
    """The one sentence, or its singular and plurals."""
    return [text] if isinstance(text, str) else text


def _braces_in(template: str) -> set[tuple[str, str | None]]:
    return {(argument, form) for _, argument, form, _ in Formatter().parse(template) if argument is not None}
