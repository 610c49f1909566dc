"""The Blocus board: tiles that crack and fall, and pawns that hop."""
