"""The proved puzzles: their files, their themes, their choice and the puzzle rating."""
