"""Offline age estimation from DNA methylation, for forensic laboratories."""

__version__ = "0.1.0"
