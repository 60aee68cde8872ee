"""Frozen records in the lab's own words, and the errors that users see."""
