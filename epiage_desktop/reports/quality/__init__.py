"""Tables of samples, wells, controls and decisions."""
