"""Each control across runs, and whether it drifts."""

from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.wording import listed
from epiage_desktop.domain.quality.chart import Chart
from epiage_desktop.figures.quality import control_chart
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.figure import FigureView
from epiage_desktop.gui.widgets.inputs import Choice, Option, plain_options
from epiage_desktop.gui.widgets.layouts import STRETCH, one_above_other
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
        self._charts: list[Chart] = []
        self._simulated = False
        self._assay = Choice("Assay")
        self._control = Choice("Control")
        self._figure = FigureView(session, "Control chart")
        self.runs = TableView("Runs")
        self.lay_out([self._assay, self._control, STRETCH], one_above_other(self._figure, self.runs, shares=(3, 2)))
        self._assay.currentIndexChanged.connect(self.refresh)
        self._control.currentIndexChanged.connect(self._show_chosen_chart)

    def refresh(self) -> None:
        self._assay.offer(plain_options(assay.name for assay in assays(self.workspace)))
        self.fetch(control_charts, assay_named(self.workspace, self._assay.value), done=self._show_charts)

    def _show_charts(self, charts_and_simulated: tuple[list[Chart], bool]) -> None:
        self._charts, self._simulated = charts_and_simulated
        self._control.offer(_option(chart) for chart in self._charts)
        self._control.setEnabled(bool(self._charts))
        if self._charts:
            self.show_body()
            self._show_verdict()
            self._show_chosen_chart()
        else:
            self.show_empty(EMPTY)
            self.banner.dismiss()

    def _show_verdict(self) -> None:
        drifting = [_name(chart) for chart in self._charts if chart.drifting]
        if drifting:
            self.banner.show_text(f"Drift since the validation, in the newest run: {listed(drifting)}.", "bad")
        elif any(chart.centre is not None for chart in self._charts):
            self.banner.show_text("The newest runs show no drift since the validation.", "good")
        else:
            self.banner.show_text(f"Drift is judged once {LEAST_RUNS} donor runs have the control.")

    def _show_chosen_chart(self) -> None:
        chart = self._charts[self._control.currentIndex()]
        self._figure.draw(control_chart, chart, self._simulated)
        self.runs.show_table(chart_table(chart))


def _name(chart: Chart) -> str:
    return f"{sentence(chart.control)}: {sentence(chart.site)}"


def _option(chart: Chart) -> Option:
    text = f"{_name(chart)} (drift)" if chart.drifting else _name(chart)
    return text, (chart.control, chart.site)
