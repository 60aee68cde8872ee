"""Defining an assay: its sites, and the position at which the instrument reads each."""

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.measurement.assay import Assay, PositionMap, Site
from epiage_desktop.gui.session import Session
from epiage_desktop.gui.widgets.basic import Choice, button, label, row, typed_number
from epiage_desktop.gui.widgets.entries import Entries
from epiage_desktop.gui.widgets.form import Form
from epiage_desktop.workflows.importing.assays import assays, profiles, remove_profile, save_assay

UNUSED = "-"
TITLES = ("Site", "Locus", "Coordinate", "Name on the instrument", "Position")
INTRO = (
    f"A row for each position that the instrument reads; write {UNUSED} as the site of one that you do not use. Where "
    "loci are read in separate wells, give each its assay's name on the instrument. For tables with a column per "
    "site, leave the positions empty. Runs that are already imported keep their sites."
)


def rows_of(assay: Assay) -> list[tuple[str, ...]]:
    sites = {site.name: (site.name, site.locus, site.coordinate) for site in assay.sites}
    placed = [
        (*sites.get(name or "", (UNUSED, "", "")), each.instrument_assay, str(position))
        for each in assay.maps
        for position, name in enumerate(each.sites, 1)
    ]
    order = {name: at for at, name in enumerate(sites)}
    return sorted(placed, key=lambda texts: order.get(texts[0], len(order))) or [
        (*site, "", "") for site in sites.values()
    ]


def assay_from(name: str, rows: list[list[str]]) -> Assay:
    rows = [texts for texts in rows if any(texts)]
    wells: dict[str, dict[int, str | None]] = {}
    for site, _, _, instrument, text in rows:
        if text:
            position = round(typed_number(text, f"The position of {site}", 1, 200))
            if position in wells.setdefault(instrument, {}):
                raise Refusal(f"Two rows have position {position}.")
            wells[instrument][position] = None if site == UNUSED else site
    sites = dict.fromkeys(Site(*texts[:3]) for texts in rows if texts[0] != UNUSED)
    maps = (PositionMap(tuple(map(own.get, range(1, max(own) + 1))), instrument) for instrument, own in wells.items())
    return Assay(name, tuple(sites), tuple(maps))


def edit_assays(parent: QWidget, session: Session) -> None:
    form = Form(parent, session, "Assays", INTRO)
    options = [*((each.name, each) for each in assays(session.workspace)), ("A new assay", Assay("", (Site("CpG1"),)))]
    which = form.fields.add(Choice("Start from", options))
    name, genome = form.fields.field("Name", hint="Another name makes another assay"), form.fields.field("Genome build")
    table, confirmed = Entries("Sites", TITLES), QCheckBox("I have checked which CpG each position is")
    saved = Choice("Import profile", ((each.name, each.name) for each in profiles(session.workspace)))

    def show() -> None:
        name.setText(which.value.name)
        genome.setText(which.value.genome)
        table.fill(rows_of(which.value))
        confirmed.setChecked(which.value.confirmed)

    def reverse() -> None:
        rows = table.rows
        count = {texts[3]: sum(other[3] == texts[3] for other in rows) for texts in rows}
        table.fill((*t[:4], str(count[t[3]] + 1 - int(t[4])) if t[4].isdecimal() else t[4]) for t in rows)
        confirmed.setChecked(False)

    def submit() -> None:
        assay = assay_from(name.value, table.rows)
        citation = which.value.citation if assay.sites == which.value.sites else ""
        form.write(save_assay, replace(assay, genome=genome.value, citation=citation, confirmed=confirmed.isChecked()))

    form.body.addWidget(table, 1)
    form.body.addLayout(row(confirmed, None, button("Reverse the positions", reverse)))
    if saved.count():
        forget = button("Forget it", lambda: form.write(remove_profile, saved.value))
        form.body.addLayout(row(label("Import profile", wrap=False), saved, forget, None))
    table.edited.connect(lambda: confirmed.setChecked(False))
    which.currentIndexChanged.connect(show)
    show()
    form.ask(submit, (860, 620))
