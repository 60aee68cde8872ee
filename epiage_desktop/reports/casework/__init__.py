"""The case report."""
