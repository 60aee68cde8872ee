"""The workspace's tables, and the hash chain over them.

An action is a row of `history` and its rows of `records`. Each record has a salted digest of its body, each
action a hash over the previous action's and its own records' digests, and `head` seals the newest action.
So a body can be erased, salt and all, while the chain still verifies.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import ClassVar

import msgspec

from epiage_desktop.domain.common.record import Record

SCHEMA = (
    "CREATE TABLE history (action INTEGER PRIMARY KEY, at TEXT NOT NULL, who TEXT NOT NULL, hash TEXT NOT NULL)",
    "CREATE TABLE records (id INTEGER PRIMARY KEY, action INTEGER NOT NULL, kind TEXT NOT NULL, key TEXT NOT NULL,"
    " digest TEXT NOT NULL, salt TEXT, body BLOB)",
    "CREATE TABLE head (action INTEGER NOT NULL, hash TEXT NOT NULL, seal TEXT NOT NULL)",
    "CREATE INDEX records_by_key ON records (kind, key, id)",
)


class Reason(Record, frozen=True):
    """What an action was, and why. It is a record, so that a name in it can be erased."""

    KIND: ClassVar[str] = "reason"

    what: str
    why: str


class Erasure(Record, frozen=True):
    """The marker that accounts for erased bodies."""

    KIND: ClassVar[str] = "erasure"

    records: tuple[int, ...]


def digest(salt: object, body: object) -> str:
    content = hashlib.sha256(repr(salt).encode())
    content.update(body if isinstance(body, bytes) else repr(("not bytes", body)).encode())
    return content.hexdigest()


def _hash(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=repr).encode()).hexdigest()


def link(previous: str, action: int, at: str, who: str, records: Iterable[Sequence[object]]) -> str:
    """An action's hash. `records` are its (id, kind, key, digest)."""
    return _hash(previous, action, at, who, list(records))


def seal(action: int, head: str) -> str:
    return _hash("head", action, head)


def differences(db: sqlite3.Connection) -> list[str]:
    """Everything that is not as it was written. Call it inside a transaction."""
    if damage := [line for (line,) in db.execute("PRAGMA integrity_check(5)") if line != "ok"]:
        return [f"The file is damaged: {line}" for line in damage]
    if {sql for (sql,) in db.execute("SELECT sql FROM sqlite_schema")} != set(SCHEMA):
        return ["Tables, indexes or triggers were added, changed or removed."]
    return _chain_differences(db) + _body_differences(db)


def _chain_differences(db: sqlite3.Connection) -> list[str]:
    rows = db.execute("SELECT action, id, kind, key, digest FROM records ORDER BY action, id")
    records = {action: [row[1:] for row in group] for action, group in groupby(rows, lambda row: row[0])}
    found = []
    last, previous = 0, ""
    for action, at, who, stored in db.execute("SELECT action, at, who, hash FROM history ORDER BY action"):
        if action != last + 1:
            found.append(f"History jumps from action {last} to {action}: a row was removed or added.")
        if link(previous, action, at, who, records.pop(action, [])) != stored:
            found.append(f"Action {action} ({at}): its history row or a record was changed, removed or added.")
        last, previous = action, stored
    found += [f"Records name action {action}, which is not in the history." for action in records]
    if not last or db.execute("SELECT * FROM head").fetchall() != [(last, previous, seal(last, previous))]:
        found.append(f"The history ends at action {last}, which is not the sealed head: the newest rows differ.")
    return found


def _body_differences(db: sqlite3.Connection) -> list[str]:
    found = []
    empty: set[int] = set()
    erased: set[int] = set()
    for record, kind, stored, salt, body in db.execute("SELECT id, kind, digest, salt, body FROM records"):
        if salt is None and body is None:
            empty.add(record)
        elif digest(salt, body) != stored:
            found.append(f"Record {record} ({kind}) was changed.")
        elif kind == Erasure.KIND:
            try:
                erased.update(msgspec.json.decode(body, type=Erasure).records)
            except msgspec.DecodeError:
                found.append(f"Record {record} is not the erasure marker that it claims to be.")
    found += [f"Record {record} was emptied with no erasure marker." for record in sorted(empty - erased)]
    found += [f"Record {record} was erased, and has been put back." for record in sorted(erased - empty)]
    return found
