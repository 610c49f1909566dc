"""Hints, review, analysis and the position editor."""
