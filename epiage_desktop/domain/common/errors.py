"""The errors that users see."""

from typing import Literal

Topic = Literal["unit", "join", "positions", "columns", "sheet", "dates"]


class Refusal(Exception):
    """Input or an action that the app will not take, with the file, the place in it and the cause."""

    def __init__(self, cause: str, file: str = "", place: str = "") -> None:
        super().__init__(cause, file, place)
        self.cause = cause
        self.file = file
        self.place = place

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.file, self.place) if part)
        return f"{where}: {self.cause}" if where else self.cause


class Question(Refusal):
    """A refusal that an answer lifts: the window asks for it, and the command line names the option."""

    def __init__(self, topic: Topic, cause: str, file: str = "", place: str = "") -> None:
        super().__init__(cause, file, place)
        self.args = (topic, cause, file, place)  # so that it survives the trip from a child process
        self.topic = topic


class Cancelled(Exception):
    """The user stopped long work."""
