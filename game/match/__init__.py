"""Many games between two engines: `blocus match`."""
