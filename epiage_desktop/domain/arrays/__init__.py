"""Methylation arrays, and the clocks that score them."""
