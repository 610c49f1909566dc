"""The characters of the ladders: who they are, and what they make of a game."""
