"""A game in progress, the computer's side of it, and the gestures that make moves. No window."""
