"""What a signature on a case stands for, and why one no longer counts."""

from msgspec import UNSET

from epiage_desktop.domain.casework.case_file import CaseFile
from epiage_desktop.domain.hashes import basis_hash, probe_reference_hash, results_hash, signed_hash
from epiage_desktop.domain.lab.user import Signature, SignedContent
from epiage_desktop.science.results.results import RULES_VERSION
from epiage_desktop.workflows.arrays.clocks import probe_reference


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


def has_same_checks(first: SignedContent, second: SignedContent) -> bool:
    return first.rules == second.rules and first.probe_reference == second.probe_reference


def why_it_lapsed(signature: Signature, content: SignedContent) -> str:
    signed = signature.content
    if signed is UNSET or signed.basis != content.basis:
        return "An edit has voided the earlier signatures."
    if signed.rules != content.rules:
        return "The earlier signatures are void: they were given under another version of EpiAge's checks."
    if signed.probe_reference != content.probe_reference:
        return "The earlier signatures are void: they were given under another probe reference."
    return "The earlier signatures are void: the results are not those that were signed."
