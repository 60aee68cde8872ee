"""Wells to sample means, with all that speaks against them."""
