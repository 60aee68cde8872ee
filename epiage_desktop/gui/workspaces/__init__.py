"""Creating, opening, saving and backing up workspaces, from the menu and the start page."""
