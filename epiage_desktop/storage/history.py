"""The workspace's tables, and the hash chain over them.

An action is a row of `history` and its rows of `records`. Each record has a salted digest of its body, each
action a hash over the previous action's and its own records' digests, and `head` seals the newest action.
So a body can be erased, salt and all, while the chain still verifies.
"""

import sqlite3
from typing import ClassVar

import msgspec

from epiage_desktop.domain.common.messages import Text
from epiage_desktop.domain.common.record import Record
from epiage_desktop.domain.hashes import action_hash, head_seal, record_digest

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

    what: Text
    why: Text


class Erasure(Record, frozen=True):
    """The marker that accounts for erased bodies."""

    KIND: ClassVar[str] = "erasure"

    records: tuple[int, ...]


def differences(db: sqlite3.Connection) -> list[str]:
    """Everything that is not as it was written. Call it inside a transaction."""
    damage = [line for (line,) in db.execute("PRAGMA integrity_check(5)") if line != "ok"]
    if damage:
        return [f"The file is damaged: {line}" for line in damage]
    if {sql for (sql,) in db.execute("SELECT sql FROM sqlite_schema")} != set(SCHEMA):
        return ["Tables, indexes or triggers were added, changed or removed."]
    return _chain_differences(db) + _body_differences(db)


def _chain_differences(db: sqlite3.Connection) -> list[str]:
    records_by_action: dict[int, list[list[object]]] = {}
    for action, *record in db.execute("SELECT action, id, kind, key, digest FROM records ORDER BY action, id"):
        records_by_action.setdefault(action, []).append(record)
    faults = []
    last_action, last_hash = 0, ""
    for action, at, who, stored_hash in db.execute("SELECT action, at, who, hash FROM history ORDER BY action"):
        if action != last_action + 1:
            faults.append(f"History jumps from action {last_action} to {action}: a row was removed or added.")
        if action_hash(last_hash, action, at, who, records_by_action.pop(action, [])) != stored_hash:
            faults.append(f"Action {action} ({at}): its history row or a record was changed, removed or added.")
        last_action, last_hash = action, stored_hash
    for action in records_by_action:
        faults.append(f"Records name action {action}, which is not in the history.")
    sealed_head = (last_action, last_hash, head_seal(last_action, last_hash))
    if not last_action or db.execute("SELECT * FROM head").fetchall() != [sealed_head]:
        faults.append(
            f"The history ends at action {last_action}, which is not the sealed head: the newest rows differ."
        )
    return faults


def _body_differences(db: sqlite3.Connection) -> list[str]:
    faults = []
    empty: set[int] = set()
    erased: set[int] = set()
    for record, kind, stored_digest, salt, body in db.execute("SELECT id, kind, digest, salt, body FROM records"):
        if salt is None and body is None:
            empty.add(record)
        elif record_digest(salt, body) != stored_digest:
            faults.append(f"Record {record} ({kind}) was changed.")
        elif kind == Erasure.KIND:
            try:
                erased.update(msgspec.json.decode(body, type=Erasure).records)
            except msgspec.DecodeError:
                faults.append(f"Record {record} is not the erasure marker that it claims to be.")
    faults += [f"Record {record} was emptied with no erasure marker." for record in sorted(empty - erased)]
    faults += [f"Record {record} was erased, and has been put back." for record in sorted(erased - empty)]
    return faults
