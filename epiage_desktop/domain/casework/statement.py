"""A result in words."""

import re

from epiage_desktop.domain.casework.estimate import Estimate
from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.method.method import Method
from epiage_desktop.domain.quality.finding import notes_of

PLACEHOLDERS = ("{sample}", "{age}", "{level}", "{interval}")
ANY_PLACEHOLDER = re.compile(r"\{\w*\}")


def check_sentence(sentence: str) -> None:
    """The lab may reword it, but never leave the interval out."""
    if set(ANY_PLACEHOLDER.findall(sentence)) != set(PLACEHOLDERS):
        raise Refusal(f"The sentence must hold each of {', '.join(PLACEHOLDERS)}, and no other word in braces.")


def validated_ages(method: Method) -> str:
    return f"{round(method.youngest, 1):g} to {round(method.oldest, 1):g}"


def expected_error(method: Method) -> str:
    mad = method.accuracy.mad
    return (
        f"On new people, expect a mean absolute error (MAD) of {mad.value:.2f} years (95% confidence interval "
        f"{mad.low:.2f} to {mad.high:.2f}), as measured on {method.donors} donors aged {validated_ages(method)}."
    )


def interval_text(estimate: Estimate, method: Method) -> str:
    lower, upper = estimate.lower, estimate.upper
    if estimate.age is None:
        return ""
    if estimate.scheme is None:
        return "none, since none was validated for so few replicates"
    if lower is not None and upper is not None:
        return f"{lower:.1f} to {upper:.1f} years"
    if lower is not None:
        return f"{lower:.1f} or older; not validated above {round(method.oldest, 1):g}"
    if upper is not None:
        return f"{upper:.1f} or younger; not validated below {round(method.youngest, 1):g}"
    return f"open at both ends; validated only for ages {validated_ages(method)}"


def statement(estimate: Estimate, method: Method, sentence: str) -> str:
    reasons = notes_of(finding for finding in estimate.findings if finding.status == estimate.status)
    if estimate.age is None:
        return f"No age is given for {estimate.sample}. {reasons}"
    values = {
        "{sample}": estimate.sample,
        "{age}": f"{estimate.age:.1f}",
        "{level}": str(estimate.level),
        "{interval}": interval_text(estimate, method),
    }
    text = ANY_PLACEHOLDER.sub(lambda placeholder: values[placeholder[0]], sentence)
    if estimate.status == "review":
        return f"{text} IN REVIEW: {reasons}"
    return text
