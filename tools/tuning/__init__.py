"""Fits a game's evaluation to its own self-play. `tools/tune.py` runs it."""
