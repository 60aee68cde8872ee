"""Tables to plates, and the sheets that say what is on them."""
