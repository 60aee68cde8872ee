"""The self-test's checks: known answers through every reader, model family, clock and report."""

import csv
import gzip
import io
import math
import re
import sqlite3
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from epiage_desktop.bundled import bundled
from epiage_desktop.domain.arrays.array import ArrayRun
from epiage_desktop.domain.arrays.clock import KNOWN_ANSWER_TOLERANCE, Clock
from epiage_desktop.domain.casework.case_file import CaseFile, Runs
from epiage_desktop.domain.common.wording import counted
from epiage_desktop.domain.hashes import scrypt_key
from epiage_desktop.domain.measurement.plate import Plate
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.domain.method.combination import ADVISED, FAMILIES
from epiage_desktop.domain.method.validation import Settings, Validation
from epiage_desktop.domain.quality.sample import SampleSet
from epiage_desktop.reports.layout.csv_table import csv_text
from epiage_desktop.reports.layout.render import Rendered, render
from epiage_desktop.storage.method_file import method_bytes, parse_method
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.arrays import scoring
from epiage_desktop.workflows.arrays.clocks import bundled_clocks, probe_reference
from epiage_desktop.workflows.casework.estimates import estimate_ages, estimate_report
from epiage_desktop.workflows.importing.assays import custom_assay
from epiage_desktop.workflows.importing.donors import load_ages
from epiage_desktop.workflows.importing.plates import load_plates
from epiage_desktop.workflows.lab.backups import verify
from epiage_desktop.workflows.methods.exports import method_report
from epiage_desktop.workflows.methods.methods import save_draft
from epiage_desktop.workflows.methods.validation import validate
from epiage_desktop.workflows.review.samples import samples_of

FOLDER = bundled("resources", "selftest")
SOURCES = (
    "All inputs are SIMULATED. The models' answers were computed in R (lm, e1071, gbm and missMDA), as were the "
    "clocks'; the passphrase key is a test vector of RFC 7914."
)

SITES = ("A", "B", "C")
ASSAY = custom_assay(SITES)
# Every plate and the donor sheet hold this one sample. A reader that took its name for a number would lose the zeros.
PLATE_SAMPLE = "0012"
PLATE_MEANS = (12.5, 42.5, 82.5)  # PCR A reads 10.5 and 11.5 at the first site, PCR B 14; and so on
PLATE_SAMPLE_AGE = 40
LAST_DONOR = "SIM-D40"
ARRAY_SAMPLE = "SIM-Means"
PLAIN_ARRAY_FILE = "betas.csv"
# How far a model's MAD may be from R's, in years.
TOLERANCES = {"MQR": 1e-5, "SVMr": 0.06, "SVMl": 0.06, "SVMp": 0.06, "GBR": 0.5, "mMDA": 0.5}
SCRYPT_RFC_7914 = "fdbabe1c9d3472007856e7190d01e9fe7c6ad7cbc8237830e77376634b373162"

TOTAL_SIGNAL = 1e7
SIGNAL_OFFSET = 100  # Illumina's beta is methylated / (methylated + unmethylated + 100)


class Answer(NamedTuple):
    passed: bool
    found: str  # what the check saw, in words


class ModelFromR(NamedTuple):
    family: str
    terms: str
    mad: float


