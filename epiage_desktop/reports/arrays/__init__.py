"""The array report."""
