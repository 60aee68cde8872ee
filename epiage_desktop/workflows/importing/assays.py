"""The assays and import profiles: those that ship, and the lab's own."""

from collections.abc import Sequence
from functools import cache

import msgspec
from msgspec.structs import replace

from epiage_desktop.bundled import bundled
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import message
from epiage_desktop.domain.hashes import name_key
from epiage_desktop.domain.measurement.assay import Assay, Site
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.storage.workspace import Workspace

DEFAULT = "ELOVL2"
CUSTOM = "Custom"


@cache
def _bundled_assays() -> dict[str, Assay]:
    """By the key under which the lab's version would be stored."""
    paths = bundled("models", "assays").glob("*.json")
    shipped = [msgspec.json.decode(path.read_bytes(), type=Assay) for path in paths]
    shipped.sort(key=lambda assay: assay.name)
    return {name_key(assay.name): assay for assay in shipped}


def _find_assay(workspace: Workspace, name: str) -> Assay | None:
    key = name_key(name)
    return workspace.get(Assay, key) or _bundled_assays().get(key)


def assays(workspace: Workspace) -> list[Assay]:
    """The lab's version of a bundled assay takes its place."""
    return list((_bundled_assays() | workspace.all(Assay)).values())


def assay_named(workspace: Workspace, name: str) -> Assay:
    assay = _find_assay(workspace, name)
    if assay is None:
        known_names = ", ".join(known.name for known in assays(workspace))
        raise Refusal(f'there is no assay "{name}". There are: {known_names}.')
    return assay


def default_assay(workspace: Workspace) -> Assay:
    return assay_named(workspace, DEFAULT)


def assay_for(workspace: Workspace, assay: Assay) -> Assay:
    """A method's assay as this lab reads it. A position map from elsewhere is not confirmed here."""
    labs_version = workspace.get(Assay, name_key(assay.name))
    if labs_version and labs_version.sites == assay.sites:
        return labs_version
    return replace(assay, confirmed=False)


def adopt_assay(workspace: Workspace, assay: Assay) -> None:
    """Keeps an assay that was just imported with, unless the lab has other sites under its name."""
    namesake = _find_assay(workspace, assay.name)
    if namesake == assay:
        return
    if namesake is None or namesake.sites == assay.sites:
        save_assay(workspace, assay)


def custom_assay(site_names: Sequence[str]) -> Assay:
    """Takes the columns of these names from a table, or an export's positions in this order."""
    assay = Assay(CUSTOM, tuple(Site(name.strip()) for name in site_names))
    assay.check()
    return assay


def save_assay(workspace: Workspace, assay: Assay) -> None:
    assay.check()
    if assay.confirmed:
        entry = message("assay.confirmed", assay=assay.name)
    else:
        entry = message("assay.saved", assay=assay.name)
    with workspace.action(entry):
        workspace.put(name_key(assay.name), assay)


def profiles(workspace: Workspace) -> list[Profile]:
    return list(workspace.all(Profile).values())


def profiles_for(workspace: Workspace, assay: Assay) -> list[Profile]:
    """Those saved for this assay, or for any."""
    return [profile for profile in profiles(workspace) if profile.assay in ("", assay.name)]


def save_profile(workspace: Workspace, profile: Profile) -> None:
    """It takes the place of one of the same name, and of one for the same kind of file."""
    if not profile.name.strip():
        raise Refusal("an import profile needs a name.")
    with workspace.action(message("profile.saved", profile=profile.name)):
        for key, saved in workspace.all(Profile).items():
            if saved.headings == profile.headings and saved.assay == profile.assay:
                workspace.remove(Profile, key)
        workspace.put(name_key(profile.name), profile)


def remove_profile(workspace: Workspace, name: str) -> None:
    with workspace.action(message("profile.removed", profile=name)):
        workspace.remove(Profile, name_key(name))
