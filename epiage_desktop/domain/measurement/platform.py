"""The kinds of instrument that a method can belong to. Code asks what a platform does, and never which it is."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Platform:
    name: str
    site_is_age: bool  # its one site is a raw age in years; otherwise each site is methylation in percent
    has_replicates: bool  # a sample can have several PCRs and runs, which are averaged
    is_imported_by_use: bool  # the analyst says what a run is for; otherwise all runs are stored as casework


PYROSEQUENCING = Platform("pyrosequencing", site_is_age=False, has_replicates=True, is_imported_by_use=True)
ARRAY = Platform("array", site_is_age=True, has_replicates=False, is_imported_by_use=False)
