import subprocess
import sys

from msgspec.structs import replace

from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays.clocks import bundled_clocks
from epiage_desktop.workflows.casework.cases import cases
from epiage_desktop.workflows.lab.crashes import log, log_path
from epiage_desktop.workflows.methods.methods import approved_methods
from tests.reading import pages, sheets

WATCHED = """
import os, sys
def watch(event, arguments):
    if event in ("socket.__new__", "socket.connect", "socket.getaddrinfo", "socket.gethostbyname"):
        os._exit(77)
sys.addaudithook(watch)
"""


def watched(code, *arguments):
    return subprocess.run([sys.executable, "-c", WATCHED + code, *arguments], check=False).returncode


def test_the_demo_does_the_whole_job_says_simulated_and_opens_no_socket(epiage, tmp_path):
    assert watched("import socket; socket.socket()") == 77
    assert watched("from epiage_desktop.__main__ import main; sys.exit(main())", "demo", "--out", tmp_path) == 0
    for name in ("validation", "case", "arrays"):
        assert all("SIMULATED" in page for page in pages((tmp_path / f"{name}.pdf").read_bytes()))
        assert all("SIMULATED" in str(rows[:3]) for rows in sheets((tmp_path / f"{name}.xlsx").read_bytes()).values())
    assert epiage("verify", tmp_path / "demo.epiage").status == 0
    with Workspace.open(tmp_path / "demo.epiage") as workspace:
        [case] = cases(workspace)
        assert (workspace.practice, len(approved_methods(workspace)), case.closed) == (True, 1, True)
        assert case.reports[1].amendment.replaces == case.reports[0].id


def test_the_self_test_passes_and_prints_a_certificate(epiage, tmp_path):
    result = epiage("selftest", "--out", tmp_path)
    assert (result.status, "FAIL" in result.out) == (0, False)
    assert "PASSED" in pages((tmp_path / "selftest.pdf").read_bytes())[0]


def test_the_self_test_fails_on_a_wrong_answer(epiage, monkeypatch):
    first, *others = bundled_clocks()
    monkeypatch.setattr(
        "epiage_desktop.workflows.arrays.clocks.bundled_clocks", lambda: (replace(first, intercept=0.7), *others)
    )
    monkeypatch.setattr("epiage_desktop.science.models.boosting.TREES", 5)
    result = epiage("selftest")
    assert result.status == 1
    assert "FAIL  Clock, filtered-h-272" in result.out
    assert "FAIL  Models, GBR" in result.out


def test_the_log_holds_no_names_or_measurements():
    try:
        {}["Müller 46.63"]
    except KeyError as error:
        log(error)
    text = log_path().read_text("utf-8")
    assert ("KeyError" in text, "Müller" in text, "46.63" in text) == (True, False, False)
