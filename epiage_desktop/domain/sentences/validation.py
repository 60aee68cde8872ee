"""Notes and cautions of a validation, and why a donor was left out."""

from epiage_desktop.domain.sentences.common import Sentences

SENTENCES: Sentences = {
    "left-out.note": "Left out: “{donor}”. {reason}",
    "left-out.control": "A control.",
    "left-out.in-review": "In review: {findings}",
    "left-out.withheld": "Withheld: {findings}",
    "left-out.missing-site": "No usable value for {sites}.",
    "left-out.no-age": "No age.",
    "left-out.mixture": "A mixture.",
    "left-out.same-values": "The same values as donor {donor}, who counts once.",
    "left-out.also-a-donor": "The same person as donor {donor}.",
    "validation.people-in-both-sets": (
        "{count} of the reference set's people is also among the donors, by name and age or by identical values. "
        "They count as donors, and were kept out of the reference.",
        "{count} of the reference set's people are also among the donors, by name and age or by identical values. "
        "They count as donors, and were kept out of the reference.",
    ),
    "validation.assumed-donor-tissue": "No tissue was stated for {count:,} donors; it was assumed to be {tissue}.",
    "validation.assumed-reference-tissue": (
        "No tissue was stated for {count:,} reference people; it was assumed to be {tissue}."
    ),
    "validation.too-many-sites-to-rank": (
        "The exhaustive ranking and the published procedure are left out: they take up to {most} sites, "
        "and this assay has {count}."
    ),
    "validation.least-input-raised": (
        "No donor had as little as {stated:g} ng of DNA, so the least input is {least:g} ng."
    ),
    "caution.uninformative": (
        "The method does no better than guessing the donors' median age, so all its results go to review. "
        "Check that each age belongs to its sample, and that the donors' ages are wide enough apart."
    ),
    "caution.few-donors": (
        "The donor set is small: {count} donors, where {advised} are advised. "
        "The error and the intervals are themselves uncertain."
    ),
    "caution.narrow-ages": (
        "The donor set is narrow: nine in ten are aged {low:.0f} to {high:.0f}. "
        "Estimates are pulled into that range, and the quoted error does not hold for people outside it."
    ),
    "outlier.too-old": "Reads {years:.0f} years too old.",
    "outlier.too-young": "Reads {years:.0f} years too young.",
    "outlier.far-profile": "The profile is unlike the other donors'.",
    "how.folds": "The {count} donors were dealt into {folds} folds (seed {seed}), each with all their wells.",
    "how.refitted": (
        "Each donor was estimated by the whole procedure, every choice included, run again without their fold."
    ),
    "how.not-fitted": "Each donor was estimated by a model that was not fitted to them.",
    "how.coverage": (
        "Coverage is of intervals set by a second cross-validation, inside the other folds. "
        "Confidence intervals are at 95%, and reflect which donors happened to be tested."
    ),
    "how.search-on-donors": (
        "With no reference set, the search's models were fitted by {folds}-fold cross-validation on the donors; "
        "the choice among them was redone in each fold on those out-of-fold estimates, without fitting them again."
    ),
    "how.hand-picked": (
        "The model was picked by hand with the donors' scores in view, so each error and interval is the larger of "
        "its own and that of the search run inside the folds. The plotted estimates are its own."
    ),
}
