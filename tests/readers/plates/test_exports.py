import io
import random
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.measurement.assay import Assay, PositionMap, Site
from epiage_desktop.domain.measurement.profile import MappedColumn, Profile
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.assays import default_assay, save_profile
from epiage_desktop.workflows.importing.donors import load_ages
from epiage_desktop.workflows.importing.plates import load_plates, read_plates
from epiage_desktop.workflows.importing.sources import File
from epiage_desktop.workflows.review.samples import samples_of
from tests.plates import CONTROLS, CPGS, TYPICAL, grid, near, saved, write_plate, write_table

LAYOUTS = ("layout_a_report.html", "layout_b_semicolon.csv", "layout_c_tab.txt", "layout_d_resaved.csv")
PATTERN = ("--id-pattern", "{sample}_{pcr}{run}")
DEFAULTS = Workspace.in_memory()


def table(text):
    return pd.read_csv(io.StringIO(text), dtype={"sample": str})


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_gives_the_expected_readings_and_means(shared, epiage, name):
    folder = shared / "data" / "pyromark" / "reconstructed"
    readings, means = (table((folder / f"expected_{kind}.csv").read_text("utf-8")) for kind in ("read", "means"))
    pd.testing.assert_frame_equal(table(epiage("read", folder / name).out), readings)
    aggregated = table(epiage("aggregate", folder / name, *PATTERN).out)
    pd.testing.assert_frame_equal(aggregated[means.columns], means, atol=1e-4)
    assert aggregated.runs[:2].tolist() == [6, 5]
    assert aggregated[aggregated.status != "ok"]["sample"].tolist() == ["0004"]


def test_one_run_in_four_layouts_counts_once(shared, epiage):
    folder = shared / "data" / "pyromark" / "reconstructed"
    result = epiage("aggregate", *(folder / name for name in LAYOUTS), *PATTERN)
    assert {row["runs"] for row in result.rows} == {"5", "6"}
    assert result.err.count("counted once") == 3


def test_the_real_lab_sheet(shared, epiage):
    rows = epiage("read", shared / "data" / "pyromark" / "real" / "service_lab_sheet.xlsx").rows
    values = {(row["well"], row["position"]): row["percent"] for row in rows}
    assert (values["A1", "1"], values["B1", "3"], values["G2", "1"]) == ("91.15", "65.76", "")
    assert {row["quality"] for row in rows} == {"unknown"}


def test_a_peak_height_report_names_the_report_to_export(shared, epiage):
    result = epiage("read", shared / "data" / "pyromark" / "real" / "q24_peak_height_report.csv")
    assert result.status == 2
    assert "CpG Analysis Results" in result.err


cells = st.one_of(
    st.tuples(
        st.integers(200, 10_000).map(lambda number: number / 100), st.sampled_from(["Passed", "Check", "Failed"])
    ),
    st.just((None, "Failed")),
    st.just((0.0, "Passed")),
)
names = st.sampled_from(["0012", "1E5", "3-4", "Søren Müller", "a;b", 'say "x"', "Item, 1", "<b>x</b>"])


