"""Fitting the engine's numbers to self-play."""
