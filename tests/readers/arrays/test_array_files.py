import datetime
import gzip
import hashlib
import io
import zipfile

import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.progress import silent
from epiage_desktop.readers.arrays.hashing import hashing
from epiage_desktop.readers.arrays.reader import listed_probes, names_probes
from tests.plates import saved
from tests.readers.sheets import PROBES, tall, workbook

TABLE = tall("ID,A", "0.5")
ROWS = [["ID", "A", 203456780012], [PROBES[0], 0.1234567890123456, 1], [PROBES[1], 0.25, None]]


def zipped(**members):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize("kind", ["xlsx", "xls"])
def test_a_workbook_gives_its_names_and_betas(read_array, kind):
    [table] = read_array(saved(ROWS, kind))
    assert [sample.name for sample in table.samples] == ["A", "203456780012"]
    assert table.betas.ravel().tolist() == pytest.approx(
        [0.1234567890123456, 1, 0.25, float("nan")], 1e-14, nan_ok=True
    )


def test_a_workbooks_betas_keep_every_digit(read_array):
    assert read_array(workbook(Betas=ROWS))[0].betas[0, 0] == 0.1234567890123456


def test_a_name_with_a_tab_a_line_break_or_a_quotation_mark_stays_one_cell(read_array):
    [table] = read_array(workbook(Betas=[["ID", "a\tb\nc", '"d', "e"], [PROBES[0], 0.1, 0.2, 0.3]]))
    assert [sample.name for sample in table.samples] == ["a b c", '"d', "e"]


def test_hidden_sheets_are_not_read_and_sheets_without_probes_are_noted(read_array):
    [table] = read_array(workbook(hidden=["Old"], About=[["Our study"]], Old=ROWS, Betas=ROWS))
    assert table.file.source.sheet == "Betas"
    assert [sentence(note) for note in table.file.notes] == ['betas.csv: no probes in "sheet About", so not read.']


@pytest.mark.parametrize("cell", ["#REF!", True, datetime.date(2020, 1, 5)])
def test_a_workbooks_cell_that_is_no_number_is_refused_at_its_row(read_array, cell):
    with pytest.raises(Refusal, match=r"sheet Betas, line 5, cg00000003, A: .* is not a number"):
        read_array(workbook(Betas=[[], *ROWS, [PROBES[2], cell, 0.5]]))


def test_each_member_of_an_archive_is_read_whatever_the_others_are(read_array):
    tables = read_array(zipped(raw=b"IDAT\x03\0", text=gzip.compress(TABLE.encode()), book=workbook(Betas=ROWS)))
    assert [table.file.source.sheet for table in tables] == ["text", "book sheet Betas"]
    assert sentence(tables[0].file.notes[0]) == 'betas.csv: no probes in "raw", so not read.'


def test_a_sheet_longer_than_a_block_loses_no_row(read_array, monkeypatch):
    monkeypatch.setattr("epiage_desktop.readers.arrays.workbooks.CELLS_PER_BLOCK", 4)
    [table] = read_array(workbook(Betas=[["ID", "A"], *([probe, 0.5] for probe in PROBES)]))
    assert (table.probes, table.file.probes) == (PROBES, 30)


def test_a_locked_archive_is_refused(read_array):
    archive = bytearray(zipped(a=TABLE))
    archive[archive.index(b"PK\x01\x02") + 8] |= 1  # the flag of encryption
    with pytest.raises(Refusal, match="has a password"):
        read_array(bytes(archive))


def test_a_line_has_a_limit_of_length(read_array, monkeypatch):
    monkeypatch.setattr("epiage_desktop.readers.arrays.table_stream.LONGEST_LINE", 100)
    with pytest.raises(Refusal, match="a line is longer than the limit"):
        read_array("x" * 100 + "\n" + TABLE)


def test_old_mac_line_ends_are_read(read_array):
    assert read_array(TABLE.replace("\n", "\r"))[0].probes == PROBES[:3]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (gzip.compress(TABLE.encode())[:-5], "cut off or corrupt"),
        (zipped(a=TABLE).replace(b"0.5", b"0.9"), "cut off or corrupt"),
        (zipped(a=zipped(b=zipped(c=zipped(d=TABLE)))), "packed one inside another"),
        (TABLE.encode("utf-16")[:-1], "UTF-16 text is cut off"),
    ],
    ids=["empty", "cut gzip", "changed zip", "nested", "cut UTF-16"],
)
def test_a_damaged_file_is_refused(read_array, content, cause):
    with pytest.raises(Refusal, match=cause):
        read_array(content)


def test_the_hash_is_of_the_whole_file(read_array):
    assert read_array(TABLE, hashed=True)[0].file.source.sha256 == hashlib.sha256(TABLE.encode()).hexdigest()


def test_a_file_that_grows_while_it_is_read_is_refused(tmp_path):
    path = tmp_path / "a.csv"
    path.write_bytes(b"a")
    with hashing(path, silent) as wait_for_hash:
        path.write_bytes(b"ab")
        with pytest.raises(Refusal, match="changed while it was read"):
            wait_for_hash()


def test_the_listed_probes_are_those_of_every_table(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped(tall=TABLE, wide=f"sample,{','.join(PROBES[1:5])}\n"))
    assert listed_probes(tmp_path / "a.zip") == set(PROBES[1:3])


@pytest.mark.parametrize(("count", "is_array"), [(20, False), (21, True)])
def test_a_panel_of_a_few_probes_is_not_an_array(tmp_path, count, is_array):
    (tmp_path / "a.csv").write_text(f"sample,{','.join(PROBES[:count])}\n", "utf-8")
    assert names_probes(tmp_path / "a.csv") is is_array
