"""Every hash that the product makes. Stored ids, signatures and histories rest on these recipes: none may change."""

from __future__ import annotations

import hashlib
import json
import unicodedata
import zlib
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import msgspec

from epiage_desktop.domain.common.messages import in_sentences
from epiage_desktop.domain.common.names import folded
from epiage_desktop.domain.quality.decision import WellId

if TYPE_CHECKING:
    from epiage_desktop.domain.arrays.array import ArrayExtract
    from epiage_desktop.domain.arrays.clock import Clock, ProbeReference
    from epiage_desktop.domain.casework.case_file import Basis, Result
    from epiage_desktop.domain.lab.user import SignedContent
    from epiage_desktop.domain.measurement.donor import DonorSheet
    from epiage_desktop.domain.measurement.plate import Plate, Well
    from epiage_desktop.domain.method.method import Method
    from epiage_desktop.domain.quality.sample import Sample

SHORT = 16  # hexadecimal digits of an id that need only be unique within one lab


# Files


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def sha256_of_blocks(blocks: Iterable[bytes]) -> str:
    """For a file that is too large to hold."""
    running = hashlib.sha256()
    for block in blocks:
        running.update(block)
    return running.hexdigest()


def cache_checksum(key: bytes, body: bytes) -> bytes:
    """Four bytes that show damage, at a fraction of the cost of SHA-256."""
    return zlib.crc32(body, zlib.crc32(key)).to_bytes(4)


def _hash_of_json(content: object) -> str:
    return sha256(msgspec.json.encode(content))


def _short_hash(*facts: object) -> str:
    return sha256(repr(facts).encode())[:SHORT]


# Measurements


def plate_id(wells: Iterable[Well]) -> str:
    """The same for one run in any layout, and in any order of rows and columns."""
    lines = []
    for well in wells:
        results = (reading for reading in well.readings if reading.percent is not None)
        values = sorted(f"{reading.site or reading.position}={reading.percent:.2f}" for reading in results)
        lines.append(f"{folded(well.name)}\t{' '.join(values)}")
    return sha256("\n".join(sorted(lines)).encode())[:SHORT]


def well_id(plate: Plate, well: Well) -> WellId:
    """Holds no name, and is the same in every layout of a run, whose row numbers differ."""
    values = [f"{reading.percent:.2f}" for reading in well.readings if reading.percent is not None]
    return WellId(plate.id, _short_hash(well.place or well.row, values))


def array_run_id(extract: ArrayExtract) -> str:
    """From the measurements, so that a renamed copy of a file is the same run."""
    # Format 1 hashed a sample's fault as its English sentence.
    samples = [in_sentences(sample) if sample.fault else sample for sample in extract.samples]
    return _hash_of_json((extract.probes, samples, extract.clocks))[:SHORT]


def array_well_id(run_id: str, sample_name: str) -> WellId:
    """How items and decisions name one array of a stored file."""
    return WellId(run_id, _short_hash(run_id, sample_name))


def sample_fingerprint(sample: Sample) -> str:
    """Changes whenever a value joins or leaves the sample."""
    wells = []
    for replicate in sample.replicates:
        values = sorted((site, f"{value:.2f}") for site, value in replicate.values.items())
        wells.append((replicate.plate, replicate.well, replicate.pcr, values))
    return _short_hash(sorted(wells))


# Methods and clocks


def method_hash(method: Method) -> str:
    """A method's id. It is of the content, so that a file's spacing and line ends do not change it."""
    # Through its own types first, which spells 20 and 20.0 alike.
    return _hash_of_json(msgspec.json.decode(msgspec.json.encode(method), type=type(method)))


def clock_hash(clock: Clock) -> str:
    """Of all that decides an age, so that a method never meets another clock of the same name."""
    terms = [(probe, float(clock.weights[probe]), clock.means.get(probe)) for probe in sorted(clock.weights)]
    transform = (float(clock.adult_age or 0), clock.unit)
    return _hash_of_json((float(clock.intercept), transform, terms))


def probe_reference_hash(reference: ProbeReference) -> str:
    """Of all in it that can change a finding."""
    return _hash_of_json((reference.gaps, reference.profile, reference.means))


# Cases


def basis_hash(basis: Basis) -> str:
    return _hash_of_json(basis)


def results_hash(results: Iterable[Result]) -> str:
    """Of each sample's ages and findings. The findings' wording is left out."""
    rows = []
    for result in results:
        estimate = result.estimate
        # Rounded, since processors differ in the last bits of a sum.
        ages = [None if age is None else f"{age:.4f}" for age in (estimate.age, estimate.lower, estimate.upper)]
        findings = sorted((finding.status, finding.code) for finding in estimate.findings)
        rows.append((estimate.sample, ages, estimate.level, estimate.scheme, findings))
    return _hash_of_json(rows)


def signed_hash(content: SignedContent) -> str:
    return _hash_of_json(content)


def estimate_evidence(sample: Sample, method_id: str) -> str:
    """All that an estimate's own findings rest on. An analyst's acceptance of one lapses when this changes."""
    return _short_hash(sample_fingerprint(sample), method_id, (sample.tissue, sample.dna_ng, sample.single_source))


# The workspace's keys, which cannot be erased and so may hold no name


def name_key(name: str) -> str:
    """For an assay or an import profile."""
    return sha256(folded(name).encode())[:SHORT]


def reference_key(case_reference: str) -> str:
    return _short_hash(folded(case_reference))


def donor_sheet_key(sheet: DonorSheet) -> str:
    """One workbook may hold several donor sheets."""
    return f"{sheet.use}/{sheet.source.sha256}/{sha256(sheet.source.sheet.encode())[:8]}"


# The history's chain. An outside edit can put a value of any type where text or bytes should be.


def record_digest(salt: object, body: object) -> str:
    if not isinstance(body, bytes):
        body = repr(("not bytes", body)).encode()
    return sha256_of_blocks((repr(salt).encode(), body))


def _chain_hash(*parts: object) -> str:
    return sha256(json.dumps(parts, default=repr).encode())


def action_hash(previous: str, action: int, at: str, who: str, records: Iterable[Sequence[object]]) -> str:
    """`records` are the id, kind, key and digest of each record that the action wrote."""
    return _chain_hash(previous, action, at, who, list(records))


def head_seal(action: int, head: str) -> str:
    return _chain_hash("head", action, head)


# Passphrases


def scrypt_key(passphrase: str, salt: bytes, n: int, r: int, p: int) -> bytes:
    # Keyboards differ in whether an accent is a character of its own.
    typed = unicodedata.normalize("NFKC", passphrase).encode()
    return hashlib.scrypt(typed, salt=salt, n=n, r=r, p=p, maxmem=256 * n * r, dklen=32)
