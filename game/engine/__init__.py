"""Choosing a move: the two back ends, the levels, both ends of UGI, matches and the benchmark."""
