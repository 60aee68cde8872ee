"""The assays and import profiles: those that ship, and the lab's own."""

from collections.abc import Sequence
from functools import cache

import msgspec

from epiage_desktop.bundled import bundled
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.hashes import name_key
from epiage_desktop.domain.measurement.assay import Assay, Site
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.storage.workspace import Workspace

DEFAULT = "ELOVL2"
CUSTOM = "Custom"


@cache
def _bundled() -> dict[str, Assay]:
    found = (msgspec.json.decode(path.read_bytes(), type=Assay) for path in bundled("models", "assays").glob("*.json"))
    return {name_key(assay.name): assay for assay in sorted(found, key=lambda assay: assay.name)}


def assays(workspace: Workspace) -> list[Assay]:
    """The lab's version of a bundled assay takes its place."""
    return list((_bundled() | workspace.all(Assay)).values())


def assay_named(workspace: Workspace, name: str) -> Assay:
    if assay := workspace.get(Assay, name_key(name)) or _bundled().get(name_key(name)):
        return assay
    raise Refusal(f'there is no assay "{name}". There are: {", ".join(one.name for one in assays(workspace))}.')


def default_assay(workspace: Workspace) -> Assay:
    return assay_named(workspace, DEFAULT)


def assay_for(workspace: Workspace, assay: Assay) -> Assay:
    """A method's assay as this lab reads it. A position map from elsewhere is not confirmed here."""
    own = workspace.get(Assay, name_key(assay.name))
    return own if own and own.sites == assay.sites else msgspec.structs.replace(assay, confirmed=False)


def adopt_assay(workspace: Workspace, assay: Assay) -> None:
    """Keeps an assay that was just imported with, unless the lab has other sites under its name."""
    own = next((each for each in assays(workspace) if name_key(each.name) == name_key(assay.name)), None)
    if own != assay and (own is None or own.sites == assay.sites):
        save_assay(workspace, assay)


def custom_assay(site_names: Sequence[str]) -> Assay:
    """Takes the columns of these names from a table, or an export's positions in this order."""
    assay = Assay(CUSTOM, tuple(Site(name.strip()) for name in site_names))
    assay.check()
    return assay


def save_assay(workspace: Workspace, assay: Assay) -> None:
    assay.check()
    with workspace.action(f"{'Confirmed' if assay.confirmed else 'Saved'} the assay {assay.name}"):
        workspace.put(name_key(assay.name), assay)


def profiles(workspace: Workspace) -> list[Profile]:
    return list(workspace.all(Profile).values())


def save_profile(workspace: Workspace, profile: Profile) -> None:
    """It takes the place of one of the same name, and of one for the same kind of file."""
    if not profile.name.strip():
        raise Refusal("an import profile needs a name.")
    with workspace.action(f"Saved the import profile {profile.name}"):
        for key, other in workspace.all(Profile).items():
            if (other.headings, other.assay) == (profile.headings, profile.assay):
                workspace.remove(Profile, key)
        workspace.put(name_key(profile.name), profile)


def remove_profile(workspace: Workspace, name: str) -> None:
    with workspace.action(f"Removed the import profile {name}"):
        workspace.remove(Profile, name_key(name))
