"""What the lessons say about the kinds of mistake in Abalone, and about the Belgian Daisy."""

from game.i18n import _

DAISY = "belgian-daisy"


def texts() -> dict[str, tuple[str, str]]:
    """Return, for each motif, what the mistake is and how to avoid it."""
    return {
        "missed-ejection": (
            _("A marble that you can eject now may be out of reach next turn."),
            _("Start each turn at the edge: look for a longer line of yours behind a marble."),
        ),
        "greedy-ejection": (
            _("An ejection costs a turn, and drags your line to the edge."),
            _("Before you eject, look at the reply. A marble that cannot escape can wait."),
        ),
        "marble-left": (
            _("A marble on the edge is lost as soon as a longer line stands behind it."),
            _("Check each of your marbles on the edge. Move it, or break the line behind it."),
        ),
        "driven-off": (
            _("A marble away from the edge can still be lost: one push follows another."),
            _("When a line can push you outwards, see where the second push would end."),
        ),
        "missed-attack": (
            _("Most marbles are won in two or three moves: first to the edge, then off it."),
            _("Look for a push that leaves an enemy marble on the edge with nowhere to go."),
        ),
        "group-cut": (
            _("A group that is cut in two makes shorter lines, and each half is easy to push."),
            _("Find where your group is thinnest, and let no enemy line push through there."),
        ),
        "weakened-line": (
            _("The marble at the back of a line does work: without it, the line can be pushed."),
            _("Before you move a marble, see which lines it backs up, in all three directions."),
        ),
        "into-push": (
            _("A move forward can put your marbles right in front of a longer line."),
            _("Before you move, count the enemy lines that point at the cells you will enter."),
        ),
        "ignored-push": (
            _("A push can do harm long before it ejects anything."),
            _("Ask what your opponent would push next. Step aside, add a marble, or push first."),
        ),
        "missed-push": (
            _("A push moves both sides at once: you gain a cell, and your opponent loses one."),
            _("Look at each push that you have. Does it split a group or take the centre?"),
        ),
        "hasty-push": (
            _("A push carries your front marble among the enemy's, where it may stand alone."),
            _("Before you push, see whether your front marble can be pushed from the side."),
        ),
        "slow-move": (
            _("A quiet move gives your opponent a free turn to line up a push."),
            _("Look for an enemy line that is one move from pushing, and act before it does."),
        ),
        "left-behind": (
            _("A marble on its own pushes nothing, and any two can push it."),
            _("Bring the marbles at the back along, so that your group moves as a whole."),
        ),
        "gap-left": (
            _("An empty cell between the two sides goes to whoever moves in first."),
            _("Look for the cell that your opponent wants next, and fill it yourself."),
        ),
        "centre-lost": (
            _("The side in the centre pushes outwards, and the other has the edge behind it."),
            _("Take the central cells when they are free, and do not leave them unforced."),
        ),
    }


def daisy_dangers() -> dict[str, str]:
    """Return what to say about some common lines, each of which ends with a mistake."""
    return {
        "a1b2 i5h5 b2c3": _(
            "It is tempting to run the same line on to the centre. But b2 is holding your daisy "
            "together, and White's is right beside it."
        ),
        "a1b2 a5b5 a2b3 b6c7": _(
            "You have two daisies, and both must reach the centre. If you keep moving the same "
            "one, Black's other daisy gets there first."
        ),
        "a1b2 i5h5 a2b3 i6h6 b3c4 g4g5": _(
            "The daisies touch, so a push is there from the first moves. Made too soon, it leaves "
            "your front marble open from the side."
        ),
        "a1b2 i5h5 a2b3 i6h6 c2c3 h5g5": _(
            "The daisies start on the edge, so a marble can fall on the fourth move. Black has "
            "three against two in row c: see to that before you take the centre."
        ),
        "a1b2 i5h5 a2b3 i6h6 c2c3 h5g5 i9h9": _(
            "White has taken the centre, and ignored your push along row c. A quiet move now "
            "gives White the time to repair it."
        ),
    }
