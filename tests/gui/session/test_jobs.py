import json

from epiage_desktop.workflows.lab.crashes import log_path


def test_cancel_stops_the_example_and_changes_nothing(analyst):
    workspace = analyst.workspace
    analyst.button("Try the example").click()
    analyst.wait_for(lambda: analyst.window.status_bar.progress.value() > 0)
    analyst.click("Cancel")
    assert analyst.workspace is workspace


def test_an_unexpected_error_gives_a_calm_dialog_and_a_log(analyst):
    analyst.session.jobs.run(analyst.window, "Failing", json.loads, "Müller")
    analyst.wait_for(lambda: bool(analyst.crashes))
    analyst.crashes.clear()
    assert "Everything that you did before it is kept" in analyst.dialog().text()
    assert "JSONDecodeError" in log_path().read_text("utf-8")


def test_a_newer_fetch_replaces_the_one_before(analyst):
    results = []
    for text in ("1", "2"):
        analyst.session.jobs.fetch(analyst.window, json.loads, text, done=results.append)
    analyst.wait()
    assert results == [2]
