"""The controller of lessons, retried mistakes, puzzles, the daily puzzle and the rush."""