class KnownAnswers:
    """The checks. They share a practice workspace, a scratch folder and one validation."""

    def __init__(self, workspace: Workspace, scratch: Path) -> None:
        self._workspace = workspace
        self._scratch = scratch
        self._array_files = _array_files()

    def checks(self) -> Iterator[tuple[str, Callable[[], Answer]]]:
        """Each check's name, and the function that makes it."""
        for path in sorted((FOLDER / "plates").iterdir()):
            yield f"Reader, {path.name.removeprefix('SIMULATED ')}", partial(self._check_plate, path)
        yield "Reader, donor sheet", self._check_donor_sheet
        for file_name in self._array_files:
            yield f"Reader, {file_name}", partial(self._check_clock, bundled_clocks()[0], file_name)
        for clock in bundled_clocks():
            yield f"Clock, {clock.name}", partial(self._check_clock, clock, PLAIN_ARRAY_FILE)
        for family in FAMILIES:
            yield f"Models, {family}", partial(self._check_family, family)
        yield "Method file and estimates", self._check_estimates
        yield "Report, validation", self._check_validation_report
        yield "Report, case", self._check_case_report
        yield "Report, array", self._check_array_report
        yield "Workspace and history", self._check_history
        yield "Passphrases", _check_passphrase

    def _check_plate(self, path: Path) -> Answer:
        plates = self._read_plates(path, id_pattern="{sample}_{pcr}{run}")
        [sample] = samples_of(self._workspace, plates, ASSAY).samples
        if sample.name != PLATE_SAMPLE:
            return Answer(passed=False, found=f"the sample {sample.name}, and not {PLATE_SAMPLE}")
        return _compare([sample.means.get(site) for site in SITES], PLATE_MEANS, tolerance=1e-9)

    def _check_donor_sheet(self) -> Answer:
        sheet = load_ages(self._workspace, FOLDER / "SIMULATED donor sheet.csv")
        return _compare([sheet.ages[PLATE_SAMPLE]], [PLATE_SAMPLE_AGE], tolerance=0.01)

    def _check_clock(self, clock: Clock, file_name: str) -> Answer:
        [sample] = self._score_array_file(file_name).samples
        return _compare([sample.ages[clock.name].age], [clock.known_answer], KNOWN_ANSWER_TOLERANCE)

    def _check_family(self, family: str) -> Answer:
        """Every model of the family has R's MAD."""
        ranking = self._validation.ranking
        assert ranking is not None
        columns = ranking.columns()
        our_mads = {}
        for model_family, terms, mad in zip(columns["family"], columns["terms"], columns["mad"], strict=True):
            if model_family == family and mad is not None:
                our_mads[terms] = float(mad)
        models = [model for model in _ranking_from_r() if model.family == family]
        mads = [our_mads.get(model.terms) for model in models]
        return _compare(mads, [model.mad for model in models], TOLERANCES[family])

    def _check_estimates(self) -> Answer:
        """The published procedure's model, through its file, has R's lowest MAD on the donors."""
        errors = [_difference(result.estimate.age, result.sample.age) for result in self._estimate_donors().results]
        advised_models = [model for model in _ranking_from_r() if model.family in ADVISED]
        best = min(advised_models, key=lambda model: model.mad)
        return _compare([sum(errors) / len(errors)], [best.mad], TOLERANCES[best.family])

    def _check_validation_report(self) -> Answer:
        draft = save_draft(self._workspace, self._validation)
        return _check_report(method_report(self._workspace, draft), LAST_DONOR)

    def _check_case_report(self) -> Answer:
        document = estimate_report(self._workspace, self._estimate_donors())
        return _check_report(render(document), LAST_DONOR)

    def _check_array_report(self) -> Answer:
        document = scoring.array_report(self._workspace, self._score_array_file(PLAIN_ARRAY_FILE))
        return _check_report(render(document), ARRAY_SAMPLE)

    def _check_history(self) -> Answer:
        """A copy of the workspace verifies, and no longer does once its history is edited from outside."""
        path = self._scratch / "Labor Müller.epiage"
        self._workspace.copy_to(path)
        differences_before = verify(path)[0]
        with closing(sqlite3.connect(path)) as database:
            database.execute("UPDATE history SET who = who || '.'")
            database.commit()
        differences_after = verify(path)[0]
        return Answer(
            passed=len(differences_before) == 0 and len(differences_after) > 0,
            found=f"{len(differences_before)} differences in a sound file, and {len(differences_after)} after an edit",
        )

    def _read_plates(self, path: Path, id_pattern: str = "") -> list[Plate]:
        return load_plates(self._workspace, [path], "donors", ASSAY, Profile(id_pattern=id_pattern)).plates

    def _read_people(self, file_name: str) -> SampleSet:
        return samples_of(self._workspace, self._read_plates(FOLDER / file_name), ASSAY)

    @cached_property
    def _validation(self) -> Validation:
        donors = self._read_people("SIMULATED donors.csv")
        reference = self._read_people("SIMULATED reference.csv")
        # Cached fits would say nothing of this installation's libraries.
        return validate(self._workspace, donors, reference, ASSAY, Settings(procedure="published"), cached=False)

    def _estimate_donors(self) -> CaseFile:
        method = parse_method(method_bytes(self._validation.method), "method.json")
        plates = self._read_plates(FOLDER / "SIMULATED donors.csv")
        return estimate_ages(self._workspace, method, Runs(plates=tuple(plates)))

    def _score_array_file(self, file_name: str) -> ArrayRun:
        path = self._scratch / file_name
        path.write_bytes(self._array_files[file_name])
        return scoring.score_arrays(self._workspace, [path])


