"""The eight levels of difficulty. Each game's `Scale` gives them their ratings."""

LEVELS = range(1, 9)
FULL_STRENGTH = LEVELS[-1]
SECONDS_PER_MOVE = 2.0
"""Full strength's default time for a move, and the time limit of every weaker player."""
