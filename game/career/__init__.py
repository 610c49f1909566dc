"""What a player comes back for: lessons, puzzles and games that count."""
