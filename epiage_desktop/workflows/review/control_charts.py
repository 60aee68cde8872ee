"""The lab's controls, from run to run."""

from epiage_desktop.domain.measurement.assay import Assay
from epiage_desktop.domain.quality.chart import Chart
from epiage_desktop.domain.quality.control import PlateCheck
from epiage_desktop.science.quality.drift import charts
from epiage_desktop.science.quality.samples import Rules, assemble
from epiage_desktop.storage.workspace import Workspace
from epiage_desktop.workflows.importing.runs import plates_of, runs
from epiage_desktop.workflows.lab.settings import limits_of
from epiage_desktop.workflows.review.decisions import decisions_on


def control_charts(workspace: Workspace, assay: Assay) -> tuple[list[Chart], bool]:
    """The charts, and whether any run is simulated. The donors' runs set the centre and the spread."""
    found = [run for run in runs(workspace, assay=assay.name) if run.use in ("donors", "casework")]
    found.sort(key=lambda run: run.run_date or run.imported[:10])
    limits, simulated = limits_of(workspace), False
    checks: list[PlateCheck] = []
    for run in found:  # one at a time, since there may be thousands
        rules = Rules(limits=limits, decisions=decisions_on(workspace, [run.id]), only=())
        controls = assemble(plates_of(workspace, [run.id]), assay.site_names, rules)
        checks += controls.quality.plates if controls.quality else ()
        simulated = simulated or controls.simulated
    return charts(checks, {run.id for run in found if run.use == "donors"}), simulated
