"""The parts that sentences on any subject are built from."""

Sentences = dict[str, str | tuple[str, str]]

SENTENCES: Sentences = {
    # Format-1 signatures and the codes of stored findings hold the English of "joined", "list.and", "list.more",
    # "quoted" and "row", so it may not change.
    "joined": "{parts}",
    "list.and": "{first} and {last}",
    "list.more": "{count:,} more",
    "list.and-others": "{first} and others",
    "as-written": '"{text:.40}"',
    "quoted": "“{name}”",
    "row": "row {row}",
    "about": "{subject}: {text}",
    # An anonymous report keeps the note, and drops the names.
    "note.with-names": "{note}: {names}.",
    "note.without-names": "{note}.",
}
