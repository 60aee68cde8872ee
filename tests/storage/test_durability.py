"""No confirmed action is lost to a kill, a full disk, a read-only folder or a second writer."""

import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.lab.lab import Lab
from epiage_desktop.storage import workspace_file
from epiage_desktop.storage.workspace import Workspace

# Counts up in the workspace, and prints each number once its action is confirmed.
WRITER = """
import os, sys
from pathlib import Path
from epiage_desktop.domain.lab.lab import Lab
from epiage_desktop.storage.workspace import Workspace

workspace = Workspace.open(Path(sys.argv[1]))
for _ in range(int(sys.argv[2])):
    with workspace.action("Counted"):
        count = (workspace.get(Lab) or Lab(reviews=0)).reviews + 1
        workspace.put("", Lab(reviews=count))
        workspace.put_file(os.urandom(5000))
    os.write(1, b"%d\\n" % count)
"""
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX limits and users")


def writer(path, actions, prelude=""):
    command = [sys.executable, "-c", prelude + WRITER, path, str(actions)]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=Path(__file__).parents[2], **pipes)


def count_in(path):
    with Workspace.open(path) as workspace:
        assert workspace.verify() == []
        return workspace.get(Lab).reviews


@pytest.fixture
def path(tmp_path):
    Workspace.create(tmp_path / "lab.epiage").close()
    return tmp_path / "lab.epiage"


def test_200_kills_lose_no_confirmed_action(path):
    moments = random.Random(1)
    mid_write = 0
    for _ in range(200):
        with writer(path, 10**6) as process:
            first = process.stdout.readline()
            time.sleep(moments.uniform(0, 0.01))
            process.kill()
            confirmed = int((first + process.stdout.read()).split()[-1])
        mid_write += path.with_name(f"{path.name}-journal").exists()
        assert count_in(path) in (confirmed, confirmed + 1)
    assert mid_write > 20


def test_two_writers_lose_no_update(path):
    outputs = [process.communicate() for process in [writer(path, 40), writer(path, 40)]]
    assert sorted(int(count) for out, _ in outputs for count in out.split()) == list(range(1, 81))
    assert count_in(path) == 80


def test_a_writer_that_waits_in_vain_is_told_why(path, monkeypatch):
    monkeypatch.setattr(workspace_file, "WAIT_SECONDS", 0.05)
    with closing(sqlite3.connect(path)) as other, Workspace.open(path) as workspace:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Refusal, match="is writing to this workspace"), workspace.action("Blocked"):
            pass
        other.rollback()
        with workspace.action("Now free"):
            workspace.put("", Lab(reviews=3))
    assert count_in(path) == 3


@posix_only
def test_a_full_disk_loses_nothing(path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))"
    out, err = writer(path, 100, limit).communicate()
    assert b"Refusal" in err and b"full" in err
    assert count_in(path) == int(out.split()[-1]) > 3


@posix_only
def test_a_read_only_folder_can_be_read_and_refuses_writes():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "lab.epiage")
        Workspace.create(path).close()
        writer(path, 2).communicate()
        path.chmod(0o666)
        path.parent.chmod(0o555)
        user = os.geteuid()
        os.seteuid(user or 65534)  # root may write anywhere
        try:
            with Workspace.open(path) as workspace, pytest.raises(Refusal, match="read-only"), workspace.action("No"):
                pass
            assert count_in(path) == 2
        finally:
            os.seteuid(user)
