"""Validating, approving and exporting methods."""
