"""Referees games between two UGI engines: `blocus match`."""
