"""Choosing among stored runs."""

from collections.abc import Sequence

from epiage_desktop.domain.measurement.run import RunEntry
from epiage_desktop.gui.widgets.basic import Choice

NEWEST = 500


class RunChoice(Choice):
    """Its value is the ids of one run, or of those that were last imported together."""

    def __init__(self) -> None:
        super().__init__("Run")
        self._together: tuple[str, ...] = ()
        self._wanted = False

    def want(self, ids: Sequence[str]) -> None:
        """They are chosen when they are next on offer."""
        self._together, self._wanted = tuple(ids), True

    def offer_runs(self, runs: Sequence[RunEntry]) -> None:
        options: list[tuple[str, tuple[str, ...]]] = [(run.label, (run.id,)) for run in runs[::-1][:NEWEST]]
        if len(self._together) > 1 and set(self._together) <= {run.id for run in runs}:
            options.insert(0, (f"The {len(self._together)} runs last imported", self._together))
        self.offer(options)
        if self._wanted:
            self._wanted = False
            self.blockSignals(True)
            self.choose(self._together)
            self.blockSignals(False)
        self.setEnabled(bool(options))
