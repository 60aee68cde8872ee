"""The history: the reasons that go into it, and the list that comes out."""

from epiage_desktop.domain.common.errors import Refusal
from epiage_desktop.domain.common.messages import sentence
from epiage_desktop.domain.common.wording import date_and_time
from epiage_desktop.reports.layout.document import Table, columns
from epiage_desktop.storage.workspace import Workspace


def is_reason(text: str) -> bool:
    """A dash or a full stop is none."""
    return any(character.isalnum() for character in text)


def required_reason(text: str) -> str:
    if not is_reason(text):
        raise Refusal("Give a reason. It is kept in the history.")
    return text.strip()


def history_table(workspace: Workspace) -> Table:
    """Newest first."""
    rows = [
        (entry.action, date_and_time(entry.at), entry.who, sentence(entry.what), sentence(entry.why), entry.hash)
        for entry in reversed(workspace.history())
    ]
    return Table("", columns("Step", "When", "Who", "What", "Why", "Head after it"), rows)
