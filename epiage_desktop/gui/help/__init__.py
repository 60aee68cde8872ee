"""The Help menu's dialogs."""
