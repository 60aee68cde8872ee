"""Array files to ages: reading, scoring, the report, and the samples from which a clock becomes a lab method."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from epiage_desktop.domain.arrays.array import DISAGREEMENT, ArrayExtract, ArrayRun, ClockAccuracy, ScoredSample
from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.progress import Progress, silent, stage
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.measurement.plate import Unit
from epiage_desktop.domain.measurement.run import ARRAYS, RunEntry
from epiage_desktop.domain.quality.finding import NOT_VALIDATED, SIMULATED, Finding
from epiage_desktop.science.clocks.known_ages import with_ages
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.workflows.arrays.clocks import clock_assay, clock_named, clocks, probe_reference
from epiage_desktop.workflows.lab.settings import limits_of, report_heading

if TYPE_CHECKING:
    from epiage_desktop.domain.measurement.donor import DonorSheet
    from epiage_desktop.domain.method.method import Method
    from epiage_desktop.domain.method.validation import Validation
    from epiage_desktop.domain.quality.sample import SampleSet
    from epiage_desktop.readers.arrays.table import BetaTable
    from epiage_desktop.reports.layout.document import Document

GERM_CELLS = re.compile(r"semen|sperm|seminal")


def looks_like_array(path: Path) -> bool:
    from epiage_desktop.readers.arrays.table import names_probes

    return names_probes(path)


def beta_tables(
    workspace: Workspace,
    paths: Sequence[Path],
    probes: Collection[str],
    unit: Unit | None,
    hashed: bool,
    progress: Progress,
) -> list[BetaTable]:
    """Every table of every file, with no sample named twice."""
    from epiage_desktop.readers.arrays.table import read_tables

    limit = limits_of(workspace).detection_p
    tables: list[BetaTable] = []
    seen: dict[str, str] = {}
    for index, path in enumerate(paths):
        step = stage(progress, index / len(paths), (index + 1) / len(paths))
        for table in read_tables(path, probes, unit=unit, detection_p=limit, hashed=hashed, progress=step):
            sheet = table.file.source.sheet
            for sample in table.samples:
                if other := seen.get(folded(sample.name)):
                    cause = f'the sample name "{sample.name}" is repeated: {other} has it too. Give each its own name.'
                    raise Refusal(cause, path.name, sheet)
                seen[folded(sample.name)] = f"{path.name}, {sheet}" if sheet else path.name
            tables.append(table)
    return tables


def read_arrays(
    workspace: Workspace,
    paths: Sequence[Path],
    using: Sequence[Clock] | None = None,
    *,
    unit: Unit | None = None,
    hashed: bool = False,
    progress: Progress = silent,
) -> tuple[ArrayExtract, ...]:
    """The rows that the clocks `using` need; by default, all the workspace's clocks."""
    using = using or clocks(workspace)
    wanted = set(probe_reference().means).union(*(clock.weights for clock in using))
    digests = tuple(clock.digest for clock in using)
    extracts = []
    for table in beta_tables(workspace, paths, wanted, unit, hashed, progress):
        samples = tuple(
            replace(sample, betas=tuple([beta if beta == beta else None for beta in betas.tolist()]))
            for sample, betas in zip(table.samples, table.betas.T, strict=True)
        )
        extracts.append(ArrayExtract(table.file, tuple(table.probes), samples, digests))
    return tuple(extracts)


def score_arrays(
    workspace: Workspace,
    paths: Sequence[Path],
    *,
    ages: Path | DonorSheet | None = None,
    unit: Unit | None = None,
    tissue: str = "",
    hashed: bool = False,
    using: Sequence[Clock] | None = None,
    progress: Progress = silent,
) -> ArrayRun:
    sheet = age_sheet(workspace, ages)  # first, so that a fault in it shows before a long read
    extracts = read_arrays(workspace, paths, using, unit=unit, hashed=hashed, progress=progress)
    return score_extracts(workspace, extracts, ages=sheet, tissue=tissue, using=using)


