"""A game with a friend across a network: the invitation, the wait for a seat, and the game."""
