"""The lab and its people."""
