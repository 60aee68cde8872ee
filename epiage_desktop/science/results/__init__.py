"""A method applied to samples."""
