"""The published search over every combination of CpGs."""
