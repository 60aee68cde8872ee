"""The lab's settings, its users, and the care of its workspace."""
