"""The controller of a review: stepping through a game, and the engine's verdict on each move."""
