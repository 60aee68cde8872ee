"""A disclosure bundle as a file: a zip with a checksum for every member."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

import msgspec

from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.record import Record
from epiage_desktop.storage.files import read_file

FORMAT = 1
CASE, SUMS = "case.json", "SHA256SUMS"
MAX_BYTES = 500_000_000  # packed or unpacked


class Bundle(Record, frozen=True):
    format: int
    software: str
    files: dict[str, CaseFile]  # by report, oldest first


def _sums(members: Mapping[str, bytes]) -> bytes:
    return "".join(f"{hashlib.sha256(members[name]).hexdigest()}  {name}\n" for name in sorted(members)).encode()


def bundle_bytes(bundle: Bundle, others: Mapping[str, bytes]) -> bytes:
    members, out = {**others, CASE: msgspec.json.encode(bundle)}, io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in (members | {SUMS: _sums(members)}).items():
            archive.writestr(name, data)
    return out.getvalue()


def read_bundle(path: Path) -> tuple[Bundle, bool]:
    """The bundle, and whether every member still has its checksum."""
    try:
        with zipfile.ZipFile(io.BytesIO(read_file(path, MAX_BYTES))) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise Refusal(f"it unpacks to more than the limit of {MAX_BYTES / 1e6:.0f} MB.", path.name)
            members = {member.filename: archive.read(member) for member in archive.infolist() if not member.is_dir()}
        content = msgspec.json.decode(members[CASE])
        if content["format"] > FORMAT:
            raise Refusal("a newer EpiAge wrote this bundle. Update EpiAge to recompute it.", path.name)
        return msgspec.convert(content, Bundle), members.pop(SUMS) == _sums(members)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, KeyError, TypeError, ValueError) as error:
        raise Refusal("this is not a disclosure bundle, or it is damaged or cut off.", path.name) from error
