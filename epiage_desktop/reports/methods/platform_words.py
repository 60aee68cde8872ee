"""What the reports print differently for each platform."""

from dataclasses import dataclass

from epiage_desktop.domain.measurement.platform import ARRAY, PYROSEQUENCING, Platform


@dataclass(frozen=True, kw_only=True)
class PlatformWords:
    means_title: str  # of the table of each sample's values
    means_note: str
    equation: str  # says what the terms of {equation} stand for


PLATFORM_WORDS: dict[Platform, PlatformWords] = {
    PYROSEQUENCING: PlatformWords(
        means_title="Sample means",
        means_note="Methylation in percent: the mean within each PCR, then across PCRs.",
        equation="With methylation in percent: {equation}",
    ),
    ARRAY: PlatformWords(
        means_title="Raw clock ages",
        means_note="Years, before the laboratory's calibration.",
        equation="With the raw clock age in years: {equation}",
    ),
}
