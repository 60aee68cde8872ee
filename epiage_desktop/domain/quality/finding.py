"""Whether a result may be used, and why not."""

from collections.abc import Iterable
from typing import Literal

from epiage_desktop.domain.common.messages import Text, sentence
from epiage_desktop.domain.common.record import Record

Status = Literal["ok", "review", "withheld"]
SEVERITY: tuple[Status, ...] = ("ok", "review", "withheld")


class Finding(Record, frozen=True):
    status: Status  # "ok" is a plain note
    code: str  # stable and unique within its sample, so that an analyst's decision can name it
    text: Text  # for the analyst and the report
    sites: tuple[str, ...] = ()  # the sites that it concerns; none means the whole sample


def status_of(findings: Iterable[Finding]) -> Status:
    return max((finding.status for finding in findings), key=SEVERITY.index, default="ok")


def gravest_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: SEVERITY.index(finding.status), reverse=True)


def notes_of(findings: Iterable[Finding]) -> str:
    """Their sentences, each once, the gravest first."""
    sentences = [sentence(finding.text) for finding in gravest_first(findings)]
    return " ".join(dict.fromkeys(sentences))
