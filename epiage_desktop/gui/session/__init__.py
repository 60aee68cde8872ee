"""What every page shares, and that draws nothing: the open workspace, its jobs, and the way to another page."""
