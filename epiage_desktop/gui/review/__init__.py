"""Samples with their findings, wells and controls, and the analyst's decisions on them. Several pages show them."""
