"""The tables and figures of scored arrays."""

from epiage_desktop.domain.arrays.array import ArrayRun
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.figures import clocks as figures
from epiage_desktop.gui.widgets.gallery import Exhibit, FigureExhibit, TableExhibit
from epiage_desktop.reports.arrays.array import accuracy_table, clocks_table
from epiage_desktop.reports.layout.document import Column, Table, status_column
from epiage_desktop.workflows.arrays.stored import ScoredArrays


def array_exhibits(scored: ScoredArrays, group_by: str) -> list[Exhibit]:
    run = scored.run
    always: list[Exhibit] = [
        TableExhibit("Quality of each sample", scored.quality),
        TableExhibit("Every result", scored.results),
        TableExhibit("The clocks", clocks_table(run.clocks)),
        FigureExhibit("Coefficients compared", figures.coefficients, (run.clocks, False)),  # they are never simulated
    ]
    if not run.evaluated:
        return always
    return [
        TableExhibit("Against the known ages", accuracy_table(scored.accuracies)),
        FigureExhibit(
            "Predicted against true", figures.predicted_against_true, (run.evaluated, group_by, run.simulated)
        ),
        FigureExhibit("r against median error", figures.r_against_error, (scored.accuracies, run.simulated)),
        FigureExhibit("Error distributions", figures.error_distributions, (run.evaluated, run.simulated)),
        *always,
    ]


def sample_table(run: ArrayRun, sample_number: int) -> Table:
    """How one sample fared under each clock."""
    sample = run.samples[sample_number]
    rows = [(clock.name, sample.ages[clock.name].status, sentence(run.notes_on(sample, clock))) for clock in run.clocks]
    return Table("", [Column("Clock"), status_column(), Column("Notes")], rows)
