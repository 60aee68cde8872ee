"""The figures of the selected sample."""

from collections.abc import Sequence

from epiage_desktop.domain.quality.quality_record import QualityRecord, WellUse
from epiage_desktop.figures.quality import plate_map, replicates
from epiage_desktop.figures.results import interval_figure
from epiage_desktop.gui.review.content import ReviewContent, ReviewedSample
from epiage_desktop.gui.session.session import Session
from epiage_desktop.gui.widgets.figure import FigureView
from epiage_desktop.gui.widgets.layouts import tabs

NO_SAMPLE = "Select a sample."


class SampleFigures:
    def __init__(self, session: Session, *, with_estimates: bool) -> None:
        self._interval = FigureView(session, "Estimate", NO_SAMPLE)
        self._plate_map = FigureView(session, "Plate map", NO_SAMPLE)
        self._replicates = FigureView(session, "Replicates", NO_SAMPLE)
        views = [self._plate_map, self._replicates]
        if with_estimates:
            views.insert(0, self._interval)
        self.tabs = tabs({view.accessibleName(): view for view in views})

    def clear(self) -> None:
        for view in (self._interval, self._plate_map, self._replicates):
            view.clear()

    def draw(self, content: ReviewContent, reviewed: ReviewedSample, wells: Sequence[WellUse]) -> None:
        method = content.method
        if method and reviewed.estimate:
            self._interval.draw(interval_figure, [reviewed.estimate], method.youngest, method.oldest, content.simulated)
        if content.quality and wells:
            self._replicates.draw(replicates, reviewed.sample, content.sites, content.simulated)
            self._draw_plate_map(content.quality, wells, content.simulated)

    def _draw_plate_map(self, quality: QualityRecord, wells: Sequence[WellUse], simulated: bool) -> None:
        """Of the last plate that holds the sample, with the sample's wells marked."""
        plate_id = wells[-1].id.plate
        file_name = next(check.file for check in quality.plates if check.plate == plate_id)
        marked = {use.id for use in wells}
        on_plate = [use for use in quality.wells if use.id.plate == plate_id and use.well.place]
        cells = [(use.well.place, use.state, use.id in marked) for use in on_plate]
        self._plate_map.draw(plate_map, file_name, cells, simulated)
