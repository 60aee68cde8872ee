"""The disclosure bundle of one case, and recomputing its results elsewhere."""

from collections.abc import Iterator
from hashlib import sha256
from math import isclose
from pathlib import Path, PurePath
from typing import NamedTuple

from epiage_desktop.domain.casework.case import NOT_ISSUED
from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.casework.estimate import Estimate
from epiage_desktop.reports.layout.csv_table import csv_text
from epiage_desktop.reports.layout.document import SOFTWARE, Table
from epiage_desktop.reports.layout.render import render
from epiage_desktop.reports.quality import tables as quality
from epiage_desktop.science.results.results import results_of
from epiage_desktop.storage.bundle_file import FORMAT, Bundle, bundle_bytes, read_bundle
from epiage_desktop.storage.files import write_files
from epiage_desktop.storage.method_file import method_bytes, method_hash
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.casework.case_basis import case_file, issued_file
from epiage_desktop.workflows.casework.cases import case_of
from epiage_desktop.workflows.casework.estimates import estimate_report
from epiage_desktop.workflows.methods.exports import stored_report
from epiage_desktop.workflows.methods.methods import export_notice

README = """Disclosure bundle of the case {reference} {stamps}

There is a folder for each report. It holds the report, the method, the readings of this case's wells and of the
controls, and the analyst's decisions. An imported file is included only if it holds nothing else; otherwise the
report gives its SHA-256 hash. case.json holds all that the results were computed from.

To recompute them, in any installation of EpiAge Desktop: Lab > Recompute a disclosure bundle, or

    epiage recompute BUNDLE.zip

{notices}
"""


class Recomputed(NamedTuple):
    files: dict[str, CaseFile]  # by report
    differences: list[str]

    @property
    def verdict(self) -> str:
        return "\n".join(self.differences) or "Every result was recomputed, and is as it was reported."


def disclose(workspace: Workspace, id: str) -> tuple[bytes, str]:
    """The bundle, and what its sender must know."""
    case = case_of(workspace, id)
    files = {report.id: issued_file(workspace, report) for report in case.reports}
    reports = {report.id: stored_report(workspace, report.pdf, report.xlsx) for report in case.reports}
    if not case.closed:
        files[NOT_ISSUED] = case_file(workspace, case)
        reports[NOT_ISSUED] = render(estimate_report(workspace, files[NOT_ISSUED]))
    notices = " ".join(dict.fromkeys(export_notice(file.basis.method) for file in files.values()))
    stamps = " ".join(dict.fromkeys(stamp for file in files.values() for stamp in file.stamps))
    members = {"README.txt": README.format(reference=case.details.reference, stamps=stamps, notices=notices).encode()}
    for report, file in files.items():
        own = {"report.pdf": reports[report].pdf, "report.xlsx": reports[report].xlsx, **dict(_inputs(workspace, file))}
        members |= {f"{report}/{name}": data for name, data in own.items()}
    return bundle_bytes(Bundle(FORMAT, SOFTWARE, files), members), notices


def save_bundle(workspace: Workspace, id: str, path: Path, bundle: bytes) -> None:
    what = f"Disclosed the case {case_of(workspace, id).details.reference}"
    with workspace.action(what, f"{path.name}, SHA-256 {sha256(bundle).hexdigest()}"):
        write_files({path: bundle})


def _inputs(workspace: Workspace, file: CaseFile) -> Iterator[tuple[str, bytes]]:
    def csv(table: Table) -> bytes:
        return csv_text([column.title for column in table.columns], table.rows).encode("utf-8-sig")

    basis = file.basis
    yield "method.json", method_bytes(basis.method)
    yield "decisions.csv", csv(quality.decisions_table(basis.decisions))
    if file.quality:
        yield "readings.csv", csv(quality.readings_table(file.quality))
    for id, extract in basis.arrays.items():
        betas = zip(extract.probes, *(sample.betas for sample in extract.samples), strict=True)
        yield f"betas {id[:8]}.csv", csv_text(["probe", *(each.name for each in extract.samples)], betas).encode()
    for plate in basis.plates:
        if plate.whole_file and (data := workspace.file(plate.source.sha256)):
            yield f"run {plate.id[:8]}{PurePath(plate.source.name).suffix}", data


def recompute(path: Path) -> Recomputed:
    bundle, intact = read_bundle(path)
    differences = [] if intact else ["A file in the bundle was changed, added or removed: the checksums differ."]
    files = {}
    for report, file in bundle.files.items():
        files[report] = again = results_of(file.basis, file.stamps)
        if method_hash(file.basis.method) != file.basis.details.method:
            differences.append(f"{report}: the method is not the one that the case names.")
        if any(signature.signed != file.basis.hash for signature in file.signatures):
            differences.append(f"{report}: the inputs are not those that were signed.")
        reported, found = ({each.sample.name: each.estimate for each in one.results} for one in (file, again))
        for name in reported | found:
            if name not in reported.keys() & found.keys() or not _same(reported[name], found[name]):
                differences.append(f"{report}: the result for “{name}” differs from the reported one.")
    return Recomputed(files, differences)


def _same(first: Estimate, second: Estimate) -> bool:
    """Processors differ in the last bits of a sum."""
    pairs = ((first.age, second.age), (first.lower, second.lower), (first.upper, second.upper))
    return first.status == second.status and all(
        a is b if a is None or b is None else isclose(a, b, abs_tol=1e-6) for a, b in pairs
    )
