"""Findings, notes and history entries on arrays and their clocks."""

from epiage_desktop.domain.sentences.common import Sentences

SENTENCES: Sentences = {
    # Findings on an array, whatever the clock
    "array.other-organism": "The file gives the organism as {organism}.",
    "array.unchecked-profile": (
        "With fewer than {fewest} reference probes, it was not checked to be a human methylation profile."
    ),
    "array.low-correlation": (
        "Not a human methylation profile: "
        "its correlation with the reference means is {correlation:.3f}, and the limit is {limit}."
    ),
    "array.wrong-contrast": (
        "The betas span {contrast:.2f} times the range of the reference means: a failed array, or a wrong scale."
    ),
    "array.rescaled": "Rescaled to 0 to 1 from {low:.4g} to {high:.4g}.",
    "array.rescaled-from-afar": (
        "Rescaled to 0 to 1 from {low:.4g} to {high:.4g}. If these were M-values, the age is wrong."
    ),
    "array.undetected-probes": "Probes counted as missing for their detection p-value: {count}.",
    # Findings on one clock's age for an array
    "clock-age.too-many-missing": (
        "{missing} of the clock's {total} probes ({share:.1%}) are missing; the limit is {limit}%."
    ),
    "clock-age.no-means": "The clock has no reference mean with which to fill {probes}.",
    "clock-age.no-means-for-many": "The clock has no reference mean with which to fill {probes} and {more} more.",
    "clock-age.filled-known-gaps": (
        "Filled {filled} of {total} probes ({share:.1%}) with reference means: those that {platform} lacks."
    ),
    "clock-age.filled": (
        "Filled {filled} of {total} probes ({share:.1%}) with reference means. "
        "That could move the age by about {years:.1f} years either way."
    ),
    "clock-age.filled-beyond-gaps": (
        "Filled {filled} of {total} probes ({share:.1%}) with reference means, {beyond} beyond those that {platform} "
        "lacks. That could move the age by about {years:.1f} years either way."
    ),
    "clock-age.implausible": "No person has this age. Check the sample, and the clock's transform and unit.",
    "clock-age.germ-cells": "The clocks were made for somatic tissue; no error is known for semen.",
    # Notes on an age sheet. Each is followed by a list of names.
    "array-ages.samples-without-age": "Samples with no known age ({count})",
    "array-ages.names-without-array": "Names in {file} with no array ({count})",
    "array-ages.conflicting": "Samples whose array file gives another age than the sheet's, which was used ({count})",
    # Training a clock
    "training.no-age": "No age.",
    "training.low-correlation": "Its mean correlation within its cohort is {correlation:.3f}, under {limit}.",
    "training.low-maximum": "Its largest beta is {beta:.3f}, under {limit}.",
    "training.dropped": "Dropped {samples} samples, and {probes} mostly missing probes.",
    # History
    "arrays.imported": "Imported the clock probes of {files}",
    "clock.imported": "Imported the clock {clock} from {file}",
    "clock.removed": "Removed the clock {clock}",
}
