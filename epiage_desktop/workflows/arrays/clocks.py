"""The clocks that a lab can use: those that ship with the app, and those that it imports."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from epiage_desktop.bundled import bundled
from epiage_desktop.domain.arrays.clock import DEFAULT_CLOCK, AgeUnit, Clock, ProbeReference
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import message
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.hashes import clock_hash
from epiage_desktop.domain.measurement.assay import Assay, Site
from epiage_desktop.domain.method.method import Method
from epiage_desktop.storage.files import read_file
from epiage_desktop.storage.workspace import Workspace

BUNDLED = (DEFAULT_CLOCK, "elasticnet-239", "retrained-h-308", "original-h-336", "horvath-353")
LARGEST_FILE = 50_000_000  # bytes; a larger file is a table of betas, chosen by mistake


@cache
def bundled_clocks() -> tuple[Clock, ...]:
    """The default comes first."""
    paths = [bundled("models", "clocks", f"{name}.json") for name in BUNDLED]
    return tuple(msgspec.json.decode(path.read_bytes(), type=Clock) for path in paths)


@cache
def probe_reference() -> ProbeReference:
    return msgspec.json.decode(bundled("models", "probes.json").read_bytes(), type=ProbeReference)


def clocks(workspace: Workspace) -> tuple[Clock, ...]:
    """The bundled clocks, then the imported ones."""
    return (*bundled_clocks(), *workspace.all(Clock).values())


def _find_clock(available: tuple[Clock, ...], name: str) -> Clock | None:
    for clock in available:
        if folded(clock.name) == folded(name):
            return clock
    return None


def clock_named(available: tuple[Clock, ...], name: str) -> Clock:
    if clock := _find_clock(available, name):
        return clock
    names = ", ".join(clock.name for clock in available)
    raise Refusal(f'There is no clock "{name}" here. There are: {names}.')


def clock_assay(clock: Clock) -> Assay:
    """What a lab method on this clock measures. The site's coordinate pins the very coefficients."""
    site = Site(clock.name, "raw clock age in years", f"sha256:{clock_hash(clock)}")
    return Assay(f"Array clock {clock.name}", (site,), citation=clock.citation, confirmed=True)


def is_clock_file(path: Path) -> bool:
    """Whether it is EpiAge's own file, which names its transform, and not a table, which does not."""
    from epiage_desktop.readers.arrays import clock_table

    return clock_table.is_clock_file(read_file(path, LARGEST_FILE))


def load_clock(
    path: Path,
    *,
    adult_age: float | None,
    name: str = "",
    unit: AgeUnit = "years",
    column: str = "",
    intercept: float | None = None,
    citation: str = "",
) -> Clock:
    """From a table of coefficients, where `adult_age` of None is no transform; or from a clock file, as it stands."""
    from epiage_desktop.readers.arrays import clock_table
    from epiage_desktop.science.clocks.ages import contradicts_known_answer

    data = read_file(path, LARGEST_FILE)
    if not clock_table.is_clock_file(data):
        return clock_table.read_clock_table(
            data,
            path.name,
            name=name or column or path.stem,
            adult_age=adult_age,
            unit=unit,
            column=column,
            intercept=intercept,
            citation=citation,
        )
    clock = clock_table.read_clock_file(data, path.name)
    if contradicts_known_answer(clock):
        raise Refusal("the clock does not give its own known answer. Was the file edited?", path.name)
    return replace(clock, name=name.strip() or clock.name)


def with_clock(available: tuple[Clock, ...], clock: Clock) -> tuple[Clock, ...]:
    """The available clocks and this one, unless it is among them."""
    namesake = _find_clock(available, clock.name)
    if namesake is None:
        return (*available, clock)
    if clock_hash(namesake) != clock_hash(clock):
        raise _name_is_taken(namesake)
    return available


def _name_is_taken(namesake: Clock) -> Refusal:
    """A name stands for one clock only."""
    return Refusal(f'Another clock is already called "{namesake.name}". Give this one another name.')


def import_clock(workspace: Workspace, path: Path, load: Callable[[Path], Clock]) -> Clock:
    """`load` is `load_clock`, with the user's answers."""
    clock = load(path)
    key = clock_hash(clock)
    with workspace.action(message("clock.imported", clock=clock.name, file=path.name)):
        available = clocks(workspace)
        for other in available:
            if clock_hash(other) == key:
                raise Refusal(f'this clock is here already, as "{other.name}".', path.name)
        if namesake := _find_clock(available, clock.name):
            raise _name_is_taken(namesake)
        workspace.put(key, clock)
    return clock


def remove_clock(workspace: Workspace, clock: Clock) -> None:
    key = clock_hash(clock)
    with workspace.action(message("clock.removed", clock=clock.name)):
        if workspace.get(Clock, key) is None:
            raise Refusal("Only an imported clock can be removed.")
        for method in workspace.all(Method).values():
            if method.clock == clock.name:
                raise Refusal(f"The method {method.name} rests on this clock, so it stays.")
        workspace.remove(Clock, key)


def method_clock(workspace: Workspace, method: Method) -> Clock:
    """The very clock that the method was calibrated on."""
    # By its exact name, which is also that of the method's one site.
    clocks_by_name = {clock.name: clock for clock in clocks(workspace)}
    clock = clocks_by_name.get(method.clock)
    if clock is None:
        raise Refusal(f'The method rests on the clock "{method.clock}". Import that clock into the workspace first.')
    if _coordinates(method.assay) != _coordinates(clock_assay(clock)):
        raise Refusal(f'The clock "{clock.name}" here is not the one of that name that the method was calibrated on.')
    return clock


def _coordinates(assay: Assay) -> list[str]:
    return [site.coordinate for site in assay.sites]
