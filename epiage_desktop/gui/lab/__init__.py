"""The forms of the Lab menu."""
