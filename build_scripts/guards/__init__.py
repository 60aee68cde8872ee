"""The parts of remove_guards.py."""
