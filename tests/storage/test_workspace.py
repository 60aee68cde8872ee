import os
import pickle
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.lab.lab import Lab
from epiage_desktop.domain.quality.limits import Limits
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.lab.backups import back_up, restore


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "Labor Müller #1 100%.epiage"
    with Workspace.create(path) as workspace:
        for key, name in (("a/1", "one"), ("b/1", "two"), ("a/1", "three")):
            with workspace.action(f"Named {name}", "a test"):
                workspace.put(key, Lab(name=name))
                workspace.put_file(name.encode())
    return path


def edit(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def test_the_newest_version_of_each_key_is_read_back(path):
    with Workspace.open(path) as workspace:
        assert {key: lab.name for key, lab in workspace.all(Lab).items()} == {"a/1": "three", "b/1": "two"}
        assert list(workspace.all(Lab, "b/")) == ["b/1"]
        assert [entry.what for entry in workspace.history()[1:]] == ["Named one", "Named two", "Named three"]
        with workspace.action("Removed", who="Analyst A"):
            workspace.remove(Lab, "a/1")
        assert workspace.get(Lab, "a/1") is None
        last = workspace.history()[-1]
        assert (last.who, last.hash) == ("Analyst A", workspace.head())
        assert datetime.fromisoformat(last.at).tzinfo
        assert workspace.verify() == []


def test_a_failed_action_leaves_nothing(workspace):
    head = workspace.head()
    with pytest.raises(ZeroDivisionError), workspace.action("Outer"):
        with workspace.action("Inner"):
            workspace.put("", Lab(name="lost"))
        raise ZeroDivisionError
    assert (workspace.get(Lab), workspace.head(), workspace.verify()) == (None, head, [])


def test_a_record_that_could_not_be_read_back_is_not_stored(workspace):
    with pytest.raises(Exception, match="detection_p"), workspace.action("Limits"):
        workspace.put("", Limits(detection_p=float("nan")))
    assert workspace.get(Limits) is None


def test_a_child_process_gets_a_view_that_cannot_write(workspace):
    with workspace.action("Named"):
        workspace.put("", Lab(name="here"))
    with pickle.loads(pickle.dumps(workspace)) as view:
        assert view.get(Lab).name == "here"
        with pytest.raises(Refusal, match="read-only"), view.action("Write"):
            pass


def outside_edits(path):
    with closing(sqlite3.connect(path)) as db:
        for (table,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
            columns = db.execute(f"PRAGMA table_info({table})").fetchall()
            copied = ", ".join("NULL" if column[5] else column[1] for column in columns)
            yield f"DELETE FROM {table}"
            for end in ("min", "max"):
                row = f"WHERE rowid = (SELECT {end}(rowid) FROM {table})"
                yield f"DELETE FROM {table} {row}"
                yield f"INSERT INTO {table} SELECT {copied} FROM {table} {row}"
                for _, name, kind, required, _, key in columns:
                    values = [f"{name} + 100"] if kind == "INTEGER" else [f"{name} || 'x'", "x'ff'", "7"]
                    values += [] if key else ["'x'"] if required else ["NULL"]
                    yield from (f"UPDATE {table} SET {name} = {value} {row}" for value in values)
    yield "UPDATE records SET salt = NULL, body = NULL WHERE kind = 'lab'"
    yield "CREATE TABLE extra (x)"
    yield "DROP TABLE head"
    yield """DELETE FROM records WHERE action = 4; DELETE FROM history WHERE action = 4;
             UPDATE head SET action = 3, hash = (SELECT hash FROM history WHERE action = 3)"""


def test_verify_finds_every_outside_edit(path, tmp_path, epiage):
    assert epiage("verify", path).status == 0
    scripts = list(outside_edits(path))
    assert len(scripts) > 90
    for script in scripts:
        edit(copy := shutil.copy(path, tmp_path / "copy.epiage"), script)
        assert epiage("verify", copy).status == 1, script


def test_writing_on_does_not_heal_a_removed_action(path):
    edit(path, "DELETE FROM records WHERE action = 4; DELETE FROM history WHERE action = 4")
    with Workspace.open(path) as workspace:
        with workspace.action("Later"):
            pass
        assert "jumps from action 3 to 5" in workspace.verify()[0]


def test_an_edited_record_is_never_used(path):
    edit(path, "UPDATE records SET body = CAST(replace(body, 'three', 'forged') AS BLOB) WHERE kind = 'lab'")
    with Workspace.open(path) as workspace, pytest.raises(Refusal, match="edited outside"):
        workspace.get(Lab, "a/1")


def test_a_cut_off_file_fails_verification(path, epiage):
    path.write_bytes(path.read_bytes()[:6000])
    assert epiage("verify", path).status == 1


def test_a_printed_head_exposes_an_older_copy(path, epiage):
    with Workspace.open(path) as workspace:
        older = back_up(workspace)
        with workspace.action("Issued a report"):
            pass
        head = workspace.head()
    assert epiage("verify", path, "--head", head[:16]).status == 0
    assert epiage("verify", older, "--head", head).status == 1


def test_redaction_removes_the_bytes_and_still_verifies(path):
    with Workspace.open(path) as workspace:
        with workspace.action("Erased"):
            workspace.redact(lambda kind, key, body: body.replace(b"three", b"gone"))
        assert workspace.get(Lab, "a/1").name == "gone"
        assert workspace.history()[3].what == "Named gone"
        assert workspace.verify() == []
    assert b"three" not in path.read_bytes()


def test_a_newer_format_is_refused_untouched(path):
    edit(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(Refusal, match="newer EpiAge"):
        Workspace.open(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"sample,age\n" * 100])
def test_another_kind_of_file_is_refused_untouched(tmp_path, content):
    (path := tmp_path / "x.epiage").write_bytes(content)
    with pytest.raises(Refusal, match="not an EpiAge workspace"):
        Workspace.open(path)
    with pytest.raises(Refusal, match="exists already"):
        Workspace.create(path)
    assert path.read_bytes() == content


@pytest.mark.skipif(os.name == "nt", reason="Windows has access lists, not modes")
def test_only_the_owner_may_read_unless_shared(path, tmp_path):
    Workspace.create(tmp_path / "shared.epiage", shared=True).close()
    with Workspace.open(path) as workspace:
        assert back_up(workspace).stat().st_mode & 0o777 == path.stat().st_mode & 0o777 == 0o600
    assert (tmp_path / "shared.epiage").stat().st_mode & 0o660 == 0o660


def test_a_backup_restores_to_a_new_workspace(path):
    with Workspace.open(path) as workspace:
        backup = back_up(workspace)
        assert back_up(workspace) != backup
    with Workspace.open(restore(backup, path.parent)) as restored:
        assert restored.path != path
        assert restored.get(Lab, "a/1").name == "three"
        assert str(restored.history()[-1].what).startswith("Restored")
    edit(backup, "DELETE FROM records WHERE kind = 'file'")
    with pytest.raises(Refusal, match="not as it was written"):
        restore(backup, path.parent)


def test_a_newer_release_that_writes_to_an_open_workspace_stops_writing_here(path):
    with Workspace.open(path) as workspace:
        edit(path, "PRAGMA user_version = 99")
        before = path.read_bytes()
        with pytest.raises(Refusal, match="newer EpiAge"), workspace.action("Later"):
            pass
    assert path.read_bytes() == before


class LaterLab(Lab, frozen=True):
    accreditation: str = "A field of a later release"


def test_a_record_that_a_newer_release_wrote_meanwhile_is_refused_cleanly(path):
    with Workspace.open(path) as workspace:
        with workspace.action("Later"):
            workspace.put("", LaterLab())
        edit(path, "PRAGMA user_version = 99")
        with pytest.raises(Refusal, match="newer EpiAge"):
            workspace.get(Lab)
