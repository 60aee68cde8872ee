"""Bringing files into the workspace."""
