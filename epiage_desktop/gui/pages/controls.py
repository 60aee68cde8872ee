"""Control charts."""

from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.quality.chart import Chart
from epiage_desktop.figures.quality import control_chart
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets.basic import Choice, split
from epiage_desktop.gui.widgets.figure import FigureView
from epiage_desktop.gui.widgets.page import Page
from epiage_desktop.gui.widgets.table import TableView
from epiage_desktop.reports.quality.tables import chart_table
from epiage_desktop.science.quality.drift import LEAST_RUNS
from epiage_desktop.workflows.importing.assays import assay_named, assays
from epiage_desktop.workflows.review.control_charts import control_charts

EMPTY = "Each 0%, 100%, intermediate and known-age control of your donor and casework runs is followed here."


class ControlsPage(Page):
    TITLE = "Controls"
    INTRO = "Each control across runs and reagent lots. Drift is judged against the donors' runs, by Westgard's rules."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.charts: list[Chart] = []
        self.simulated = False
        self.assay, self.which = Choice("Assay"), Choice("Control")
        self.figure, self.table = FigureView(session, "Control chart"), TableView("Runs")
        self.build([self.assay, self.which, None], split(self.figure, self.table, shares=(3, 2), vertical=True))
        self.assay.currentIndexChanged.connect(self.refresh)
        self.which.currentIndexChanged.connect(self._show_chart)

    def refresh(self) -> None:
        self.assay.offer((each.name, each.name) for each in assays(self.workspace))
        self.fetch(control_charts, assay_named(self.workspace, self.assay.value), done=self._show)

    def _show(self, found: tuple[list[Chart], bool]) -> None:
        self.charts, self.simulated = found
        names = [f"{chart.control}: {chart.site}" for chart in self.charts]
        self.which.offer(
            (name + " (drift)" * chart.drifting, name) for name, chart in zip(names, self.charts, strict=True)
        )
        self.which.setEnabled(bool(names))
        self.show_empty("" if names else EMPTY)
        if drifting := listed(name for name, chart in zip(names, self.charts, strict=True) if chart.drifting):
            self.banner.say(f"Drift since the validation, in the newest run: {drifting}.", "bad")
        elif any(chart.centre is not None for chart in self.charts):
            self.banner.say("The newest runs show no drift since the validation.", "good")
        else:
            self.banner.say(f"Drift is judged once {LEAST_RUNS} donor runs have the control." * bool(names))
        self._show_chart()

    def _show_chart(self) -> None:
        if self.charts:
            chart = self.charts[self.which.currentIndex()]
            self.figure.draw(control_chart, chart, self.simulated)
            self.table.show_table(chart_table(chart))
