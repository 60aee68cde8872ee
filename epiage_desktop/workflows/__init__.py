"""One function per thing that a user does; the only writer of history."""
