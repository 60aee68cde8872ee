"""What commands put out: tables to standard output, messages to standard error, and files."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from epiage_desktop.domain.common.messages import Text, sentence
from epiage_desktop.reports.layout.csv_table import Cell, csv_text
from epiage_desktop.storage.files import write_files

PROGRESS_TEXT_WIDTH = 70
PROGRESS_LINE_WIDTH = len("100% ") + PROGRESS_TEXT_WIDTH


def print_table(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    sys.stdout.write(csv_text(header, rows))


def say(*notes: Text) -> None:
    """Each on a line of its own."""
    for note in notes:
        print(sentence(note), file=sys.stderr)


def show_progress(share: float, doing: str) -> None:
    if share < 1:
        _overwrite_line(f"{share:4.0%} {doing:<{PROGRESS_TEXT_WIDTH}}")
    else:
        clear_progress()


def clear_progress() -> None:
    _overwrite_line(" " * PROGRESS_LINE_WIDTH + "\r")


def _overwrite_line(text: str) -> None:
    """Only in a terminal, so that a log holds no progress lines."""
    if sys.stderr.isatty():
        print(f"\r{text}", end="", file=sys.stderr)


def write_out(files: Mapping[Path, bytes]) -> None:
    """They are all in one folder."""
    write_files(files)
    clear_progress()
    paths = list(files)
    names = ", ".join(path.name for path in paths)
    say(f"Wrote {names} in {paths[0].parent}")
