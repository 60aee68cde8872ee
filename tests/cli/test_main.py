import subprocess
import sys

import pytest

from epiage_desktop import __version__
from epiage_desktop.cli.commands import COMMANDS
from epiage_desktop.cli.main import main
from tests.plates import TYPICAL, write_plate


def modules_imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "epiage_desktop", *map(str, arguments)]
    finished = subprocess.run(command, capture_output=True, text=True, check=True)
    return {line.split("|")[-1].strip() for line in finished.stderr.splitlines()}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_name_leads_to_its_own_command(name):
    assert COMMANDS[name].load().__name__ == f"epiage_desktop.cli.{name}"


def test_version_prints_the_version(capsys):
    with pytest.raises(SystemExit) as stop:
        main(["--version"])
    assert (stop.value.code, capsys.readouterr().out) == (0, f"{__version__}\n")


def test_read_imports_no_other_command_and_no_heavy_library(tmp_path):
    imported = modules_imported_by("read", write_plate(tmp_path / "plate.csv", [("S1", TYPICAL)]))
    assert [name for name in COMMANDS if f"epiage_desktop.cli.{name}" in imported] == ["read"]
    assert imported.isdisjoint({"numpy", "scipy", "sklearn", "matplotlib", "typst", "xlsxwriter", "PySide6"})


def test_an_interrupted_command_ends_quietly_with_status_130(epiage, monkeypatch):
    def interrupt(args):
        raise KeyboardInterrupt

    monkeypatch.setattr("epiage_desktop.cli.read.run", interrupt)
    assert epiage("read", "plate.csv") == (130, "", "")
