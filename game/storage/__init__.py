"""The player's files: saved games, settings and progress."""
