"""Methylation array exports of any size, of which only the probes asked for are decoded."""
