"""The kinds of mistake in Blocus.

A turn has two halves. A motif of `steps` blames the step, so the better move must step elsewhere.
One of `cells` blames the cell condemned, so the better move must take the same step. One of `turns`
blames both.
"""

from game.coach.motif import Motif
from game.coach.motifs.blocus import cells, steps, turns
from game.i18n import _


def motifs() -> list[Motif]:
    """List the motifs, the most telling first."""
    return [
        Motif("missed-trap", _("Missing a trap"), turns.missed_trap),
        Motif("dead-end", _("Walking into a dead end"), steps.dead_end),
        Motif("lost-race", _("Losing the race by one turn"), turns.lost_race),
        Motif("escape", _("Letting your opponent escape"), turns.escape),
        Motif("open-gap", _("Leaving a gap in a wall"), cells.open_gap),
        Motif("own-exit", _("Condemning your own way out"), cells.own_exit),
        Motif("open-path", _("Leaving your opponent's path open"), cells.open_path),
        Motif("key-cell", _("Giving up the key cell"), steps.key_cell),
        Motif("smaller-room", _("Being walled into the smaller room"), turns.smaller_room),
        Motif("cut-off", _("Being cut off from the open space"), steps.cut_off),
        Motif("edge", _("Heading for the edge"), steps.edge),
        Motif("few-exits", _("Leaving yourself too few exits"), steps.few_exits),
        Motif("wasted-cell", _("Condemning a cell that does not matter"), cells.wasted_cell),
    ]
