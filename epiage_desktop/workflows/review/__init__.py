"""Looking at the quality of runs, and deciding on wells and findings."""
