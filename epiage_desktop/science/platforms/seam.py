"""What every platform hands on. From here on, nothing asks which platform it was."""

from typing import NamedTuple

from epiage_desktop.domain.casework.case_file import Runs
from epiage_desktop.domain.common.messages import Text
from epiage_desktop.domain.measurement.plate import Source
from epiage_desktop.domain.quality.decision import WellId
from epiage_desktop.domain.quality.sample import SampleSet


class Measured(NamedTuple):
    """The samples of a basis."""

    sample_set: SampleSet
    wells: dict[str, WellId]  # one for each sample's name, by which its item is found


class CasePart(NamedTuple):
    """Runs, cut down to what one case may see."""

    runs: Runs
    controls: set[WellId]
    overruled: dict[WellId, Text]  # other people's wells that are named like controls, each in words without its name
    file_names: dict[str, str]  # what stands in for the name of each shared file


def unnamed_source(source: Source, run_id: str) -> Source:
    """A shared file's name may list the other cases. Signatures bind to the words that stand in for it."""
    return Source(f"run {run_id[:8]}", source.sha256)
