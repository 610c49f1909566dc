"""The controller of what follows a game: its key moments, one at a time."""
