"""The study: one screen that replays, annotates, reviews and analyses a game."""
