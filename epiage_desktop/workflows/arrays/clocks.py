"""The clocks that a lab can use: those that ship with the app, and those that it imports."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import msgspec

from epiage_desktop.bundled import bundled
from epiage_desktop.domain.arrays.clock import DEFAULT_CLOCK, AgeUnit, Clock, ProbeReference
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.hashes import clock_hash
from epiage_desktop.domain.measurement.assay import Assay, Site
from epiage_desktop.domain.method.method import Method
from epiage_desktop.storage.files import read_file
from epiage_desktop.storage.workspace import Workspace

BUNDLED = (DEFAULT_CLOCK, "elasticnet-239", "retrained-h-308", "original-h-336", "horvath-353")
LARGEST_FILE = 50_000_000


@cache
def bundled_clocks() -> tuple[Clock, ...]:
    """The default comes first."""
    files = (bundled("models", "clocks", f"{name}.json") for name in BUNDLED)
    return tuple(msgspec.json.decode(file.read_bytes(), type=Clock) for file in files)


@cache
def probe_reference() -> ProbeReference:
    return msgspec.json.decode(bundled("models", "probes.json").read_bytes(), type=ProbeReference)


def clocks(workspace: Workspace) -> tuple[Clock, ...]:
    return (*bundled_clocks(), *workspace.all(Clock).values())


def clock_named(available: tuple[Clock, ...], name: str) -> Clock:
    if clock := next((clock for clock in available if folded(clock.name) == folded(name)), None):
        return clock
    raise Refusal(f'There is no clock "{name}" here. There are: {", ".join(clock.name for clock in available)}.')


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
    from epiage_desktop.science.clocks.ages import answer_at_means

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
    answer = answer_at_means(clock)
    if clock.known_answer is not None and (answer is None or abs(answer - clock.known_answer) > 1e-4):
        raise Refusal("the clock does not give its own known answer. Was the file edited?", path.name)
    return msgspec.structs.replace(clock, name=name.strip() or clock.name)


def with_clock(available: tuple[Clock, ...], clock: Clock) -> tuple[Clock, ...]:
    """A name stands for one clock only."""
    for other in available:
        if folded(other.name) == folded(clock.name):
            if clock_hash(other) == clock_hash(clock):
                return available
            raise Refusal(f'Another clock is already called "{other.name}". Give this one another name.')
    return (*available, clock)


def import_clock(workspace: Workspace, path: Path, load: Callable[[Path], Clock]) -> Clock:
    """`load` is `load_clock`, with the user's answers."""
    clock = load(path)
    with workspace.action(f"Imported the clock {clock.name} from {path.name}"):
        held = clocks(workspace)
        if twin := next((other for other in held if clock_hash(other) == clock_hash(clock)), None):
            raise Refusal(f'this clock is here already, as "{twin.name}".', path.name)
        with_clock(held, clock)
        workspace.put(clock_hash(clock), clock)
    return clock


def remove_clock(workspace: Workspace, clock: Clock) -> None:
    with workspace.action(f"Removed the clock {clock.name}"):
        if workspace.get(Clock, clock_hash(clock)) is None:
            raise Refusal("Only an imported clock can be removed.")
        if users := [method.name for method in workspace.all(Method).values() if method.clock == clock.name]:
            raise Refusal(f"The method {users[0]} rests on this clock, so it stays.")
        workspace.remove(Clock, clock_hash(clock))


def method_clock(workspace: Workspace, method: Method) -> Clock:
    """The very clock that the method was calibrated on."""
    clock = next((clock for clock in clocks(workspace) if clock.name == method.clock), None)
    if clock is None:
        raise Refusal(f'The method rests on the clock "{method.clock}". Import that clock into the workspace first.')
    if [site.coordinate for site in method.assay.sites] != [site.coordinate for site in clock_assay(clock).sites]:
        raise Refusal(f'The clock "{clock.name}" here is not the one of that name that the method was calibrated on.')
    return clock
