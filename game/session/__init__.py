"""One game between two players: the referee, the clock and the players."""
