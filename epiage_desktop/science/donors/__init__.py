"""Who enters a validation, and their values as arrays."""
