"""Each game's kinds of mistake."""

from game.coach.motif import Motif
from game.coach.motifs import abalone, blocus

_GAMES = {"blocus": blocus.motifs, "abalone": abalone.motifs}


def motifs(game: str) -> dict[str, Motif]:
    """Return a game's motifs by name."""
    return {motif.name: motif for motif in _GAMES[game]()}
