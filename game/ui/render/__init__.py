"""Puts a frame's pictures on the screen: layout boxes, the canvas, and its texture atlas."""
