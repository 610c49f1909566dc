"""The screens of the puzzles: where to choose, one to solve, and the rush."""
