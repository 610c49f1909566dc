"""Each game's board on screen, and its gestures."""