def age_sheet(workspace: Workspace, ages: Path | DonorSheet | None) -> DonorSheet | None:
    if not isinstance(ages, Path):
        return ages
    from epiage_desktop.workflows.importing.donors import load_ages

    return load_ages(workspace, ages)


def score_extracts(
    workspace: Workspace,
    extracts: Sequence[ArrayExtract],
    *,
    ages: Path | DonorSheet | None = None,
    tissue: str = "",
    using: Sequence[Clock] | None = None,
) -> ArrayRun:
    """Scores rows that are already read, so that new ages or another tissue need no second reading."""
    from epiage_desktop.science.clocks.ages import Profiles

    using = tuple(using or clocks(workspace))
    sheet = age_sheet(workspace, ages)
    known, notes = with_ages([sample for extract in extracts for sample in extract.samples], sheet)
    scored: list[ScoredSample] = []
    for extract in extracts:
        if unread := [clock.name for clock in using if clock.digest not in extract.clocks]:
            cause = f"it was read without the probes of the clock {unread[0]}. Add the file again."
            raise Refusal(cause, extract.file.source.name)
        profiles = Profiles(extract, probe_reference())
        by_clock = {clock.name: profiles.ages(clock) for clock in using}
        for row, correlation in enumerate(profiles.correlations):
            sample = known[len(scored)]
            results = {name: each[row] for name, each in by_clock.items()}
            given = [result.age for result in results.values() if result.age is not None]
            spread = max(given) - min(given) if len(given) > 1 else None
            facts = dict(sample.facts)
            scored.append(
                ScoredSample(
                    name=sample.name,
                    file=extract.file.source.name,
                    platform=_take(facts, "platform") or extract.file.platform,
                    correlation=correlation,
                    undetected=sample.undetected,
                    ages=results,
                    spread=spread,
                    disagree=spread is not None and spread > DISAGREEMENT,
                    known_age=sample.age,
                    tissue=_take(facts, "tissue") or tissue.strip(),
                    facts=facts,
                )
            )
    marked = [workspace.practice, sheet and SIMULATED in sheet.source.name, *(each.file.simulated for each in extracts)]
    return ArrayRun(
        extracts=tuple(extracts),
        clocks=using,
        samples=tuple(map(_with_tissue_caution, scored)),
        tissue=tissue.strip(),
        age_source=sheet.source if sheet else None,
        simulated=any(marked),
        notes=(*dict.fromkeys(note for extract in extracts for note in extract.file.notes), *notes),
    )


def _take(facts: dict[str, str], name: str) -> str:
    """Removes the fact, however its heading is cased. The last one wins, which is the age sheet's."""
    return ["", *(facts.pop(key) for key in list(facts) if folded(key) == name)][-1]


def _with_tissue_caution(sample: ScoredSample) -> ScoredSample:
    if not GERM_CELLS.search(folded(sample.tissue)):
        return sample
    caution = Finding("review", "germ cells", "The clocks were made for somatic tissue; no error is known for semen.")
    ages = {
        name: result if result.age is None else replace(result, findings=(*result.findings, caution))
        for name, result in sample.ages.items()
    }
    return replace(sample, ages=ages)


def evaluate(run: ArrayRun, by: str = "") -> list[ClockAccuracy]:
    """Each clock against the known ages: on all samples, then on each group of the column `by`."""
    from epiage_desktop.science.clocks.accuracy import accuracies

    return accuracies(run, by)


def column_named(run: ArrayRun, name: str) -> str:
    if column := next((column for column in run.columns if folded(column) == folded(name)), None):
        return column
    raise Refusal(f'There is no column "{name}" to group by. There are: {", ".join(run.columns)}.')


