"""The eight levels, which are points on each game's scale of strength."""

LEVELS = range(1, 9)
FULL_STRENGTH = LEVELS[-1]
SECONDS_PER_MOVE = 2.0
"""What full strength takes when nobody sets a limit, and the most that any other strength takes."""
