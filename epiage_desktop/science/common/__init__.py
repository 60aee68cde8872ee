"""Measures of error, and threads."""
