"""The opponents' faces: a ball, what it wears, and an expression."""
