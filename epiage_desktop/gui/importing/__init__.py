"""Importing plates and tables, and looking at what was imported."""
