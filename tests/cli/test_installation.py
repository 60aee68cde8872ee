import subprocess
import sys

import pytest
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


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The demo's exit status in a process that may open no socket, and its folder."""
    folder = tmp_path_factory.mktemp("demo")
    return watched("from epiage_desktop.__main__ import main; sys.exit(main())", "demo", "--out", folder), folder


@pytest.fixture
def demo_folder(demo):
    _, folder = demo
    return folder


def test_the_demo_opens_no_socket(demo):
    status, _ = demo
    assert watched("import socket; socket.socket()") == 77
    assert status == 0


@pytest.mark.parametrize("report", ["validation", "case", "arrays"])
def test_every_page_and_sheet_of_the_demos_reports_says_simulated(demo_folder, report):
    assert all("SIMULATED" in page for page in pages((demo_folder / f"{report}.pdf").read_bytes()))
    assert all("SIMULATED" in str(rows[:3]) for rows in sheets((demo_folder / f"{report}.xlsx").read_bytes()).values())


def test_the_demos_workspace_verifies(epiage, demo_folder):
    assert epiage("verify", demo_folder / "demo.epiage").status == 0


def test_the_demo_approves_a_method_and_issues_an_amended_report(demo_folder):
    with Workspace.open(demo_folder / "demo.epiage") as workspace:
        [case] = cases(workspace)
        assert workspace.practice
        assert len(approved_methods(workspace)) == 1
        assert case.closed
        assert case.reports[1].amendment.replaces == case.reports[0].id


def test_the_self_test_passes_and_prints_a_certificate(epiage, tmp_path):
    result = epiage("selftest", "--out", tmp_path)
    assert result.status == 0
    assert "FAIL" not in result.out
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
    assert "KeyError" in text
    assert "Müller" not in text
    assert "46.63" not in text
