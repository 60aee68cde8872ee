"""The lab's controls, from run to run."""

from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.measurement.run import RunEntry
from epiage_desktop.domain.quality.chart import Chart
from epiage_desktop.domain.quality.control import PlateCheck
from epiage_desktop.science.quality.drift import charts
from epiage_desktop.science.quality.rules import Rules
from epiage_desktop.science.quality.samples import assemble
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.runs import plates_of, run_entries
from epiage_desktop.workflows.lab.settings import limits_of
from epiage_desktop.workflows.review.decisions import decisions_on


def control_charts(workspace: Workspace, assay: Assay) -> tuple[list[Chart], bool]:
    """The charts, and whether any run is simulated. The donors' runs set the centre and the spread."""
    charted_runs = [run for run in run_entries(workspace, assay=assay.name) if run.use in ("donors", "casework")]
    charted_runs.sort(key=_day_of)
    limits = limits_of(workspace)
    simulated = False
    checks: list[PlateCheck] = []
    for run in charted_runs:  # one at a time, since there may be thousands
        only_controls = Rules(limits=limits, decisions=decisions_on(workspace, [run.id]), only=())
        judged = assemble(plates_of(workspace, [run.id]), assay.site_names, only_controls)
        assert judged.quality is not None
        checks += judged.quality.plates
        simulated = simulated or judged.simulated
    validation_plates = {run.id for run in charted_runs if run.use == "donors"}
    return charts(checks, validation_plates), simulated


def _day_of(run: RunEntry) -> str:
    """The day of its import, where its file gives no date."""
    return run.run_date or run.imported.partition("T")[0]
