"""Fits kept between runs. Nothing depends on the cache: a missing, damaged or unwritable entry only costs time."""

from contextlib import suppress
from pathlib import Path

import msgspec

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.hashes import cache_checksum, sha256
from epiage_desktop.domain.method.model import Model
from epiage_desktop.storage.files import write_files
from epiage_desktop.storage.folders import user_folder

CHECKSUM_BYTES = 4
ENTRIES = 12  # the most recently used stay; one of 7 sites and 1,028 people takes 8 MB


def _path(key: bytes) -> Path:
    return user_folder("cache") / "fits" / f"{sha256(key)}.msgpack"


def load_fits(key: bytes) -> tuple[Model, ...] | None:
    """`key` holds everything on which the fits depend."""
    with suppress(OSError, msgspec.DecodeError):
        data = _path(key).read_bytes()
        checksum, body = data[:CHECKSUM_BYTES], data[CHECKSUM_BYTES:]
        if checksum == cache_checksum(key, body):
            with suppress(OSError):
                _path(key).touch()
            return msgspec.msgpack.decode(body, type=tuple[Model, ...])
    return None


def store_fits(key: bytes, fits: tuple[Model, ...]) -> None:
    path = _path(key)
    body = msgspec.msgpack.encode(fits)
    with suppress(OSError, Refusal):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)  # kernel models hold people's measurements
        write_files({path: cache_checksum(key, body) + body})
        oldest_first = sorted(path.parent.glob("*.msgpack"), key=lambda entry: entry.stat().st_mtime)
        for stale in oldest_first[:-ENTRIES]:
            stale.unlink()