def _difference(first: float | None, second: float | None) -> float:
    """Infinite where a value is missing or is no number, so that the check fails."""
    if first is None or second is None or math.isnan(first - second):
        return math.inf
    return abs(first - second)


def _compare(values: Sequence[float | None], expected: Sequence[float | None], tolerance: float) -> Answer:
    largest = max(_difference(value, known) for value, known in zip(values, expected, strict=True))
    return Answer(
        passed=largest <= tolerance,
        found=f"{counted(len(expected), 'value')}, off by at most {largest:.2g} (limit {tolerance:g})",
    )


def _check_report(report: Rendered, sample_name: str) -> Answer:
    """The PDF has several pages, and the workbook names the sample."""
    pages = len(re.findall(rb"/Type ?/Page\b", report.pdf))
    with zipfile.ZipFile(io.BytesIO(report.xlsx)) as workbook:
        names_sample = sample_name.encode() in workbook.read("xl/sharedStrings.xml")
    workbook_words = "a workbook with its samples" if names_sample else "a workbook without its samples"
    return Answer(passed=names_sample and pages > 1, found=f"a PDF of {counted(pages, 'page')}, and {workbook_words}")


def _check_passphrase() -> Answer:
    key = scrypt_key("password", b"NaCl", n=1024, r=8, p=16).hex()
    return Answer(passed=key == SCRYPT_RFC_7914, found=f"scrypt gives {key[:16]}…")


def _ranking_from_r() -> list[ModelFromR]:
    lines = (FOLDER / "SIMULATED ranking from R.csv").read_text("utf-8").splitlines()
    return [ModelFromR(row["family"], row["terms"], float(row["mad"])) for row in csv.DictReader(lines)]


def _array_files() -> dict[str, bytes]:
    """One sample that equals the reference means, in each form of file, by name."""
    means = probe_reference().means
    plain = csv_text(["probe", ARRAY_SAMPLE], means.items()).encode()
    suffixed_rows = [(f"{probe}_TC21", beta) for probe, beta in means.items()]
    return {
        PLAIN_ARRAY_FILE: plain,
        "betas.csv.gz": gzip.compress(plain),
        "betas.zip": _zip_file(PLAIN_ARRAY_FILE, plain),
        "samples in rows.csv": csv_text(["sample", *means], [[ARRAY_SAMPLE, *means.values()]]).encode(),
        "EPICv2.csv": csv_text(["probe", ARRAY_SAMPLE], suffixed_rows).encode(),
        "signals.csv": _signals_file(means),
        "series matrix.txt": _series_matrix_file(means),
    }


def _zip_file(member_name: str, content: bytes) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(member_name, content)
    return buffer.getvalue()


def _signals_file(betas: dict[str, float]) -> bytes:
    rows = [(probe, beta * TOTAL_SIGNAL, (1 - beta) * TOTAL_SIGNAL - SIGNAL_OFFSET) for probe, beta in betas.items()]
    return csv_text(["probe", "S Methylated Signal", "S Unmethylated Signal"], rows).encode()


def _series_matrix_file(betas: dict[str, float]) -> bytes:
    rows = "".join(f'"{probe}"\t{beta}\n' for probe, beta in betas.items())
    return f'!series_matrix_table_begin\n"ID_REF"\t"S"\n{rows}!series_matrix_table_end\n'.encode()
