import pytest

from epiage_desktop.readers.arrays.reader import read_tables
from tests.readers.sheets import PROBES, as_bytes


@pytest.fixture
def read_array(tmp_path):
    """The tables of an array file with this content."""

    def read(content, **options):
        path = tmp_path / "betas.csv"
        path.write_bytes(as_bytes(content))
        return read_tables(path, set(PROBES), **options)

    return read
