"""Known answers through every reader, model family, clock and report, for the lab's installation records."""

import csv
import gzip
import io
import platform
import re
import sqlite3
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cache, partial
from math import inf
from pathlib import Path
from typing import NamedTuple

from epiage_desktop.bundled import bundled
from epiage_desktop.domain.arrays.clock import Clock
from epiage_desktop.domain.casework.case_file import CaseFile, Runs
from epiage_desktop.domain.common.progress import Progress, silent
from epiage_desktop.domain.common.wording import counted, date_and_time
from epiage_desktop.domain.hashes import scrypt_key
from epiage_desktop.domain.measurement.plate import Plate
from epiage_desktop.domain.measurement.profile import Profile
from epiage_desktop.domain.method.combination import ADVISED, FAMILIES
from epiage_desktop.domain.method.validation import Settings, Validation
from epiage_desktop.domain.quality.sample import SampleSet
from epiage_desktop.reports.layout.csv_table import csv_text
from epiage_desktop.reports.layout.document import (
    SOFTWARE,
    Document,
    Facts,
    Paragraph,
    Section,
    Signatures,
    Table,
    columns,
)
from epiage_desktop.reports.layout.render import Rendered, render
from epiage_desktop.storage.method_file import method_bytes, parse_method
from epiage_desktop.storage.workspace import Workspace, now
from epiage_desktop.workflows.arrays import scoring as arrays
from epiage_desktop.workflows.arrays.clocks import bundled_clocks, probe_reference
from epiage_desktop.workflows.casework.estimates import estimate_ages, estimate_report
from epiage_desktop.workflows.importing.assays import custom_assay
from epiage_desktop.workflows.importing.donors import load_ages
from epiage_desktop.workflows.importing.plates import load_plates
from epiage_desktop.workflows.lab.backups import verify
from epiage_desktop.workflows.lab.reports import report_heading
from epiage_desktop.workflows.methods.exports import method_report
from epiage_desktop.workflows.methods.methods import save_draft
from epiage_desktop.workflows.methods.validation import validate
from epiage_desktop.workflows.review.samples import samples_of

FOLDER = bundled("resources", "selftest")
ASSAY = custom_assay("ABC")
MEANS = (12.5, 42.5, 82.5)  # PCR A reads 10.5 and 11.5 at the first site, PCR B 14; and so on
TOLERANCES = {"MQR": 1e-5, "SVMr": 0.06, "SVMl": 0.06, "SVMp": 0.06, "GBR": 0.5, "mMDA": 0.5}  # years, against R
SCRYPT_RFC_7914 = "fdbabe1c9d3472007856e7190d01e9fe7c6ad7cbc8237830e77376634b373162"
SOURCES = (
    "All inputs are SIMULATED. The models' answers were computed in R (lm, e1071, gbm and missMDA), as were the "
    "clocks'; the passphrase key is a test vector of RFC 7914."
)
Answer = tuple[bool, str]


class Check(NamedTuple):
    name: str
    passed: bool
    found: str

    @property
    def verdict(self) -> str:
        return "pass" if self.passed else "FAIL"


def _near(found: Sequence[float | None], expected: Sequence[float], tolerance: float) -> Answer:
    gap = max(inf if one is None else abs(one - other) for one, other in zip(found, expected, strict=True))
    return gap <= tolerance, f"{counted(len(expected), 'value')}, off by at most {gap:.2g} (limit {tolerance:g})"


