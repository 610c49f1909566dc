"""`python -m game` is the `blocus` command."""

from game.cli import main

main()
