"""The parts that sentences on any subject are built from."""

Sentences = dict[str, str | tuple[str, str]]

SENTENCES: Sentences = {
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
