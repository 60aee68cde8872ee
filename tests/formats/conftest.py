import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from epiage_desktop.domain.lab.user import Login
from epiage_desktop.storage.workspace import Workspace

FOLDER = Path(__file__).parent / "format 1"
EXPECTED = json.loads((FOLDER / "SIMULATED expected.json").read_bytes())
CASES = {case["reference"].removeprefix("SIMULATED "): case for case in EXPECTED["cases"]}


def login(role):
    return Login(f"SIMULATED {role}", EXPECTED["passphrase of every user"])


def format_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


@pytest.fixture
def released_path(tmp_path):
    return Path(shutil.copyfile(FOLDER / EXPECTED["workspace"], tmp_path / "lab.epiage"))


@pytest.fixture
def released(released_path):
    with Workspace.open(released_path) as workspace:
        yield workspace
