"""The validation report, and its tables."""
