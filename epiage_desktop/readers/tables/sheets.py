"""Choosing among a workbook's sheets."""

from collections.abc import Callable, Sequence

from epiage_desktop.domain.common.errors import Question, Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.measurement.profile import EVERY_SHEET
from epiage_desktop.readers.files.grid import Grid


def chosen_sheets(grids: Sequence[Grid], wanted: str, holds: Callable[[Grid], bool], what: str) -> list[Grid]:
    """The sheet that was asked for, or else the only one that `holds` what we look for."""
    is_workbook = any(grid.sheet for grid in grids)
    if is_workbook and wanted not in ("", EVERY_SHEET):
        return [_sheet_named(grids, wanted)]
    if len(grids) == 1:
        return list(grids)
    visible = [grid for grid in grids if not grid.hidden] or list(grids)
    holding = [grid for grid in visible if _may_hold(grid, holds)]
    if not holding:
        return [max(visible, key=_cell_count)]  # reading it will say what it lacks
    if len(holding) > 1 and wanted != EVERY_SHEET:
        cause = f"the sheets {listed(grid.sheet for grid in holding)} all hold {what}. Choose one, or * for all."
        raise Question("sheet", cause, grids[0].file)
    return holding


def _sheet_named(grids: Sequence[Grid], name: str) -> Grid:
    for grid in grids:
        if folded(grid.sheet) == folded(name):
            return grid
    cause = f'no sheet "{name}" holds anything. The sheets are {listed(grid.sheet for grid in grids)}.'
    raise Question("sheet", cause, grids[0].file)


def _may_hold(grid: Grid, holds: Callable[[Grid], bool]) -> bool:
    try:
        return holds(grid)
    except Refusal:  # such as two age columns, which reading the sheet will report
        return True


def _cell_count(grid: Grid) -> int:
    return sum(len(cells) for cells in grid.rows)
