"""Controls, limits, findings and decisions, and the samples that come of them."""
