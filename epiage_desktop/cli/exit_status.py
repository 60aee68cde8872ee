"""What a command's exit status means."""

DONE = 0  # even if samples were withheld
DIFFERENCE_FOUND = 1
REFUSED = 2  # and nothing was written
INTERRUPTED = 130  # as a shell reports Ctrl+C
