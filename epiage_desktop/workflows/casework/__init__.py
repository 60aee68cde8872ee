"""Estimates, cases, sign-off and disclosure."""
