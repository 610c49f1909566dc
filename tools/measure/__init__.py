"""The programs that take the manual's figures."""
