"""Fits kept between runs. Nothing depends on the cache: a missing, damaged or unwritable entry only costs time."""

import hashlib
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.model import Model
from epiage_desktop.storage.files import write_files
from epiage_desktop.storage.folders import user_folder

ENTRIES = 12  # the most recently used stay; one of 7 sites and 1,028 people takes 8 MB


def _path(key: bytes) -> Path:
    return user_folder("cache") / "fits" / f"{hashlib.sha256(key).hexdigest()}.msgpack"


def _checksum(key: bytes, body: bytes) -> bytes:
    return zlib.crc32(body, zlib.crc32(key)).to_bytes(4)


def load_fits(key: bytes) -> tuple[Model, ...] | None:
    """`key` holds everything on which the fits depend."""
    with suppress(OSError, msgspec.DecodeError):
        data = _path(key).read_bytes()
        if data[:4] == _checksum(key, data[4:]):
            with suppress(OSError):
                _path(key).touch()
            return msgspec.msgpack.decode(data[4:], type=tuple[Model, ...])
    return None


def store_fits(key: bytes, fits: tuple[Model, ...]) -> None:
    path, body = _path(key), msgspec.msgpack.encode(fits)
    with suppress(OSError, Refusal):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)  # kernel models hold people's measurements
        write_files({path: _checksum(key, body) + body})
        for old in sorted(path.parent.glob("*.msgpack"), key=lambda entry: entry.stat().st_mtime)[:-ENTRIES]:
            old.unlink()
