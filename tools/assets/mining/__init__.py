"""Finds puzzles in self-play games, and proves them."""
