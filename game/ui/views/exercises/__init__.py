"""The screens of the lessons, the retried mistakes and the puzzles."""
