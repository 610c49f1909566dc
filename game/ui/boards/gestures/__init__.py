"""How clicks and drags on cells add up to a move, in each game."""
