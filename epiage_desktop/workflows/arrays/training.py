"""Training an array clock from files of known age."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
import numpy as np

from epiage_desktop.domain.arrays.array import ArraySample, ClockAccuracy
from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.common.progress import Progress, silent, stage
from epiage_desktop.domain.common.stamps import SIMULATED
from epiage_desktop.domain.measurement.plate import Unit
from epiage_desktop.readers.arrays.clock_table import clock_file
from epiage_desktop.readers.arrays.table import listed_probes
from epiage_desktop.reports.layout.csv_table import csv_text
from epiage_desktop.science.clocks import training
from epiage_desktop.science.clocks.accuracy import accuracy
from epiage_desktop.science.clocks.ages import answer_at_means
from epiage_desktop.science.clocks.known_ages import with_ages
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays.clocks import probe_reference
from epiage_desktop.workflows.arrays.reading import beta_tables
from epiage_desktop.workflows.arrays.scoring import age_sheet

Kind = Literal["elastic-net", "filtered", "retrained"]
KINDS: dict[Kind, str] = {
    "elastic-net": "An elastic net on all shared probes",
    "filtered": "An elastic net on the probes of {}",
    "retrained": "An unpenalised refit of the probes of {}",
}
FEWEST_SAMPLES = 30
MOST_BETAS = 150_000_000
FOR_FILTERS = 25_000  # probes read beside a clock's own, to judge the samples by


class Plan(NamedTuple):
    name: str = "trained"
    kind: Kind = "elastic-net"
    basis: Clock | None = None  # whose probes are used
    shared_with: Sequence[Path] = ()  # manifests, probe lists or array files
    platforms: Sequence[str] = ()
    study: str = ""  # a column of the age sheet; by default "study", or else each file
    unit: Unit | None = None
    seed: int = 0


class Trained(NamedTuple):
    clock: Clock
    accuracies: list[ClockAccuracy]  # on held-out samples: all, then by study
    rows: list[tuple[str, str, float | None, float | None, str]]  # sample, study, age, held-out estimate, why dropped
    notes: list[str]
    penalty: float  # as glmnet's lambda

    def files(self, folder: Path) -> dict[Path, bytes]:
        clock, mark = self.clock, [SIMULATED] * self.clock.simulated
        weights = [("(Intercept)", clock.intercept), *clock.weights.items()]
        figures = {
            "training": clock.training,
            "simulated": clock.simulated,
            "held_out": self.accuracies,
            "penalty": self.penalty,
            "notes": self.notes,
        }
        header = ("sample", "study", "age", "held_out", "dropped", *mark)
        return {
            folder / "clock.json": clock_file(clock),
            folder / "coefficients.csv": csv_text(("probe", " ".join((*mark, "coefficient"))), weights).encode(),
            folder / "samples.csv": csv_text(header, ((*row, *mark) for row in self.rows)).encode(),
            folder / "training.json": msgspec.json.format(msgspec.json.encode(figures)),
        }


def _shared_probes(paths: Sequence[Path], plan: Plan, progress: Progress) -> list[str]:
    shared = set.intersection(*(listed_probes(path, progress) for path in (*paths, *plan.shared_with)))
    reference = probe_reference()
    if plan.platforms and not (plan.basis and plan.basis.weights.keys() <= reference.means.keys()):
        raise Refusal("A platform's gaps are known only for the bundled clocks. Give its manifest with --shared-with.")
    for platform in plan.platforms:
        shared -= {probe for name, gaps in reference.gaps.items() if platform.startswith(name) for probe in gaps}
    probes = sorted(probe for probe in shared if probe.startswith(("cg", "ch")))
    if plan.basis:
        own = shared & plan.basis.weights.keys()
        probes = sorted(own.union(probes[:: len(probes) // FOR_FILTERS + 1])) if own else []
    if not probes:
        raise Refusal("The files and platforms share no probe to train on.")
    return probes


def _study(sample: ArraySample, column: str, file: str) -> str:
    stated = next((value for key, value in sample.facts.items() if folded(key) == folded(column or "study")), "")
    if column and not stated and sample.age is not None:
        raise Refusal(f'the sample "{sample.name}" has nothing in the column "{column}".', file)
    return stated or file


def train_clock(
    workspace: Workspace, paths: Sequence[Path], ages: Path | None, plan: Plan, progress: Progress = silent
) -> Trained:
    if (plan.kind == "elastic-net") == bool(plan.basis):
        raise Refusal(
            "A filtered or retrained clock needs the clock whose probes it uses, and no other kind takes one."
        )
    sheet = age_sheet(workspace, ages)
    probes = _shared_probes(paths, plan, stage(progress, 0, 0.05))
    if len(probes) > FOR_FILTERS:
        count = sum(
            len(table.samples) for table in beta_tables(workspace, paths, probes[:500], plan.unit, False, silent)
        )
        if count * len(probes) > MOST_BETAS:
            size = f"{count:,} samples x {len(probes):,} probes are more than the limit of {MOST_BETAS:,} betas."
            raise Refusal(f"{size} Restrict the probes with --shared-with, as the paper does.")
    tables = beta_tables(workspace, paths, set(probes), plan.unit, False, stage(progress, 0.05, 0.2))
    betas = np.hstack([table.betas.astype(np.float32) for table in tables])
    samples, notes = with_ages([sample for table in tables for sample in table.samples], sheet)
    files = [table.file for table in tables for _ in table.samples]
    del tables
    labels = [_study(sample, plan.study, file.source.name) for sample, file in zip(samples, files, strict=True)]
    filtered = training.sample_faults(betas, np.unique(labels, return_inverse=True)[1])
    faults = [s.fault or ("No age." if s.age is None else fault) for s, fault in zip(samples, filtered, strict=True)]
    kept = [at for at, fault in enumerate(faults) if not fault]
    known = np.array([samples[at].age for at in kept], float)
    if len(kept) < FEWEST_SAMPLES or np.ptp(known) == 0:
        first = next(
            (f" The first dropped is {s.name}. {why}" for s, why in zip(samples, faults, strict=True) if why), ""
        )
        raise Refusal(
            f"Training needs {FEWEST_SAMPLES} samples of different ages, and {len(kept)} pass the filters.{first}"
        )
    names, studies = np.unique([labels[at] for at in kept], return_inverse=True)
    betas = betas.take(kept, axis=1)
    measured = training.measured_probes(betas, studies).tolist()
    used = [at for at, probe in enumerate(probes) if measured[at] and (not plan.basis or probe in plan.basis.weights)]
    if not used:
        raise Refusal("Every probe is missing in 90% of the samples or more.")
    if plan.kind == "retrained" and len(kept) * 0.9 <= len(used) + 1:
        raise Refusal(f"An unpenalised refit needs more samples than probes: there are {len(kept)} and {len(used)}.")
    betas = betas[used]
    fit = training.fit_clock(betas, known, studies, plan.kind != "retrained", plan.seed, stage(progress, 0.2, 1))
    if not (chosen := np.flatnonzero(fit.weights).tolist()):
        raise Refusal("No probe predicts these ages. Check that each age belongs to its sample.")
    groups = {"": studies >= 0} | {name: studies == at for at, name in enumerate(names.tolist()) if len(names) > 1}
    accuracies = [
        accuracy(plan.name, group, fit.held_out[own].tolist(), known[own].tolist()) for group, own in groups.items()
    ]
    kind, unit = KINDS[plan.kind].format(plan.basis and plan.basis.name), "studies" if len(names) > 1 else "samples"
    how = (
        f"{kind}: {len(kept):,} samples, {len(used):,} probes, penalty {fit.penalty:.6g}, seed {plan.seed}. "
        f"Median error on held-out {unit}: {accuracies[0].median_error:.2f} years."
    )
    clock = Clock(
        name=plan.name,
        training=how,
        adult_age=training.ADULT_AGE,
        simulated=workspace.practice or any(file.simulated for file in files) or bool(sheet and sheet.simulated),
        intercept=fit.intercept,
        weights={probes[used[at]]: float(fit.weights[at]) for at in chosen},
        means={probes[used[at]]: float(np.clip(fit.means[at], 1e-6, 1 - 1e-6)) for at in chosen},
    )
    estimates = dict(zip(kept, fit.held_out.tolist(), strict=True))
    rows = [
        (each.name, labels[at], each.age, estimates.get(at), sentence(faults[at])) for at, each in enumerate(samples)
    ]
    notes.append(f"Dropped {len(samples) - len(kept)} samples, and {measured.count(False)} mostly missing probes.")
    return Trained(
        msgspec.structs.replace(clock, known_answer=answer_at_means(clock)), accuracies, rows, notes, fit.penalty
    )
