"""Array clocks: scoring, evaluating and training them."""
