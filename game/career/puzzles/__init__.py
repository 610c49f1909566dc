"""Proved puzzles, and the ways to meet them: at your level, one a day, or against the clock."""
