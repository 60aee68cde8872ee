import zipfile

import pytest

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.storage import bundle_file
from epiage_desktop.storage.bundle_file import bundle_bytes, read_bundle


def zipped(tmp_path, members):
    with zipfile.ZipFile(tmp_path / "case.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return tmp_path / "case.zip"


def test_an_added_member_shows_in_the_checksums(tmp_path):
    path = tmp_path / "case.zip"
    path.write_bytes(bundle_bytes({}, "EpiAge", {"README.txt": b"Read me"}))
    assert read_bundle(path)[1]
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("extra.txt", "More")
    assert not read_bundle(path)[1]


def test_a_newer_format_is_refused(tmp_path):
    with pytest.raises(Refusal, match="a newer EpiAge wrote this bundle"):
        read_bundle(zipped(tmp_path, {"case.json": '{"format": 3, "unknown": 1}'}))


def test_another_zip_is_refused(tmp_path):
    with pytest.raises(Refusal, match="not a disclosure bundle"):
        read_bundle(zipped(tmp_path, {"other.txt": "text"}))


def test_a_bundle_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle_file, "MAX_BYTES", 1000)
    with pytest.raises(Refusal, match="unpacks to more than the limit"):
        read_bundle(zipped(tmp_path, {"case.json": " " * 1001}))
