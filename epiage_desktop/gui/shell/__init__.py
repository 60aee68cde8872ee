"""The main window around the pages. It opens before they are imported, so it imports them late."""
