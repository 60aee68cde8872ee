"""The workspace, method files and the cache."""
