"""Choosing among a workbook's sheets."""

from collections.abc import Callable, Sequence

from epiage_desktop.domain.common.errors import Question
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.measurement.profile import EVERY_SHEET
from epiage_desktop.readers.files.grid import Grid


def chosen_sheets(grids: Sequence[Grid], wanted: str, holds: Callable[[Grid], bool], what: str) -> list[Grid]:
    """The sheet that was asked for, or else the only one that `holds` what we look for."""
    names = [grid.sheet for grid in grids]
    if wanted not in ("", EVERY_SHEET) and any(names):
        if named := [grid for grid in grids if folded(grid.sheet) == folded(wanted)]:
            return named[:1]
        raise Question("sheet", f'no sheet "{wanted}" holds anything. The sheets are {listed(names)}.', grids[0].file)
    if len(grids) == 1:
        return list(grids)
    shown = [grid for grid in grids if not grid.hidden] or list(grids)
    holding = [grid for grid in shown if holds(grid)]
    if len(holding) > 1 and wanted != EVERY_SHEET:
        cause = f"the sheets {listed([grid.sheet for grid in holding])} all hold {what}. Choose one, or * for all."
        raise Question("sheet", cause, grids[0].file)
    return holding or [max(shown, key=lambda grid: sum(map(len, grid.rows)))]
