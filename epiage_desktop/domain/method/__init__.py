"""A method, its validation and its approval."""
