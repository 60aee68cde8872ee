"""A method as a file: plain JSON, with a checksum that shows damage. The checksum proves nothing of approval."""

import hashlib
from pathlib import Path

import msgspec

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.method import FORMAT, Method
from epiage_desktop.storage.files import read_file

MAX_BYTES = 50_000_000


def method_hash(method: Method) -> str:
    """Of the content, so that spacing and line ends do not change it."""
    # Through its own types first, which spells 20 and 20.0 alike.
    typed = msgspec.json.decode(msgspec.json.encode(method), type=Method)
    return hashlib.sha256(msgspec.json.encode(typed)).hexdigest()


def method_bytes(method: Method) -> bytes:
    fields = msgspec.structs.asdict(method) | {"checksum": method_hash(method)}
    lines = (b'  "%s": %s' % (key.encode(), msgspec.json.encode(value)) for key, value in fields.items())
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def parse_method(data: bytes, name: str) -> Method:
    again = "Export the method again, or restore it from a backup."
    try:
        fields = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"))
    except (ValueError, RecursionError) as error:
        raise Refusal(f"this is not a method file, or it is damaged or cut off ({error}).", name) from error
    if not isinstance(fields, dict) or not {"format", "model"} & fields.keys():
        raise Refusal("this is not a method file. A validation writes one, named method.json.", name)
    if isinstance(fields.get("format"), int) and fields["format"] > FORMAT:
        raise Refusal(f"a newer EpiAge wrote this method (format {fields['format']}). Update EpiAge to use it.", name)
    checksum = fields.pop("checksum", None)
    try:
        method = msgspec.convert(fields, Method)
        intact = checksum == method_hash(method)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"the method is damaged ({error}). {again}", name) from error
    if not intact:
        raise Refusal(f"the method was changed after it was validated: its checksum differs. {again}", name)
    return method


def read_method(path: Path) -> Method:
    return parse_method(read_file(path, MAX_BYTES), path.name)
