"""The forms in which an analyst decides on findings and wells."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QWidget

from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.quality.control import KIND_NAMES, Control, PlateCheck
from epiage_desktop.domain.quality.decision import ACTION_NAMES, Action, Decision
from epiage_desktop.domain.quality.finding import Finding
from epiage_desktop.domain.quality.quality_record import WellUse
from epiage_desktop.domain.quality.sample import Sample
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.inputs import LARGEST_CONTROL_VALUE, Choice, Option
from epiage_desktop.gui.widgets.reason import ReasonForm
from epiage_desktop.gui.widgets.text import without_shortcut
from epiage_desktop.workflows.review.decisions import about, accept, decide_rerun, undo
from epiage_desktop.workflows.review.well_decisions import exclude_wells, state_well_contents

QUALITY_MARKS = {"check": " (check)", "failed": " (failed)"}
# More than these would not fit on the screen.
MOST_WELLS = 48
MOST_READINGS = 9


class RerunWording(NamedTuple):
    title: str
    confirm: str


RERUNS: dict[Action, RerunWording] = {
    "replace": RerunWording("Replace the other runs with one", "Replace"),
    "join": RerunWording("Join as further runs of the same PCRs", "Join"),
    "join-as-pcr": RerunWording("Join as further PCRs", "Join"),
    "separate": RerunWording("Keep apart, as different people", "Keep"),
}


def ask_to_accept(
    parent: QWidget, session: Session, sample: Sample, findings: Sequence[Finding], evidence: str
) -> None:
    doubts = [finding for finding in findings if finding.status == "review"]
    paragraphs = [f"“{sample.name}” is in review:", *(sentence(finding.text) for finding in doubts)]
    form = ReasonForm(parent, session, "Accept the findings", "\n\n".join(paragraphs), confirm="Accept")
    form.ask(lambda: form.write_with_reason(accept, sample, doubts, evidence))


def ask_to_undo(parent: QWidget, session: Session, decision: Decision) -> None:
    intro = f"{sentence(ACTION_NAMES[decision.action])}: {sentence(decision.about)}"
    form = ReasonForm(parent, session, "Undo the decision", intro, confirm="Undo")
    form.ask(lambda: form.write_with_reason(undo, decision))


class ExclusionForm(ReasonForm):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        wells: Sequence[WellUse],
        selected: Sequence[WellUse],
        sites: Sequence[str],
    ) -> None:
        intro = "Excluded values stay on record, and leave the sample's mean."
        super().__init__(parent, session, "Exclude wells", intro, confirm="Exclude")
        if len(wells) > 1 and len(selected) >= len(wells):
            selected = []  # to exclude a whole sample, the analyst ticks each well
        self._wells = wells[:MOST_WELLS]
        self._boxes = []
        for use in self._wells:
            box = self.fields.add(QCheckBox(without_shortcut(_well_with_readings(use))))
            box.setChecked(use in selected)
            self._boxes.append(box)
        single_sites = [(f"Only {site}", (site,)) for site in sites]
        self._sites = self.fields.add(Choice("Values", [("The whole well", ()), *single_sites]))

    def submit(self) -> None:
        ticked = [use for use, box in zip(self._wells, self._boxes, strict=True) if box.isChecked()]
        self.write_with_reason(exclude_wells, ticked, self._sites.value)


def _well_with_readings(use: WellUse) -> str:
    well = use.well
    name = f"{well.where}, PCR {well.pcr}" if well.pcr else well.where
    values = []
    for reading in well.readings[:MOST_READINGS]:
        if reading.percent is not None:
            values.append(f"{reading.percent:.1f}{QUALITY_MARKS.get(reading.quality, '')}")
    return f"{name}:   {'   '.join(values) or 'no result'}"


class RerunForm(ReasonForm):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        action: Action,
        wells_by_sample: Sequence[Sequence[WellUse]],
        plates: Sequence[PlateCheck],
    ) -> None:
        names = listed(f"“{wells[0].sample}”" for wells in wells_by_sample if wells)
        super().__init__(parent, session, RERUNS[action].title, f"For {names}.", confirm=RERUNS[action].confirm)
        self._action = action
        self._wells_by_sample = wells_by_sample
        self._kept_run = Choice("The run to keep", _run_options(wells_by_sample, plates))
        if action == "replace":
            self.fields.add(self._kept_run)

    def submit(self) -> None:
        self.write_with_reason(decide_rerun, self._action, self._wells_by_sample, self._kept_run.value)


def _run_options(wells_by_sample: Sequence[Sequence[WellUse]], plates: Sequence[PlateCheck]) -> list[Option]:
    """The runs that hold these samples, newest first."""
    run_ids: set[str] = set()
    for wells in wells_by_sample:
        run_ids.update(use.id.plate for use in wells)
    options = []
    for check in reversed(plates):
        if check.plate in run_ids:
            text = f"{check.file} (a control failed)" if check.failed else check.file
            options.append((text, check.plate))
    return options


class WellContentsForm(ReasonForm):
    def __init__(self, parent: QWidget, session: Session, wells: Sequence[WellUse]) -> None:
        super().__init__(parent, session, "Say what the wells hold", f"{sentence(about(wells))}.", confirm="Say")
        self._wells = wells
        controls = [(f"{sentence(name)} control", kind) for kind, name in KIND_NAMES.items()]
        self._kind = self.fields.add(Choice("They hold", [("A person's sample", None), *controls]))
        hint = "Percent for an intermediate control, years for a known-age one"
        self._expected = self.fields.add_field("Expected", hint=hint)

    def submit(self) -> None:
        self.write_with_reason(state_well_contents, self._wells, self._control())

    def _control(self) -> Control | None:
        kind = self._kind.value
        if kind is None:
            return None
        expected = self._expected.number(0, LARGEST_CONTROL_VALUE) if kind in ("intermediate", "known-age") else None
        return Control(name=self._wells[0].sample, kind=kind, expected=expected)
