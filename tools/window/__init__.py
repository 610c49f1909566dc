"""Working the real window from a program."""
