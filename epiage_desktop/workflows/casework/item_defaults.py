"""A tissue and a DNA input that the analyst states once, for all of a case's items."""

from collections.abc import Sequence

from msgspec.structs import replace

from epiage_desktop.domain.casework.case import Item
from epiage_desktop.domain.common.errors import Refusal


def with_defaults(items: Sequence[Item], tissue: str, dna_ng: float | None) -> tuple[Item, ...]:
    """An item's own values stay. A default that no item ends up with is refused: the analyst would think it applied."""
    completed = []
    for item in items:
        if not item.tissue:
            item = replace(item, tissue=tissue)
        if item.dna_ng is None:
            item = replace(item, dna_ng=dna_ng)
        completed.append(item)
    tissue_is_unused = tissue != "" and all(item.tissue != tissue for item in completed)
    dna_is_unused = dna_ng is not None and all(item.dna_ng != dna_ng for item in completed)
    if completed and (tissue_is_unused or dna_is_unused):
        raise Refusal("Every item has its own tissue or DNA input. Change it in the table, and clear the field above.")
    return tuple(completed)
