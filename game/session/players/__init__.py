"""The players of a game: people and engines."""
