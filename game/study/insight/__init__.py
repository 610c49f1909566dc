"""What can be read off a position without a search: overlays, and reasons for a verdict."""
