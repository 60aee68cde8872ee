"""A disclosure bundle as a file: a zip with a checksum for every member."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

import msgspec

from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.record import FORMAT, Record, format_needed
from epiage_desktop.domain.hashes import sha256
from epiage_desktop.storage.files import read_file

CASE = "case.json"
SUMS = "SHA256SUMS"
MAX_BYTES = 500_000_000  # packed or unpacked


class Bundle(Record, frozen=True):
    format: int
    software: str
    files: dict[str, CaseFile]  # by report, oldest first


def _checksums(members: Mapping[str, bytes]) -> bytes:
    """As the program sha256sum writes them."""
    return "".join(f"{sha256(members[name])}  {name}\n" for name in sorted(members)).encode()


def bundle_bytes(files: dict[str, CaseFile], software: str, other_members: Mapping[str, bytes]) -> bytes:
    """In the oldest format that can hold the case, so that as many installations as possible can recompute it."""
    bundle = Bundle(format_needed(files), software, files)
    members = {**other_members, CASE: msgspec.json.encode(bundle)}
    members[SUMS] = _checksums(members)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def read_bundle(path: Path) -> tuple[Bundle, bool]:
    """The bundle, and whether every member still has its checksum."""
    try:
        members = _unpack(path)
        content = msgspec.json.decode(members[CASE])
        if content["format"] > FORMAT:
            raise Refusal("a newer EpiAge wrote this bundle. Update EpiAge to recompute it.", path.name)
        stated_checksums = members.pop(SUMS)
        return msgspec.convert(content, Bundle), stated_checksums == _checksums(members)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, KeyError, TypeError, ValueError) as error:
        raise Refusal("this is not a disclosure bundle, or it is damaged or cut off.", path.name) from error


def _unpack(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(read_file(path, MAX_BYTES))) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if sum(member.file_size for member in members) > MAX_BYTES:
            raise Refusal(f"it unpacks to more than the limit of {MAX_BYTES / 1e6:.0f} MB.", path.name)
        return {member.filename: archive.read(member) for member in members}
