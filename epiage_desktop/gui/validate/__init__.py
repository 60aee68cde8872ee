"""Validating a method on the lab's donors."""
