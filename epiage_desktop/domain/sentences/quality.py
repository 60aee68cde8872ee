"""Findings on wells, controls and replicates, and notes on repeated runs."""

from epiage_desktop.domain.sentences.common import Sentences

SENTENCES: Sentences = {
    "control.no-result": "No result.",
    "control.has-result": "It gave a result in {well}, at {sites}.",
    "control.no-usable-result": "It gave no usable result.",
    "control.missing-sites": "It gave no usable result at {sites}. {result}",
    "control.beyond-limits": "{site} reads {value:g}% in {well}; the limits are {low:g} to {high:g}%.",
    "control.reads": "It reads {least:.1f} to {most:.1f}%.",
    "control.reads-within-limits": "It reads {least:.1f} to {most:.1f}%; the limits are {low:g} to {high:g}%.",
    "control.estimated-age": "It is estimated at {age:.1f} years; the limits are {expected:g} ± {tolerance:.1f}.",
    "control.doubtful-name": (
        "It has a result, and a name that may mean a no-template control. Say what the well holds."
    ),
    "plate.control-failed": "The control “{control}” of {file} failed. {result}",
    "plate.control-incomplete": "The control “{control}” of {file} is incomplete. {result}",
    "plate.control-doubtful": "The control “{control}” of {file} is doubtful. {result}",
    "plate.no-controls": "{file} has no controls.",
    "plate.no-blank": "{file} has no no-template control.",
    "plate.unknown-quality": "The quality of the values in {file} is unknown: it has no instrument flags.",
    "well.unconverted": (
        "Bisulfite conversion failed in {well}: {percent:g}% is unconverted, and the limit is {limit:g}%."
    ),
    "well.excluded": "Well {well} was excluded.",
    "well.replaced": "Well {well} was replaced by a re-run.",
    "well.sites-excluded": "{sites} of {well} was excluded.",
    "well.sites-replaced": "{sites} of {well} was replaced by a re-run.",
    "well.check": "Check at {sites} in {well}.",
    "well.check-without-value": "Check at {sites} in {well}: left out.",
    "well.failed": "Failed at {sites} in {well}: left out.",
    # These two may stand for {sites} and {well} in the three above.
    "well.every-site": "every site",
    "well.with-warnings": "{well} ({warnings})",
    "sample.no-values": "It has no usable value.",
    "sample.gaps": "No usable value at {sites}.",
    "sample.in-two-files": (
        "This name is in two run files ({files}), and may be two people. Join, replace or separate them."
    ),
    "sample.two-tissues": "Its wells name different tissues: {tissues}.",
    "sample.two-ages": "“{name}” has two ages: {age:g} here, and {earlier_age:g} in {earlier_source}.",
    "source.age-sheet": "the age sheet",
    "source.row-of-file": "{file}, row {row}",
    "source.sheet-of-file": "{file} (sheet {sheet})",
    "discordant.at-site": (
        "Discordant replicates: {wells} differ by {gap:.1f} points at {site}; "
        "the limit from the lab’s own scatter is {limit:.1f}."
    ),
    "discordant.at-site-by-default": (
        "Discordant replicates: {wells} differ by {gap:.1f} points at {site}; "
        "the limit from the default scatter is {limit:.1f}."
    ),
    "discordant.on-average": (
        "Discordant replicates: {wells} differ by {gap:.1f} points on average; "
        "the limit from the lab’s own scatter is {limit:.1f}."
    ),
    "discordant.on-average-by-default": (
        "Discordant replicates: {wells} differ by {gap:.1f} points on average; "
        "the limit from the default scatter is {limit:.1f}."
    ),
    # These three stand for {wells} in the four above.
    "replicates.two-pcrs": "PCRs {first} and {second}",
    "replicates.runs-of-pcr": "the runs of PCR {pcr}",
    "replicates.unlabelled": "its wells",
    "repeat.doubled-rows": "{file}: row {rows} repeats an earlier row exactly, and is counted once.",
    "repeat.same-run": "{file} holds the same run as {others}, which is counted once.",
    "repeat.stored-without-flags": (
        "{files} lacks the quality flags. To have them, withdraw it and import this file again."
    ),
    "repeat.shared-wells": "{count} wells of {file} are also in {others}, and are counted once.",
}
