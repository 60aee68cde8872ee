"""The SIMULATED example lab, and the self-test."""
