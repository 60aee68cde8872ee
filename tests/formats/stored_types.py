"""Every type of record that a workspace stores."""

from importlib import import_module
from pkgutil import walk_packages

from epiage_desktop import domain, storage
from epiage_desktop.domain.common.record import Record


def stored_types():
    """By kind."""
    for layer in (domain, storage):
        for module in walk_packages(layer.__path__, f"{layer.__name__}."):
            import_module(module.name)
    ours = [record for record in Record.__subclasses__() if record.__module__.startswith("epiage_desktop.")]
    return {record.KIND: record for record in ours if hasattr(record, "KIND")}
