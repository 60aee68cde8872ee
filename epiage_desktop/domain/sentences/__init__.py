"""The English of every message, by its code. A stored code and its arguments never change their meaning."""
