"""The ladder, the ratings, the lessons and the puzzles: what a player achieves over time."""
