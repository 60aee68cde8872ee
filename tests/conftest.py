import csv
import io
import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The real data and oracles, which lie beside the checkout and are read in place."""
    if not (SHARED / "data").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the real data is not at ../shared")
    return SHARED


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """Keeps the cache, settings and log out of the user's own folders."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EPIAGE_HOME", str(tmp_path_factory.mktemp("home")))
        yield


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out)))


@pytest.fixture
def epiage(capsys):
    """Runs the command line in this process."""
    from epiage_desktop.cli.main import main

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def workspace():
    from epiage_desktop.storage.workspace import Workspace

    with Workspace.in_memory() as workspace:
        yield workspace
