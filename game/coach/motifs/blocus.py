"""The kinds of mistake in Blocus."""

from game.coach.motif import Motif
from game.i18n import _


def motifs() -> list[Motif]:
    """List the motifs."""
    return [
        Motif("missed-trap", _("Missing a trap")),
        Motif("dead-end", _("Walking into a dead end")),
        Motif("smaller-room", _("Being walled into the smaller room")),
        Motif("lost-race", _("Losing the race by one")),
        Motif("own-exit", _("Condemning your own exit")),
    ]
