"""Ages for a run, outside any case."""
