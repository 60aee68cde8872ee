"""The lists of a lab's methods."""

from collections.abc import Sequence

from epiage_desktop.domain.common.wording import date_and_time
from epiage_desktop.domain.method.approval import MethodEntry
from epiage_desktop.reports.layout.document import Column, Table, columns, status_column
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.methods.methods import methods


def newest_methods_first(workspace: Workspace) -> list[MethodEntry]:
    return list(reversed(methods(workspace)))


def methods_validated_here(workspace: Workspace) -> list[MethodEntry]:
    """Newest first. Only these have their validation in the workspace."""
    return [entry for entry in newest_methods_first(workspace) if not entry.imported_from]


def methods_table(entries: Sequence[MethodEntry]) -> Table:
    rows = []
    for entry in entries:
        origin = entry.imported_from or "validated here"
        rows.append((entry.label, entry.state, date_and_time(entry.added), origin))
    return Table("", [Column("Method"), status_column("State"), *columns("Added", "Origin")], rows)