def array_report(workspace: Workspace, run: ArrayRun, by: str | None = None) -> Document:
    """`by` is the column that groups the evaluation; by default, the first that parts the samples."""
    from epiage_desktop.reports.arrays.array import array_document

    by = next(iter(run.groupings), "") if by is None else by and column_named(run, by)
    simulated = run.simulated or any(clock.simulated for clock in run.clocks)
    heading = report_heading(workspace, "ARR", SIMULATED if simulated else "", NOT_VALIDATED)
    return array_document(run, evaluate(run, by), by, heading)


def by_run_id(extracts: Sequence[ArrayExtract]) -> dict[str, ArrayExtract]:
    """By their measurements, so that a renamed copy of a file is the same run."""
    contents = (msgspec.json.encode((each.probes, each.samples, each.clocks)) for each in extracts)
    return {hashlib.sha256(content).hexdigest()[:16]: each for content, each in zip(contents, extracts, strict=True)}


def store_extracts(workspace: Workspace, extracts: Sequence[ArrayExtract]) -> list[str]:
    """Keeps the rows used and each file's hash, as runs that a case can use. Gives their ids."""
    by_key = by_run_id(extracts)
    with workspace.action(f"Imported the clock probes of {listed(each.file.source.name for each in extracts)}"):
        for key, extract in by_key.items():
            if workspace.get(ArrayExtract, key) is None:
                workspace.put(key, extract)
                entry = RunEntry(key, extract.file.source.name, "casework", ARRAYS, len(extract.samples), "", "", now())
                workspace.put(key, entry)
    return list(by_key)


def score_stored(workspace: Workspace, ids: Sequence[str], ages: Path | None, tissue: str) -> ArrayRun:
    """With every clock whose probes were kept when the files were read."""
    extracts = [extract for id in ids if (extract := workspace.get(ArrayExtract, id))]
    using = [clock for clock in clocks(workspace) if all(clock.digest in extract.clocks for extract in extracts)]
    return score_extracts(workspace, extracts, ages=ages, tissue=tissue, using=using)


def run_samples(run: ArrayRun, clock: Clock) -> SampleSet:
    """One site, named as the clock, whose value is the raw clock age in years."""
    from epiage_desktop.domain.quality.sample import Replicate, Sample, SampleSet

    samples = []
    for sample in run.samples:
        result = sample.ages[clock.name]
        values = {} if result.age is None else {clock.name: result.age}
        replicates = (Replicate("1", "1", values),)
        samples.append(
            Sample(sample.name, values, replicates, sample.known_age, sample.tissue, findings=result.findings)
        )
    sources = dict.fromkeys(filter(None, (*(extract.file.source for extract in run.extracts), run.age_source)))
    return SampleSet((clock.name,), tuple(samples), tuple(sources), run.simulated or clock.simulated, run.notes)


def method_clock(workspace: Workspace, method: Method) -> Clock:
    """The very clock that the method was calibrated on."""
    clock = next((clock for clock in clocks(workspace) if clock.name == method.clock), None)
    if clock is None:
        raise Refusal(f'The method rests on the clock "{method.clock}". Import that clock into the workspace first.')
    if [site.coordinate for site in method.assay.sites] != [site.coordinate for site in clock_assay(clock).sites]:
        raise Refusal(f'The clock "{clock.name}" here is not the one of that name that the method was calibrated on.')
    return clock


def calibrate_clock(
    workspace: Workspace, run: ArrayRun, clock_name: str, min_dna_ng: float | None = None, progress: Progress = silent
) -> Validation:
    """Validates a lab method on the run's samples of known age, exactly as for pyrosequencing."""
    from epiage_desktop.domain.method.validation import Settings
    from epiage_desktop.workflows.methods.validation import validate

    clock = clock_named(run.clocks, clock_name)
    if not run.evaluated:
        raise Refusal("Calibration needs samples of known age. Add a sheet with the columns sample and age.")
    donors = run_samples(run, clock)
    return validate(
        workspace,
        donors,
        None,
        clock_assay(clock),
        Settings(clock=clock.name, min_dna_ng=min_dna_ng),
        progress=progress,
    )