class _Checks:
    def __init__(self, workspace: Workspace, scratch: Path) -> None:
        self.workspace, self.scratch = workspace, scratch
        self.validation = cache(self._validation)

    def all(self) -> Iterator[tuple[str, Callable[[], Answer]]]:
        for path in sorted((FOLDER / "plates").iterdir()):
            yield f"Reader, {path.name.removeprefix('SIMULATED ')}", partial(self.plate, path)
        yield "Reader, donor sheet", self.donor_sheet
        for name, data in _array_files().items():
            yield f"Reader, {name}", partial(self.clock, bundled_clocks()[0], name, data)
        for clock in bundled_clocks():
            yield f"Clock, {clock.name}", partial(self.clock, clock, "betas.csv", _array_files()["betas.csv"])
        for family in FAMILIES:
            yield f"Models, {family}", partial(self.family, family)
        yield "Method file and estimates", self.estimates
        for kind in ("validation", "case", "array"):
            yield f"Report, {kind}", partial(self.report, kind)
        yield "Workspace and history", self.history
        yield "Passphrases", self.passphrase

    def _plates(self, path: Path, pattern: str = "") -> list[Plate]:
        return load_plates(self.workspace, [path], "donors", ASSAY, Profile(id_pattern=pattern)).plates

    def _people(self, name: str) -> SampleSet:
        return samples_of(self.workspace, self._plates(FOLDER / f"SIMULATED {name}.csv"), ASSAY)

    def _validation(self) -> Validation:
        settings = Settings(procedure="published")
        return validate(
            self.workspace, self._people("donors"), self._people("reference"), ASSAY, settings, cached=False
        )

    def plate(self, path: Path) -> Answer:
        [sample] = samples_of(self.workspace, self._plates(path, "{sample}_{pcr}{run}"), ASSAY).samples
        return _near([sample.means.get(site) for site in "ABC" if sample.name == "0012"], MEANS, 1e-9)

    def donor_sheet(self) -> Answer:
        return _near([load_ages(self.workspace, FOLDER / "SIMULATED donor sheet.csv").ages["0012"]], [40], 0.01)

    def clock(self, clock: Clock, name: str, data: bytes) -> Answer:
        (path := self.scratch / name).write_bytes(data)
        [sample] = arrays.score_arrays(self.workspace, [path]).samples
        return _near([sample.ages[clock.name].age], [clock.known_answer or inf], 1e-4)

    def family(self, family: str) -> Answer:
        ranking = self.validation().ranking
        ours = ranking.columns() if ranking else {}
        found = dict(zip(zip(ours["family"], ours["terms"], strict=True), ours["mad"], strict=True))
        theirs = [row for row in _ranking_from_r() if row["family"] == family]
        mads = [float(found[family, row["terms"]] or inf) for row in theirs]
        return _near(mads, [float(row["mad"]) for row in theirs], TOLERANCES[family])

    def _estimated(self) -> CaseFile:
        method = parse_method(method_bytes(self.validation().method), "method.json")
        return estimate_ages(self.workspace, method, Runs(plates=tuple(self._plates(FOLDER / "SIMULATED donors.csv"))))

    def estimates(self) -> Answer:
        """The published procedure's model, through its file, has R's lowest MAD on the donors."""
        errors = [abs((each.estimate.age or inf) - (each.sample.age or 0)) for each in self._estimated().results]
        best = min((row for row in _ranking_from_r() if row["family"] in ADVISED), key=lambda row: float(row["mad"]))
        return _near([sum(errors) / len(errors)], [float(best["mad"])], TOLERANCES[best["family"]])

    def report(self, kind: str) -> Answer:
        workspace, text = self.workspace, "SIM-D40"
        if kind == "validation":
            made = method_report(workspace, save_draft(workspace, self.validation()))
        elif kind == "case":
            made = render(estimate_report(workspace, self._estimated()))
        else:
            run, text = arrays.score_arrays(workspace, [self.scratch / "betas.csv"]), "SIM-Means"
            made = render(arrays.array_report(workspace, run))
        with zipfile.ZipFile(io.BytesIO(made.xlsx)) as book:
            named = text.encode() in book.read("xl/sharedStrings.xml")
        pages = len(re.findall(rb"/Type ?/Page\b", made.pdf))
        return (
            named and pages > 1,
            f"a PDF of {counted(pages, 'page')}, and a workbook {'with' if named else 'without'} its samples",
        )

    def history(self) -> Answer:
        self.workspace.copy_to(path := self.scratch / "Labor Müller.epiage")
        sound = verify(path)[0]
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE history SET who = who || '.'")
        caught = verify(path)[0]
        return not sound and bool(caught), f"{len(sound)} differences in a sound file, and {len(caught)} after an edit"

    def passphrase(self) -> Answer:
        key = scrypt_key("password", b"NaCl", 1024, 8, 16).hex()
        return key == SCRYPT_RFC_7914, f"scrypt gives {key[:16]}…"


def _ranking_from_r() -> list[dict[str, str]]:
    return list(csv.DictReader((FOLDER / "SIMULATED ranking from R.csv").read_text("utf-8").splitlines()))


def _array_files() -> dict[str, bytes]:
    """One sample that equals the reference means, in each form."""
    means = probe_reference().means
    tall = csv_text(["probe", "SIM-Means"], means.items()).encode()
    series = "".join(f'"{probe}"\t{beta}\n' for probe, beta in means.items())
    signals = [(probe, beta * 1e7, (1 - beta) * 1e7 - 100) for probe, beta in means.items()]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("betas.csv", tall)
    return {
        "betas.csv": tall,
        "betas.csv.gz": gzip.compress(tall),
        "betas.zip": packed.getvalue(),
        "samples in rows.csv": csv_text(["sample", *means], [["SIM-Means", *means.values()]]).encode(),
        "EPICv2.csv": csv_text(["probe", "SIM-Means"], ((f"{p}_TC21", beta) for p, beta in means.items())).encode(),
        "signals.csv": csv_text(["probe", "S Methylated Signal", "S Unmethylated Signal"], signals).encode(),
        "series matrix.txt": f'!series_matrix_table_begin\n"ID_REF"\t"S"\n{series}!series_matrix_table_end\n'.encode(),
    }


def run_checks(progress: Progress = silent) -> list[Check]:
    done = []
    with tempfile.TemporaryDirectory() as scratch, Workspace.in_memory(practice=True) as workspace:
        checks = list(_Checks(workspace, Path(scratch)).all())
        for at, (name, check) in enumerate(checks):
            progress(at / len(checks), name)
            try:
                done.append(Check(name, *check()))
            except Exception as error:  # a broken installation must fail its check, not stop the certificate
                done.append(Check(name, False, f"{type(error).__name__}: {error}"))
    return done


def installation() -> list[tuple[str, str]]:
    return [
        ("Software", SOFTWARE),
        ("System", platform.platform()),
        ("Computer", platform.node()),
        ("Date", date_and_time(now())),
    ]


def verdict(checks: Sequence[Check]) -> str:
    if failed := sum(not check.passed for check in checks):
        return f"FAILED: {failed} of {len(checks)} checks. Do not use this installation."
    return f"PASSED: this installation gives all {len(checks)} known answers."


def certificate(workspace: Workspace, checks: Sequence[Check]) -> Document:
    table = Table(
        "Checks", columns("Check", "Verdict", "Found"), [(c.name, c.verdict, c.found) for c in checks], SOURCES
    )
    sections = [
        Section("Result", [Paragraph(verdict(checks), emphasis=True), Facts(installation())]),
        Section("Checks", [table]),
        Section("For the laboratory's records", [Signatures([("Checked by", "", "")])]),
    ]
    return Document("Self-test certificate", report_heading(workspace, "TEST"), sections)


def certified(workspace: Workspace, progress: Progress = silent) -> Rendered:
    return render(certificate(workspace, run_checks(progress)))
