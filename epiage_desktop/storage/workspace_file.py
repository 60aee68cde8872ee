"""The workspace as a file: creating, opening and copying it, and its format number."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.record import FORMAT
from epiage_desktop.storage.files import replacing
from epiage_desktop.storage.history import SCHEMA

APPLICATION_ID = 0x45704167  # "EpAg"
WAIT_SECONDS = 20.0  # for another writer to finish

CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. This action was not saved; everything before it is safe.",
    sqlite3.SQLITE_READONLY: "the workspace or its folder is read-only. Nothing was changed.",
    sqlite3.SQLITE_CANTOPEN: "the workspace cannot be opened, or its folder is read-only. Nothing was changed.",
    sqlite3.SQLITE_BUSY: "another EpiAge window or command is writing to this workspace. Try again in a moment.",
    sqlite3.SQLITE_IOERR: "the disk or network share failed or is full. This action was not saved.",
    sqlite3.SQLITE_NOTADB: "this is not an EpiAge workspace.",
}


class Damaged(Refusal):
    """The file is a workspace, but SQLite cannot make sense of it."""


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turns SQLite's failures into messages that an analyst can act on."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in CAUSES:
            raise Refusal(CAUSES[code], name) from error
        raise Damaged(f"the workspace is damaged ({error}). Restore a backup.", name) from error


def connect(target: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(target, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False)
    # Bytes that an outside edit made invalid must reach the verifier, not stop it.
    db.text_factory = lambda text: text.decode(errors="replace")
    return db


def blank() -> sqlite3.Connection:
    db = connect(":memory:")
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")
    db.execute("PRAGMA secure_delete = ON")
    for statement in SCHEMA:
        db.execute(statement)
    return db


def open_file(path: Path, read_only: bool) -> sqlite3.Connection:
    """Opening writes nothing, whatever the file's format."""
    if not path.is_file():
        raise Refusal("there is no such workspace.", str(path))
    with explained(path.name):
        db = connect(path)
        try:
            if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise Refusal(CAUSES[sqlite3.SQLITE_NOTADB], path.name)
            check_format(db, path.name)
            # The default rollback journal stays: WAL needs shared memory, which a network share lacks.
            db.execute("PRAGMA synchronous = EXTRA")
            db.execute("PRAGMA secure_delete = ON")
            db.execute("PRAGMA trusted_schema = OFF")
            db.execute(f"PRAGMA query_only = {read_only}")
        except BaseException:
            db.close()
            raise
    return db


def check_format(db: sqlite3.Connection, name: str) -> int:
    """The workspace's format, which is refused if it is newer than this release's."""
    stored_format = int(db.execute("PRAGMA user_version").fetchone()[0])
    if not 1 <= stored_format <= FORMAT:
        formats = f"this workspace has format {stored_format}, and this EpiAge reads up to format {FORMAT}."
        raise Refusal(f"{formats} Install a newer EpiAge.", name)
    return stored_format


def raise_format(db: sqlite3.Connection, name: str) -> None:
    """Makes older releases refuse the file. Call it inside the transaction that writes, so that both happen or neither.

    Every action needs this release's format, since its history entry is in this release's messages.
    """
    if check_format(db, name) < FORMAT:
        db.execute(f"PRAGMA user_version = {FORMAT}")


def copy_to(db: sqlite3.Connection, path: Path, shared: bool = False) -> None:
    """Writes a consistent copy. Unless `shared`, only its owner may read it."""
    with explained(path.name), replacing(path) as scratch:
        scratch.touch(0o666 if shared else 0o600)
        if shared:
            scratch.chmod(scratch.stat().st_mode | 0o060)  # colleagues in the folder's group must be able to write
        elif os.name == "nt":
            _keep_to_owner(scratch)
        with closing(connect(scratch)) as copy:
            db.backup(copy)


def _keep_to_owner(path: Path) -> None:
    """Windows ignores mode bits, so replace the inherited access list. A disk without access lists has none to set."""
    import subprocess

    icacls = Path(os.environ["SYSTEMROOT"], "System32", "icacls.exe")
    owner = f"{os.environ['USERDOMAIN']}\\{os.environ['USERNAME']}"
    no_window = 0x08000000
    subprocess.run(
        [icacls, path, "/inheritance:r", "/grant:r", f"{owner}:F"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        creationflags=no_window,
        check=False,
    )
