"""Which platform a file is from, and the steps of each platform."""

from pathlib import Path

from epiage_desktop.domain.measurement.platform import ARRAY, PYROSEQUENCING, Platform
from epiage_desktop.workflows.arrays.reading import looks_like_array
from epiage_desktop.workflows.platforms.arrays import ArraySteps
from epiage_desktop.workflows.platforms.plates import PlateSteps
from epiage_desktop.workflows.platforms.steps import PlatformSteps

STEPS: dict[Platform, PlatformSteps] = {PYROSEQUENCING: PlateSteps(), ARRAY: ArraySteps()}


def steps_for(platform: Platform) -> PlatformSteps:
    return STEPS[platform]


def platform_of_file(path: Path) -> Platform:
    return ARRAY if looks_like_array(path) else PYROSEQUENCING
