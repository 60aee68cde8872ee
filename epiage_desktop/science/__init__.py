"""The calculations: no files, no Qt."""
