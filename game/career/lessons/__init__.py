"""How to play: six small positions for each game."""
