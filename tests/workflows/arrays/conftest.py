import pytest

from epiage_desktop.example.array_files import ARRAY_AGES, ARRAYS, example_arrays


@pytest.fixture(scope="session")
def example_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("arrays")
    for name, content in example_arrays().items():
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture(scope="session")
def example_betas(example_folder):
    """120 SIMULATED arrays, named SIM-A001 and so on."""
    return example_folder / ARRAYS


@pytest.fixture(scope="session")
def example_ages(example_folder):
    return example_folder / ARRAY_AGES
