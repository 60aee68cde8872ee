"""Array files and clocks."""
