"""A made-up reference, clock and arrays, simple enough to check by hand. A sample at the means is 40 years old."""

import numpy as np

from epiage_desktop.domain.arrays.array import ArrayExtract, ArrayFile, ArraySample
from epiage_desktop.domain.arrays.clock import Clock, ProbeReference
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.hashes import clock_hash
from epiage_desktop.domain.measurement.donor import DonorSheet
from epiage_desktop.domain.measurement.plate import Source
from epiage_desktop.science.clocks.scoring import score_run

PROFILE = tuple(f"cg{number:08}" for number in range(40))
MEANS = np.linspace(0.3, 0.7, len(PROFILE))
PROBES = tuple(f"cg{number:08}" for number in range(100, 200))
EPIC_GAPS = PROBES[:2]
EPIC_V2_GAPS = PROBES[2:3]
OTHER_PROBES = PROBES[3:]

REFERENCE = ProbeReference(
    citation="",
    licence="",
    gaps={"EPIC": EPIC_GAPS, "EPICv2": EPIC_V2_GAPS},
    profile=PROFILE,
    means=dict(zip(PROFILE, MEANS.tolist(), strict=True)),
)
CLOCK = Clock(name="sum", intercept=-10.0, weights=dict.fromkeys(PROBES, 1.0), means=dict.fromkeys(PROBES, 0.5))


def array(name="S1", profile=MEANS, clock_betas=0.5, missing=(), **fields):
    values = [*profile.tolist(), *np.broadcast_to(clock_betas, len(PROBES)).tolist()]
    betas = dict(zip(PROFILE + PROBES, values, strict=True)) | dict.fromkeys(missing)
    return ArraySample(name=name, betas=tuple(betas.values()), **fields)


def extract(*samples, clocks=(CLOCK,), file_name="betas.csv", **file_fields):
    file = ArrayFile(source=Source(file_name, ""), layout="", probes=len(PROFILE + PROBES), **file_fields)
    return ArrayExtract(file, PROFILE + PROBES, samples, tuple(clock_hash(clock) for clock in clocks))


def sheet(*donors, simulated=False):
    return DonorSheet(Source("ages.csv", ""), donors, simulated=simulated)


def run_of(*samples, clocks=(CLOCK,), sheet=None, tissue="", **file_fields):
    return score_run([extract(*samples, clocks=clocks, **file_fields)], clocks, REFERENCE, sheet, tissue)


def result_of(sample, clock=CLOCK, **options):
    return run_of(sample, clocks=[clock], **options).samples[0].ages[clock.name]


def outcome(result):
    """Whether it has an age, and each finding's status and code."""
    return result.age is not None, [(finding.status, finding.code) for finding in result.findings]


def words(result):
    return " ".join(sentence(finding.text) for finding in result.findings)


CLEAN = (True, [])


def noted(code):
    return True, [("ok", code)]


def in_review(code):
    return True, [("review", code)]


def withheld(code):
    return False, [("withheld", code)]
