"""Dialogs that more than one page opens, or that would outgrow their page."""
