"""Choosing among stored runs."""

from collections.abc import Sequence

from epiage_desktop.domain.measurement.run import RunEntry
from epiage_desktop.gui.widgets.inputs import Choice, Option

MOST_RUNS = 500  # a longer list is slow to fill, and nobody scrolls so far


class RunChoice(Choice):
    """Its value is the ids of one run, or of those that were last imported together."""

    def __init__(self) -> None:
        super().__init__("Run")
        self._last_imported: tuple[str, ...] = ()
        self._choose_last_imported = False

    def note_import(self, run_ids: Sequence[str]) -> None:
        """These runs are chosen at the next offer."""
        self._last_imported = tuple(run_ids)
        self._choose_last_imported = True

    def offer_runs(self, oldest_first: Sequence[RunEntry]) -> None:
        options: list[Option] = [(run.label, (run.id,)) for run in reversed(oldest_first[-MOST_RUNS:])]
        imported = self._last_imported
        if len(imported) > 1 and set(imported) <= {run.id for run in oldest_first}:
            options.insert(0, (f"The {len(imported)} runs last imported", imported))
        self.offer(options)
        if self._choose_last_imported:
            self._choose_last_imported = False
            self.choose_silently(imported)
        self.setEnabled(bool(options))
