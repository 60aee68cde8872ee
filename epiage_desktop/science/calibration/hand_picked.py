"""A model picked with the scores in view was chosen on the donors too, so it may not claim more than the search."""

from collections.abc import Sequence

from msgspec.structs import replace

from epiage_desktop.domain.common.messages import joined, message
from epiage_desktop.domain.method.assessment import Assessment, Group, LearningPoint
from epiage_desktop.domain.method.method import Interval


def no_better_than(picked: Assessment, published: Assessment) -> Assessment:
    """The hand-picked model's assessment, with the published procedure's figures wherever those are worse."""
    overall = _worse_group(picked.overall, published.overall)
    method = replace(
        picked.method,
        accuracy=overall.accuracy,
        coverage=overall.coverage[-1].inside.value,
        intervals=tuple(map(_wider_interval, picked.method.intervals, published.method.intervals)),
        informative=picked.method.informative and published.method.informative,
    )
    return replace(
        picked,
        method=method,
        how=joined([picked.how, message("how.hand-picked")]),
        overall=overall,
        by_age=tuple(map(_worse_group, picked.by_age, published.by_age)),
        by_estimate=tuple(map(_worse_group, picked.by_estimate, published.by_estimate)),
        by_scheme=tuple(map(_worse_group, picked.by_scheme, published.by_scheme)),
        by_pcrs=max(picked.by_pcrs, published.by_pcrs, key=_total_mad),
        cautions=tuple(dict.fromkeys(picked.cautions + published.cautions)),
    )


def _worse_group(first: Group, second: Group) -> Group:
    return max(first, second, key=lambda group: group.accuracy.mad.value)


def _wider_interval(first: Interval, second: Interval) -> Interval:
    """At least as wide as either, at every age."""
    return replace(
        first,
        base=max(first.base, second.base),
        per_year=max(first.per_year, second.per_year),
        mad=max(first.mad or 0, second.mad or 0),
    )


def _total_mad(curve: Sequence[LearningPoint]) -> float:
    return sum(point.mad for point in curve)
