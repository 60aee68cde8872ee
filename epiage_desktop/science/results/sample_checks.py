"""Whether a method was validated for a sample like this one, and for its age."""

from collections.abc import Iterator

from epiage_desktop.domain.common.messages import message
from epiage_desktop.domain.measurement.tissue import ASSUMED, tissue_of
from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.sample import Sample, Scheme


def sample_findings(method: Method, sample: Sample, casework: bool) -> Iterator[Finding]:
    yield from _tissue_findings(method, sample.tissue.strip())
    if sample.single_source is False:
        yield Finding("withheld", "mixture", message("estimate.mixture"))
    yield from _input_findings(sample.dna_ng, method.min_dna_ng, casework)


def _tissue_findings(method: Method, stated: str) -> Iterator[Finding]:
    is_validated = tissue_of(stated) == tissue_of(method.tissue)
    if stated and not is_validated:
        text = message("estimate.other-tissue", tissue=stated, validated=method.tissue)
        yield Finding("withheld", "other-tissue", text)
    elif not is_validated:
        text = message("estimate.other-assumed-tissue", tissue=ASSUMED, validated=method.tissue)
        yield Finding("withheld", "other-tissue", text)
    elif not stated:
        yield Finding("ok", "assumed-tissue", message("estimate.assumed-tissue", tissue=ASSUMED))


def _input_findings(dna_ng: float | None, least_ng: float | None, casework: bool) -> Iterator[Finding]:
    if dna_ng is None:
        if casework:
            yield Finding("review", "unknown-input", message("estimate.unknown-input"))
    elif least_ng is None:
        if casework:
            yield Finding("review", "unvalidated-input", message("estimate.unvalidated-input", ng=dna_ng))
    elif dna_ng < least_ng:
        yield Finding("withheld", "low-input", message("estimate.low-input", ng=dna_ng, least=least_ng))


def age_findings(method: Method, age: float, scheme: Scheme | None) -> Iterator[Finding]:
    if not method.youngest <= age <= method.oldest:
        text = message("estimate.beyond-ages", youngest=method.youngest, oldest=method.oldest)
        yield Finding("review", "beyond-ages", text)
    if scheme is None:
        yield Finding("review", "no-interval", message("estimate.no-interval", scheme=str(method.schemes[0])))
    if not method.informative:
        yield Finding("review", "uninformative", message("estimate.uninformative"))
