"""The kinds of mistake in Abalone.

A motif names an event that the move itself allows or passes up, such as a push, and says what
comes of it: marbles won or lost, a split, the centre or the edge.
"""

from game.coach.motif import Motif
from game.coach.motifs.abalone import ejections, pushes, shape
from game.i18n import _


def motifs() -> list[Motif]:
    """List the motifs, the most telling first."""
    return [
        Motif("missed-ejection", _("Missing an ejection"), ejections.missed_ejection),
        Motif("greedy-ejection", _("Ejecting a marble at too high a price"), ejections.greedy),
        Motif("marble-left", _("Leaving a marble to be ejected"), ejections.marble_left),
        Motif("driven-off", _("Letting a marble be driven off"), ejections.driven_off),
        Motif("missed-attack", _("Missing an attack that wins a marble"), ejections.missed_attack),
        Motif("group-cut", _("Letting your group be cut in two"), pushes.group_cut),
        Motif("weakened-line", _("Weakening a line that held a push"), pushes.weakened_line),
        Motif("into-push", _("Walking into a push"), pushes.into_push),
        Motif("ignored-push", _("Ignoring the threat of a push"), pushes.ignored_push),
        Motif("missed-push", _("Missing a strong push"), pushes.missed_push),
        Motif("hasty-push", _("Pushing too soon"), pushes.hasty_push),
        Motif("slow-move", _("Giving your opponent time to line up"), pushes.slow_move),
        Motif("gap-left", _("Leaving a gap for your opponent"), shape.gap_left),
        Motif("left-behind", _("Leaving marbles behind"), shape.left_behind),
        Motif("centre-lost", _("Giving up the centre"), shape.centre_lost),
    ]
