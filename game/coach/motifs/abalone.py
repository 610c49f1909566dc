"""The kinds of mistake in Abalone."""

from game.coach.motif import Motif
from game.i18n import _


def motifs() -> list[Motif]:
    """List the motifs."""
    return [
        Motif("marble-left", _("Leaving a marble to be ejected")),
        Motif("missed-ejection", _("Missing an ejection")),
        Motif("greedy-ejection", _("Ejecting a marble at too high a price")),
        Motif("group-cut", _("Letting your group be cut in two")),
        Motif("centre-lost", _("Giving up the centre")),
    ]
