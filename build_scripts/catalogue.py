"""Writes resources/locale/epiage.pot, the template of a translation. Run it after a change to domain/sentences."""

from epiage_desktop.bundled import bundled
from epiage_desktop.storage.catalogue_file import template_bytes
from epiage_desktop.storage.files import write_files

write_files({bundled("resources", "locale", "epiage.pot"): template_bytes()})
