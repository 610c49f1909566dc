"""Blocus and Abalone: play, study and program two abstract strategy games."""

__version__ = "0.3.0"
