"""What a signature on a case stands for, and why one no longer counts."""

import re
from collections.abc import Sequence

from msgspec import UNSET

from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.hashes import basis_hash, probe_reference_hash, results_hash, signed_hash
from epiage_desktop.domain.lab.user import Signature, SignedContent
from epiage_desktop.domain.quality.finding import Finding, notes_of
from epiage_desktop.science.results.results import RULES_VERSION
from epiage_desktop.workflows.arrays.clocks import probe_reference

# The codes of the findings with which release 0.1.0 could withhold an item. The first two end in a run and a well.
WITHHELD_BY_FORMAT_1 = re.compile(
    r"(control|conversion) [0-9a-f]{16} .+|no values|join|two ages|two tissues"
    r"|scale|organism|profile|contrast|probes|no means"
    r"|missing-site|reversed|far-profile|other-tissue|item tissue|mixture|low-input"
)


def content_to_sign(file: CaseFile) -> SignedContent:
    """Under this installation's checks."""
    return SignedContent(
        basis=basis_hash(file.basis),
        results=results_hash(file.results),
        rules=RULES_VERSION,
        probe_reference=probe_reference_hash(probe_reference()),
    )


def signed_basis(signature: Signature) -> str:
    """The hash of the basis that was signed, which is all that a format-1 signature covers."""
    return signature.signed if signature.content is UNSET else signature.content.basis


def stands_for(signature: Signature, content: SignedContent) -> bool:
    if signature.content is UNSET:
        return signature.signed == content.basis
    return signature.signed == signed_hash(content)


def signatures_that_count(signatures: Sequence[Signature], file: CaseFile) -> tuple[Signature, ...]:
    """A format-1 signature does not cover the results, so it lapses if a newer check withholds one."""
    standing = [signature for signature in signatures if stands_for(signature, file.signed_content)]
    if newly_withheld(file):
        standing = [signature for signature in standing if signature.content is not UNSET]
    return tuple(standing)


def newly_withheld(file: CaseFile) -> list[Finding]:
    """The findings that withhold an item, and that release 0.1.0 did not have."""
    findings = [finding for result in file.results for finding in result.estimate.findings]
    withholding = [finding for finding in findings if finding.status == "withheld"]
    return [finding for finding in withholding if not WITHHELD_BY_FORMAT_1.fullmatch(finding.code)]


def has_same_checks(first: SignedContent, second: SignedContent) -> bool:
    return first.rules == second.rules and first.probe_reference == second.probe_reference


def signed_before_check(findings: Sequence[Finding]) -> str:
    return f"The case was signed before EpiAge had this check, and must be signed again: {notes_of(findings)}"


def why_it_lapsed(signature: Signature, file: CaseFile) -> str:
    content = file.signed_content
    if signed_basis(signature) != content.basis:
        return "An edit has voided the earlier signatures."
    signed = signature.content
    if signed is UNSET:
        return signed_before_check(newly_withheld(file))
    if signed.rules != content.rules:
        return "The earlier signatures are void: they were given under another version of EpiAge's checks."
    if signed.probe_reference != content.probe_reference:
        return "The earlier signatures are void: they were given under another probe reference."
    return "The earlier signatures are void: the results are not those that were signed."
