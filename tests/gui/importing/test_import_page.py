from epiage_desktop.gui.session.places import PageId
from tests.gui.analyst import column
from tests.plates import CPGS, near, write_table


def test_a_withdrawn_file_takes_its_samples_out_of_use(analyst, tmp_path):
    page = analyst.go(PageId.IMPORT)
    for name, age, shift in (("X", 40.5, 0), ("Z", 60.5, 7)):
        analyst.drop(write_table(tmp_path / f"{name}.csv", [["sample", "age", *CPGS], [name, age, *near(shift)]]))
        assert not analyst.fill("Import")
    analyst.tab("Files")
    assert column(page.files, "File") == ["Z.csv", "X.csv"]
    page.files.select(0)
    analyst.click("Withdraw")
    assert not analyst.fill("Withdraw", Reason="The wrong file")
    assert column(page.review.samples, "Sample") == ["X"]
