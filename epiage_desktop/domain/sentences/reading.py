"""Notes on how a file was read, and why an array's values cannot be betas."""

from epiage_desktop.domain.sentences.common import Sentences

SENTENCES: Sentences = {
    # Tables of results. Each note follows the file's name.
    "reading.in-sheet": "{file}, sheet {sheet}: {note}",
    "reading.names-from-column": "the names are taken from column {column}.",
    "reading.numeric-columns": "no heading names a CpG, so these columns are taken as methylation: {headings}.",
    "reading.other-assays": "the wells of {others} are not of the assay {assay}, and are left out.",
    "reading.unnamed-assay": "(unnamed)",
    "reading.sites-by-order": "{labels} are taken in that order as {sites}.",
    "reading.nameless-wells": "these have no name, so each is a sample of its own: {wells}.",
    "reading.rows-left-out": "left out as remarks or summaries: row {rows}.",
    "reading.row-and-text": '{row} ("{text}")',
    # Plate sheets
    "plate-sheet.other-names": "the plate sheet gives other names than the file for {wells}.",
    "plate-sheet.renamed-well": "{place} ({old} is now {new})",
    "plate-sheet.wells-not-listed": "not on the plate sheet, and so named as in the file: {wells}.",
    "plate-sheet.wells-not-in-file": "on the plate sheet, but not in the file: {wells}.",
    # Array files
    "array-file.parts-without-probes": "{file}: no probes in {parts}, so not read.",
    "array-file.sheet": "sheet {sheet}",
    "array-file.sheet-in-archive": "{member} sheet {sheet}",
    "array-file.two-ages": "Samples with two ages in {file}, of which the first was used ({count})",
    "array-file.columns-not-samples": "{file}: not read as samples",
    # An array's fault. The id of its run is a hash of this English, so not a letter of it may change.
    "array-scale.infinite": "A value is infinite.",
    "array-scale.other-scale": "The values look like {apparent}, not {declared}.",
    "array-scale.other-scale-with-example": "The values look like {apparent}, not {declared} ({probe} is {value:g}).",
    "array-scale.other-scale-with-infinity": "The values look like {apparent}, not {declared} ({probe} is {sign}inf).",
    "array-scale.outside": "The values are not all {declared}: {probe} is {value:g}.",
    "array-scale.outside-at-infinity": "The values are not all {declared}: {probe} is {sign}inf.",
    "array-scale.betas": "betas from 0 to 1",
    "array-scale.percentages": "percentages",
    "array-scale.m-values": "M-values",
}
