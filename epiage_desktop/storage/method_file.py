"""A method as a file: plain JSON, with a checksum that shows damage. The checksum proves nothing of approval."""

import codecs
from pathlib import Path

import msgspec

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.record import FORMAT, format_needed
from epiage_desktop.domain.hashes import method_hash
from epiage_desktop.domain.method.method import Method
from epiage_desktop.storage.files import read_file

MAX_BYTES = 50_000_000
ADVICE = "Export the method again, or restore it from a backup."


def method_bytes(method: Method) -> bytes:
    """A line for each field."""
    fields = msgspec.to_builtins(method) | {"format": format_needed(method), "checksum": method_hash(method)}
    lines = [b'  "%s": %s' % (name.encode(), msgspec.json.encode(value)) for name, value in fields.items()]
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def parse_method(data: bytes, name: str) -> Method:
    try:
        fields = msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8))
    except (ValueError, RecursionError) as error:
        raise Refusal(f"this is not a method file, or it is damaged or cut off ({error}).", name) from error
    if not isinstance(fields, dict) or ("format" not in fields and "model" not in fields):
        raise Refusal("this is not a method file. A validation writes one, named method.json.", name)
    stated_format = fields.pop("format", 1)
    if isinstance(stated_format, int) and stated_format > FORMAT:
        raise Refusal(f"a newer EpiAge wrote this method (format {stated_format}). Update EpiAge to use it.", name)
    checksum = fields.pop("checksum", None)
    try:
        method = msgspec.convert(fields, Method)
        is_intact = checksum == method_hash(method) and stated_format == format_needed(method)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"the method is damaged ({error}). {ADVICE}", name) from error
    if not is_intact:
        raise Refusal(f"the method was changed after it was validated: its checksum differs. {ADVICE}", name)
    return method


def read_method(path: Path) -> Method:
    return parse_method(read_file(path, MAX_BYTES), path.name)
