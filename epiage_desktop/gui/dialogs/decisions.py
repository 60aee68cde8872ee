"""The forms in which an analyst decides on findings and wells."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QWidget

from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.quality.control import KIND_NAMES, Control, PlateCheck
from epiage_desktop.domain.quality.decision import ACTION_NAMES, Action, Decision
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.quality_record import WellUse
from epiage_desktop.domain.quality.sample import Sample
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets.basic import Choice
from epiage_desktop.gui.widgets.login import ReasonForm, ask_reason
from epiage_desktop.workflows.review.decisions import about, accept, decide, decide_rerun, undo

FLAGS = {"check": " (check)", "failed": " (failed)"}
RERUNS: dict[Action, str] = {
    "replace": "Replace the other runs with one…",
    "join": "Join as further runs of the same PCRs…",
    "join-as-pcr": "Join as further PCRs…",
    "separate": "Keep apart, as different people…",
}


def accept_findings(
    parent: QWidget, session: Session, sample: Sample, findings: Sequence[Finding], evidence: str
) -> None:
    doubts = [finding for finding in findings if finding.status == "review"]
    intro = "\n\n".join((f"“{sample.name}” is in review:", *(sentence(finding.text) for finding in doubts)))
    ask_reason(parent, session, "Accept the findings", intro, accept, sample, doubts, evidence)


def exclude_wells(
    parent: QWidget, session: Session, uses: Sequence[WellUse], chosen: Sequence[WellUse], sites: Sequence[str]
) -> None:
    form = ReasonForm(parent, session, "Exclude wells", "Excluded values stay on record, and leave the sample's mean.")
    boxes = []
    for use in uses[:48]:
        values = (f"{r.percent:.1f}{FLAGS.get(r.quality, '')}" for r in use.well.readings[:9] if r.percent is not None)
        text = f"{use.well.where}{f', PCR {use.well.pcr}' * bool(use.well.pcr)}:   {'   '.join(values) or 'no result'}"
        boxes.append(form.fields.add(QCheckBox(text.replace("&", "&&"))))
        boxes[-1].setChecked(use in chosen and (len(chosen) < len(uses) or len(uses) == 1))
    site = form.fields.add(Choice("Values", [("The whole well", ()), *((f"Only {site}", (site,)) for site in sites)]))

    def arguments(reason: str) -> tuple[object, ...]:
        ticked = [use for use, box in zip(uses, boxes, strict=False) if box.isChecked()]
        return "exclude", [use.id for use in ticked], about(ticked, site.value), reason, site.value

    form.decide(decide, arguments)


def treat_rerun(
    parent: QWidget,
    session: Session,
    action: Action,
    samples: Sequence[Sequence[WellUse]],
    plates: Sequence[PlateCheck],
) -> None:
    names = listed(f"“{uses[0].sample}”" for uses in samples if uses)
    form = ReasonForm(parent, session, RERUNS[action].rstrip("…"), f"For {names}.")
    used = {use.id.plate for uses in samples for use in uses}
    runs = [
        (f"{check.file}{' (a control failed)' * check.failed}", check.plate) for check in plates if check.plate in used
    ]
    kept = Choice("The run to keep", runs[::-1])
    if action == "replace":
        form.fields.add(kept)
    form.decide(decide_rerun, lambda reason: (action, samples, kept.value, reason))


def say_what_wells_hold(parent: QWidget, session: Session, uses: Sequence[WellUse]) -> None:
    form = ReasonForm(parent, session, "Say what the wells hold", f"{about(uses)}.")
    kinds = [("A person's sample", None), *((f"{name} control", kind) for kind, name in KIND_NAMES.items())]
    kind = form.fields.add(Choice("They hold", kinds))
    expected = form.fields.field("Expected", hint="Percent for an intermediate control, years for a known-age one")

    def arguments(reason: str) -> tuple[object, ...]:
        value = expected.number(0, 125) if kind.value in ("intermediate", "known-age") else None
        control = kind.value and Control(uses[0].sample, kind.value, value)
        return "role", [use.id for use in uses], f"{about(uses)}: {kind.currentText().lower()}", reason, (), control

    form.decide(decide, arguments)


def undo_decision(parent: QWidget, session: Session, decision: Decision) -> None:
    ask_reason(
        parent, session, "Undo the decision", f"{ACTION_NAMES[decision.action]}: {decision.about}", undo, decision
    )