@given(
    st.integers(1, 9).flatmap(lambda n: st.lists(st.tuples(names, st.tuples(*[cells] * n)), min_size=1, max_size=20)),
    st.sampled_from("ABCD"),
    st.sampled_from(["csv", "csv", "html", "xlsx", "xls"]),
    st.sampled_from([(";", "."), (";", ","), ("\t", ","), (",", "."), ("\t", ".")]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_a_plate_in_any_layout_reads_back(rows, layout, kind, signs, encoding):
    [plate] = read_plates(DEFAULTS, File("plate", saved(grid(rows, layout), kind, *signs, encoding))).plates
    rows_read = [(well.name, tuple((r.percent, r.quality.title()) for r in well.readings)) for well in plate.wells]
    assert rows_read == rows


@pytest.mark.parametrize("kind", ["csv", "html", "xlsx", "xls"])
def test_damaged_files_are_read_or_refused_but_never_crash(kind):
    draw, refused = random.Random(kind), 0
    sound = saved(grid([(f"S{number}", near(number)) for number in range(4)] + CONTROLS), kind)
    for _ in range(250):
        data = bytearray(sound)
        for _ in range(draw.randint(1, 4)):
            at = draw.randrange(len(data))
            data[at : at + draw.choice([0, 1, 1, 9])] = draw.choice(
                [b"", b";", b'"', b"\n", b"<", b"-", b"\xff", b"9e99"]
            )
        try:
            loaded = load_plates(DEFAULTS, [File("fuzz", bytes(data))], "casework", default_assay(DEFAULTS))
        except Refusal as refusal:
            assert refusal.file == "fuzz"
            refused += 1
        else:
            values = [r.percent for plate in loaded.plates for well in plate.wells for r in well.readings]
            assert all(value is None or 0 <= value <= 100 for value in values)
    assert refused > 20


def bomb():
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * 101_000_000)
    return out.getvalue()


PLATE = saved(grid([("A", near(0)), ("B", near(1))]))
HEADER = ",".join(["sample", *CPGS]) + "\n"
REFUSED = {
    "empty": (lambda: b"", "empty"),
    "pdf": (lambda: b"%PDF-1.4", "CpG Analysis Results"),
    "run file": (lambda: b"<?xml version='1.0'?><PyroSmartDO/>", "CpG Analysis Results"),
    "cut off": (lambda: PLATE[:-30], "cut off"),
    "range": (lambda: PLATE.replace(b"46.1", b"146.1"), "cell D5: 146.1 is outside 0 to 100"),
    "text": (lambda: PLATE.replace(b"46.1", b"high"), "cell D5"),
    "column": (lambda: b"sample,CpG1,CpG2\nA,10.5,20.5\n", "no column for CpG3"),
    "fractions": (lambda: f"{HEADER}A,.4,.3,.7,.6,.3,.5,.7\n".encode(), "--unit"),
    "size": (lambda: b"x" * 50_000_001, "limit of 50 MB"),
    "rows": (lambda: b"a,b\n" * 200_001, "limit of 200,000 rows"),
    "unpacked": (bomb, "limit"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_bad_input_is_refused_with_file_and_cause(epiage, tmp_path, case):
    content, cause = REFUSED[case]
    (tmp_path / "bad.csv").write_bytes(content())
    result = epiage("aggregate", tmp_path / "bad.csv")
    assert (result.status, result.out) == (2, "")
    assert "bad.csv" in result.err
    assert cause in result.err


def test_declared_fractions_and_percent_cells_are_percent(epiage, tmp_path):
    rows = [["sample", *CPGS], ["A", *(round(value / 100, 4) for value in TYPICAL)]]
    book = openpyxl.load_workbook(io.BytesIO(saved(rows, "xlsx")))
    for cell in book.active[2][1:]:
        cell.number_format = "0.0%"
    book.save(tmp_path / "a.xlsx")
    for arguments in ([tmp_path / "a.xlsx"], [write_table(tmp_path / "a.csv", rows), "--unit", "fraction"]):
        [row] = epiage("aggregate", *arguments).rows
        assert [float(row[site]) for site in CPGS] == pytest.approx(TYPICAL)


def test_a_long_table_of_coordinates_in_any_order(epiage, tmp_path):
    ends = (661, 655, 647, 644, 642, 640, 634)
    rows = sorted(["A", f"chr6:11044{end}", value] for end, value in zip(ends, TYPICAL, strict=True))
    [row] = epiage("aggregate", write_table(tmp_path / "a.csv", [["sample", "position", "methylation"], *rows])).rows
    assert [float(row[site]) for site in CPGS] == pytest.approx(TYPICAL)


def test_a_plate_sheet_names_the_wells(epiage, tmp_path):
    plate = write_plate(tmp_path / "a.csv", [("", near(0)), ("", near(1)), ("", near(4))])
    sheet = write_table(
        tmp_path / "s.csv", [["Well", "Sample", "PCR"], ["A3", "X", "B"], ["A1", "X", "A"], ["A2", "X", "A"]]
    )
    [row] = epiage("aggregate", plate, "--plate-sheet", sheet).rows
    assert (row["sample"], row["pcrs"], float(row["CpG1"])) == ("X", "2", pytest.approx(45.1 + 2.25))


def test_loci_in_separate_wells_join_by_sample_and_a_reversed_map_is_followed(workspace):
    rows = grid([("X", (10.0, 20.0)), ("X", (30.0, 40.0))])
    rows[-1][1] = "FHL2"
    maps = (PositionMap(("E2", "E1"), "ELOVL2"), PositionMap((None, "F"), "FHL2"))
    assay = Assay("Panel", (Site("E1"), Site("E2"), Site("F")), maps)
    plates = load_plates(workspace, [File("a", saved(rows))], "casework", assay).plates
    assert [sample.means for sample in samples_of(workspace, plates, assay).samples] == [{"E1": 20, "E2": 10, "F": 40}]


def test_a_saved_mapping_is_used_for_the_next_file_of_its_kind(workspace):
    headings, assay = ["Kennung", "Jahre", *"tuvwxyz"], default_assay(workspace)
    file = File("a", saved([["Table S1"], headings, ["X", 40, *TYPICAL]]))
    with pytest.raises(Refusal):
        load_plates(workspace, [file], "reference", assay)
    columns = (
        MappedColumn("Kennung", "sample"),
        MappedColumn("Jahre", "age"),
        *map(MappedColumn, "zyxwvut", ["percent"] * 7, CPGS),
    )
    save_profile(workspace, Profile(name="S1", headings=tuple(map(str.lower, headings)), columns=columns))
    [sample] = samples_of(workspace, load_plates(workspace, [file], "reference", assay).plates, assay).samples
    assert (sample.name, sample.age, sample.means["CpG1"]) == ("X", 40, TYPICAL[-1])


@pytest.mark.parametrize(
    "days", [("1980-06-15", "2020-12-15"), ("15.06.1980", "15.12.2020"), ("6/15/1980", "12/15/2020")]
)
def test_an_age_from_dates(workspace, days):
    sheet = load_ages(workspace, File("a", saved([["Sample", "Date of birth", "Sampling date"], ["0012", *days]])))
    assert sheet.ages == {"0012": pytest.approx(40.5, abs=0.01)}


def test_an_ambiguous_date_is_asked_about(workspace):
    file = File("a", saved([["Sample", "Date of birth", "Sampling date"], ["X", "01/07/1980", "02/03/2020"]]))
    with pytest.raises(Refusal, match="01/07/1980"):
        load_ages(workspace, file)
    assert load_ages(workspace, file, profile=Profile(dates="day-first")).ages["X"] == pytest.approx(39.67, abs=0.01)


@pytest.mark.parametrize("name", ["−", "ü", "Søren", "Żółć", "é 1", "Иванов", "№ 3"])
def test_utf8_is_never_taken_for_windows_text(name):
    [plate] = read_plates(DEFAULTS, File("a", saved(grid([(f"X{name}", TYPICAL)])))).plates
    assert plate.wells[0].name == f"X{name}"
