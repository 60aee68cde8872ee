"""Grids to columns, and cells to values."""
