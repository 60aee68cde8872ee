"""Fitted models as plain numbers, from which NumPy alone predicts an age. Inputs are percent, in `sites` order."""

from epiage_desktop.domain.record import Record


class Polynomial(Record, frozen=True, tag="polynomial"):
    """age = intercept + sum of linear x value + sum of squared x value^2"""

    sites: tuple[str, ...]
    intercept: float
    linear: tuple[float, ...]
    squared: tuple[float, ...]


Model = Polynomial
