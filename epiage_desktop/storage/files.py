"""Reading and writing whole files, so that a failure is a clear message and leaves nothing half-written."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from epiage_desktop.domain.common.errors import Refusal


def read_file(path: Path, limit: int) -> bytes:
    """The file's bytes, refused if there are more than `limit`."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"the file cannot be opened ({error.strerror}).", path.name) from error
    if len(data) > limit:
        raise Refusal(f"the file is larger than the limit of {limit / 1e6:.0f} MB.", path.name)
    return data


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch file that takes the place of `path` if the block ends well."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Not mkstemp, whose owner-only permissions would pass to the finished file.
        scratch = path.with_name(f".epiage-{os.urandom(8).hex()}.part")
        try:
            yield scratch
            with scratch.open("r+b") as file:
                os.fsync(file.fileno())
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        cause = (
            f"the file cannot be written ({error.strerror}). Is it open in another program, or the folder read-only?"
        )
        raise Refusal(cause, str(path)) from error


def write_files(files: Mapping[Path, bytes]) -> None:
    """Writes every file in full before any takes its name."""
    with ExitStack() as stack:
        for path, data in files.items():
            stack.enter_context(replacing(path)).write_bytes(data)
