"""The report on a player."""
