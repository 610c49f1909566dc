"""Controllers: what a player can do on each screen, with no window, terminal or network."""
