"""The one home of a lab's state: records by type and key, appended and never overwritten."""

import getpass
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

import msgspec

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import Message, Text, message
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.hashes import action_hash, head_seal, record_digest, sha256
from epiage_desktop.storage import history, workspace_file
from epiage_desktop.storage.history import Erasure, Reason

R = TypeVar("R", bound=Record)

FILE = "file"  # the kind of a stored file, whose key is its SHA-256
REMOVED = b""  # the body of a record that was taken out of use
LAST_CHARACTER = "\U0010ffff"


class Origin(Record, frozen=True):
    KIND: ClassVar[str] = "origin"

    practice: bool
    shared: bool = False


class HistoryEntry(NamedTuple):
    action: int
    at: str
    who: str
    what: Text
    why: Text
    hash: str


def now() -> str:
    """The local time with its zone, in ISO 8601."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


class Workspace:
    """Safe to use from any thread. Sent to a child process, it arrives read-only."""

    def __init__(self, db: sqlite3.Connection, path: Path | None) -> None:
        self._db = db
        self._lock = threading.RLock()
        self._action: int | None = None
        self._written: list[tuple[int, str, str, str]] = []
        self.path = path
        self.signed_in = ""

    @property
    def user(self) -> str:
        """Whom the history names."""
        return self.signed_in or getpass.getuser()

    @classmethod
    def in_memory(cls, *, practice: bool = False, shared: bool = False) -> Self:
        workspace = cls(workspace_file.blank(), None)
        workspace._db.execute("INSERT INTO head VALUES (0, '', ?)", (head_seal(0, ""),))
        with workspace.action(message("workspace.created-for-practice" if practice else "workspace.created")):
            workspace.put("", Origin(practice, shared))
        return workspace

    @classmethod
    def create(cls, path: Path, *, practice: bool = False, shared: bool = False) -> Self:
        if path.exists():
            raise Refusal("a file of that name exists already. Open it, or choose another name.", path.name)
        with cls.in_memory(practice=practice, shared=shared) as blank:
            blank.copy_to(path)
        return cls.open(path)

    @classmethod
    def open(cls, path: Path, *, read_only: bool = False) -> Self:
        return cls(workspace_file.open_file(path, read_only), path.absolute())

    @classmethod
    def from_image(cls, image: bytes) -> Self:
        """An unsaved workspace that starts as another's `image`."""
        db = workspace_file.connect(":memory:")
        db.deserialize(image)
        db.execute("PRAGMA secure_delete = ON")
        return cls(db, None)

    def image(self) -> bytes:
        with self._lock:
            return self._db.serialize()

    def copy_to(self, path: Path) -> None:
        if self.path and path.exists() and path.samefile(self.path):
            raise Refusal("that is the open workspace itself. Choose another name.", path.name)
        with self._lock:
            workspace_file.copy_to(self._db, path, self._origin.shared)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Callable[..., "Workspace"], tuple[Path | bytes, str]]:
        return _read_only_view, (self.path or self.image(), self.signed_in)

    @property
    def name(self) -> str:
        return self.path.name if self.path else "unsaved workspace"

    @property
    def practice(self) -> bool:
        """In a practice workspace, everything is stamped SIMULATED."""
        return self._origin.practice

    @property
    def _origin(self) -> Origin:
        if origin := self.get(Origin, ""):
            return origin
        raise self._edited()

    def _edited(self) -> Refusal:
        return Refusal("the workspace was edited outside EpiAge. Verify it, and restore a backup.", self.name)

    # Reading

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._lock, workspace_file.explained(self.name):
            return self._db.execute(query, values).fetchall()

    def _bodies(self, where: str, *values: object) -> Iterator[tuple[str, bytes]]:
        """Keys and bodies. An erased record reads as removed."""
        for key, digest, salt, body in self._rows(f"SELECT key, digest, salt, body FROM records {where}", *values):
            if body is not None and record_digest(salt, body) != digest:
                raise self._edited()
            yield key, body or REMOVED

    def _newest(self, kind: str, key: str) -> bytes:
        for _, body in self._bodies("WHERE kind = ? AND key = ? ORDER BY id DESC LIMIT 1", kind, key):
            return body
        return REMOVED

    def get(self, record_type: type[R], key: str = "") -> R | None:
        body = self._newest(record_type.KIND, key)
        return self._decode(body, record_type) if body else None

    def all(self, record_type: type[R], prefix: str = "") -> dict[str, R]:
        """The current records whose key starts with `prefix`, by key, in the order first stored."""
        wanted = "kind = ? AND key >= ? AND key < ?"
        versions = f"SELECT min(id) AS first, max(id) AS id FROM records WHERE {wanted} GROUP BY key"
        joined = f"JOIN ({versions}) USING (id) ORDER BY first"
        bodies = self._bodies(joined, record_type.KIND, prefix, prefix + LAST_CHARACTER)
        return {key: self._decode(body, record_type) for key, body in bodies if body}

    def _decode(self, body: bytes, record_type: type[R]) -> R:
        try:
            return msgspec.json.decode(body, type=record_type)
        except msgspec.ValidationError:
            with self._lock:  # a newer release may have written to a shared file since it was opened here
                workspace_file.check_format(self._db, self.name)
            raise

    def count(self, record_type: type[Record]) -> int:
        """How many keys this type was ever stored under. It reads the index alone."""
        return int(self._rows("SELECT count(DISTINCT key) FROM records WHERE kind = ?", record_type.KIND)[0][0])

    def file(self, file_hash: str) -> bytes | None:
        """A stored file, or None if it was never stored or has been erased."""
        return self._newest(FILE, file_hash) or None

    def head(self) -> str:
        """The hash that stands for all history so far."""
        return self._head()[1]

    def _head(self) -> tuple[int, str]:
        match self._rows("SELECT action, hash, seal FROM head"):
            case [(action, head, seal)] if seal == head_seal(action, head):
                return action, head
        raise self._edited()

    def history(self) -> list[HistoryEntry]:
        its_reason = "SELECT body FROM records WHERE kind = ? AND key = CAST(h.action AS TEXT) ORDER BY id DESC LIMIT 1"
        query = f"SELECT action, at, who, ({its_reason}), hash FROM history h ORDER BY action"
        decode = msgspec.json.Decoder(Reason).decode
        entries = []
        for action, at, who, body, link in self._rows(query, Reason.KIND):
            try:
                reason = decode(body or b"")
            except msgspec.DecodeError:  # the history must still show after an outside edit; `verify` names it
                reason = Reason("(unreadable)", "")
            entries.append(HistoryEntry(action, at, who, reason.what, reason.why, link))
        return entries

    def verify(self) -> list[str]:
        """What differs from what was written; nothing, for a sound workspace."""
        with self._lock, workspace_file.explained(self.name), self._db:
            self._db.execute("BEGIN")
            return history.differences(self._db)

    # Writing

    @contextmanager
    def action(self, what: Message, why: Text = "", who: str = "") -> Iterator[None]:
        """One transaction and one line of history. An action inside another becomes part of it.

        Read whatever the write depends on inside the block: no other writer can get in between.
        """
        with self._lock:
            if self._action is not None:
                yield
                return
            with workspace_file.explained(self.name), self._db:
                self._db.execute("BEGIN IMMEDIATE")
                workspace_file.raise_format(self._db, self.name)
                last_action, last_hash = self._head()
                self._action = last_action + 1
                self._written = []
                try:
                    self.put(str(self._action), Reason(what, why))
                    yield
                    self._chain(self._action, who or self.user, last_hash)
                finally:
                    self._action = None

    def _chain(self, action: int, who: str, last_hash: str) -> None:
        """Adds the action in hand to the history, and makes it the head."""
        at = now()
        new_hash = action_hash(last_hash, action, at, who, self._written)
        self._db.execute("INSERT INTO history VALUES (?, ?, ?, ?)", (action, at, who, new_hash))
        seal = head_seal(action, new_hash)
        self._db.execute("UPDATE head SET action = ?, hash = ?, seal = ?", (action, new_hash, seal))

    def explain(self, why: Text) -> None:
        """Gives the action in hand a reason that was not known when it began."""
        if reason := self.get(Reason, str(self._action)):
            self.put(str(self._action), Reason(reason.what, why))

    def _append(self, kind: str, key: str, body: bytes) -> None:
        with self._lock:
            if self._action is None:
                raise RuntimeError("A workspace is written only inside an action")
            salt = os.urandom(16).hex()
            digest = record_digest(salt, body)
            row = (self._action, kind, key, digest, salt, body)
            record = self._db.execute("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid
            self._written.append((record or 0, kind, key, digest))

    def put(self, key: str, record: Record) -> None:
        """Stores a new version under `key`. Keys cannot be erased, so they hold no person's or sample's name."""
        body = msgspec.json.encode(record)
        msgspec.json.decode(body, type=type(record))  # never store what could not be read back, such as a NaN
        self._append(record.KIND, key, body)

    def remove(self, record_type: type[Record], key: str) -> None:
        """Takes a record out of use. Its earlier versions stay in the history."""
        self._append(record_type.KIND, key, REMOVED)

    def put_file(self, data: bytes) -> str:
        key = sha256(data)
        if self.file(key) is None:
            self._append(FILE, key, data)
        return key

    def redact(self, rewrite: Callable[[str, str, bytes], bytes | None]) -> int:
        """Erases every version of every record that `rewrite(kind, key, body)` changes, and returns how many.

        A current version is stored again as rewritten, unless `rewrite` gives None.
        """
        current = {record for (record,) in self._rows("SELECT max(id) FROM records GROUP BY kind, key")}
        erased = []
        for record, kind in self._rows("SELECT id, kind FROM records WHERE length(body) > 0"):
            if kind == Erasure.KIND:
                continue
            [(key, body)] = self._bodies("WHERE id = ?", record)
            rewritten = rewrite(kind, key, body)
            if rewritten == body:
                continue
            if record in current and rewritten is not None:
                self._append(kind, key, rewritten)
            erased.append(record)
        self.put(f"{self._action}/{len(self._written)}", Erasure(tuple(erased)))
        rows = [(record,) for record in erased]
        self._db.executemany("UPDATE records SET salt = NULL, body = NULL WHERE id = ?", rows)
        return len(erased)


def _read_only_view(source: Path | bytes, user: str) -> Workspace:
    if isinstance(source, Path):
        workspace = Workspace.open(source, read_only=True)
    else:
        workspace = Workspace.from_image(source)
        workspace._db.execute("PRAGMA query_only = ON")
    workspace.signed_in = user
    return workspace
