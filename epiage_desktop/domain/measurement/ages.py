"""A person's known age, where several files or rows state it."""

ROUNDING = 0.051  # years, between an age that was rounded to one decimal and one that was not


def ages_conflict(first: float | None, second: float | None) -> bool:
    """Whether two ages stated for one person cannot both be right. An age that is not stated conflicts with none."""
    if first is None or second is None:
        return False
    return abs(first - second) > ROUNDING
