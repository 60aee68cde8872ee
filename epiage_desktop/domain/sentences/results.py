"""Findings on an estimate."""

from epiage_desktop.domain.sentences.common import Sentences

SENTENCES: Sentences = {
    "finding.accepted": "{finding} Accepted by {who}: {reason}.",
    "estimate.missing-site": "The method needs {sites}, for which there is no usable value.",
    "estimate.fractions": (
        "The profile fits the method far better at 100 times its scale: it seems to hold fractions, not percent."
    ),
    "estimate.reversed": (
        "The profile fits the method far better with its CpGs in reverse order. Check the position-to-CpG map."
    ),
    "estimate.far-profile": (
        "The profile is far from all those that the method was validated on "
        "(distance {distance:.1f}; the limit is {limit:.1f})."
    ),
    "estimate.far-clock-age": (
        "The clock age is far from all those that the method was validated on "
        "(distance {distance:.1f}; the limit is {limit:.1f})."
    ),
    "estimate.other-tissue": "The sample is {tissue}, and the method was validated for {validated}.",
    "estimate.other-assumed-tissue": (
        "No tissue is stated, which is taken to mean {tissue}, and the method was validated for {validated}."
    ),
    "estimate.assumed-tissue": "The tissue was assumed to be {tissue}.",
    "estimate.mixture": "The sample is a mixture; the method was validated on one person's DNA.",
    "estimate.unknown-input": "The DNA input is not known.",
    "estimate.unvalidated-input": (
        "The method records no least DNA input, so it is not known whether {ng:g} ng is enough."
    ),
    "estimate.low-input": "The DNA input of {ng:g} ng is below the {least:g} ng that the method was validated for.",
    "estimate.beyond-ages": "The estimate lies outside the validated ages, {youngest:g} to {oldest:g}.",
    "estimate.no-interval": "There is no interval: the leanest validated scheme is {scheme}, and the sample has less.",
    "estimate.uninformative": "In its validation, this method did no better than guessing the donors' median age.",
    "item.other-tissue": "The item is entered as {entered}, and its file says {in_file}.",
    "item.unknown-source": "It is not known whether the DNA is one person's.",
    "item.taken-out": "This item once had wells of run {runs}, which were taken out of the case.",
    # These two also stand in for the words of a format-1 decision, and signatures bind to their English there.
    "about.a-control": "a control",
    "about.overruled-well": "{well} of run {run}, which is named like a control",
}
