"""A method: a model with all that is needed to apply it, and to know when not to."""

from typing import ClassVar

from epiage_desktop.domain.assay import Assay
from epiage_desktop.domain.model import Model
from epiage_desktop.domain.record import Record


class Method(Record, frozen=True, kw_only=True):
    """Holds no donor's name or birth date, and nothing about approval: that lives in the workspace."""

    KIND: ClassVar[str] = "method"

    format: int = 1
    name: str
    assay: Assay
    tissue: str
    procedure: str  # "calibrated", "published", "hand-picked" or "equation"
    description: str  # the model in words, such as "MQR on CpG6 + CpG7^2"
    model: Model
    donors: int
    youngest: float
    oldest: float
    mad: float  # the error to expect on new people
    min_dna_ng: float | None = None
    data_hashes: tuple[str, ...] = ()
    simulated: bool = False
    software: str = ""
