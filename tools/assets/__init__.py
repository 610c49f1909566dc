"""The programs that make what is in `assets/` and the manual's pictures."""
