"""What the lessons say about the kinds of mistake in Blocus."""

from game.i18n import _


def texts() -> dict[str, tuple[str, str]]:
    """Return, for each motif, what the mistake is and how to avoid it."""
    return {
        "missed-trap": (
            _("A pawn with few exits can often be trapped, but the chance lasts one turn."),
            _("Count your opponent's exits first. You can stand on one and condemn another."),
        ),
        "few-exits": (
            _("Two exits are not always enough: a pawn can stand on one and condemn the other."),
            _("Before you step, count the exits of the new cell. Can one turn take them all?"),
        ),
        "dead-end": (
            _("A pocket with a narrow entrance can be shut as soon as you are inside."),
            _("Look beyond the next cell: step where there are two separate ways on."),
        ),
        "own-exit": (
            _("A condemned cell is gone for both players, so it can close your own way out."),
            _("Trace your own next steps first, and condemn a cell that is not on them."),
        ),
        "lost-race": (
            _("When both pawns are short of cells, a single turn decides who is trapped first."),
            _("Count the steps that each pawn has left. Keep yours, and take your opponent's."),
        ),
        "escape": (
            _("A pawn that is almost shut in needs only one turn to get out."),
            _("Find your opponent's way to the open space, and close it now."),
        ),
        "open-path": (
            _("The cell to condemn is the one that your opponent wants next, not just a near one."),
            _("Ask where you would go in your opponent's place, and condemn that cell."),
        ),
        "smaller-room": (
            _("Once a wall parts the pawns, the one in the larger room usually wins."),
            _("When a wall is nearly closed, count the cells on each side, and take the larger."),
        ),
        "key-cell": (
            _("When both pawns can step to the same cell, it often commands the space behind it."),
            _("Look for a cell that both pawns want, and take it first."),
        ),
        "edge": (
            _("A cell on the edge has five neighbours at most, and a corner has three."),
            _("Stay towards the middle, where it takes longest to surround you."),
        ),
        "cut-off": (
            _("The other pawn is a wall that moves. It can get between you and the open space."),
            _("Find the largest open space, and step towards it while you still can."),
        ),
        "open-gap": (
            _("A wall with one gap stops nobody, and a pawn also slips through diagonally."),
            _("Look for a gap that leads your opponent to the open space, and close it."),
        ),
        "wasted-cell": (
            _("Condemning a cell that your opponent does not need throws away half a turn."),
            _("Condemn a cell ahead of your opponent, on the way to the open space."),
        ),
    }
