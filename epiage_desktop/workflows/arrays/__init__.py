"""Scoring arrays, and keeping and training clocks."""
