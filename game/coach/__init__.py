"""The coach: why a move was bad, what goes wrong across games, and what to practise next."""
