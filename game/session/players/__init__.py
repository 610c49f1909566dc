"""Whatever answers a position: a person, or an engine."""
