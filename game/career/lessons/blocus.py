"""The lessons of Blocus."""

from collections.abc import Sequence

from game.career.lessons.lesson import Goal, Lesson, LessonText, make_lessons, wins
from game.i18n import _
from game.rules import Move, Position


def lessons() -> list[Lesson]:
    """Return the lessons, in order."""
    return make_lessons(_POSITIONS, _texts)


def _exits(own: range, foe: range) -> Goal:
    """Ask for a move that leaves each pawn so many exits."""

    def goal(position: Position, move: Move) -> bool:
        after, side = position.play(move), position.side
        return after.standing(side) in own and (after.standing(side.other) or 0) in foe

    return goal


_ANY = range(9)
_POSITIONS: Sequence[tuple[str, Goal]] = (
    ("5/5/5/5/5 x", _exits(range(8, 9), _ANY)),
    ("4o/5/5/1x3/5 x", _exits(_ANY, range(3))),
    ("4o/5/5/*4/x*3 x", lambda _position, _move: True),
    ("3*o/4*/5/1x3/5 x", wins),
    ("o4/*4/2x2/5/5 x", wins),
    ("o1*2/2*2/2x2/*1*2/***2 x", lambda _position, move: move[0] == "d" and move[3:] == "c3"),
)


def _texts() -> Sequence[LessonText]:
    """Return the words of the Blocus lessons."""
    return (
        LessonText(
            _("Place your pawn"),
            _("Each player starts by placing a pawn. Put yours where it has eight neighbours."),
            _("A cell on the edge has five neighbours, and a corner only three."),
            _("Room is everything: whoever cannot step loses."),
        ),
        LessonText(
            _("Step, then condemn"),
            _("A turn has two halves. Step to a marked cell, then condemn a cell next to Blue."),
            _("Any free cell can be condemned, but only one beside Blue takes an exit away."),
            _("A condemned cell is gone for good."),
        ),
        LessonText(
            _("Slip through"),
            _("You are not trapped: a pawn also steps diagonally. Get out, and condemn any cell."),
            "",
            _("A diagonal step passes between two condemned cells."),
        ),
        LessonText(
            _("Trap the pawn"),
            _("Blue has one exit left. Take it away to win."),
            _("Blue can still step. Step anywhere, then condemn its last exit."),
            _("Blue cannot step on its turn, so you win."),
        ),
        LessonText(
            _("Block with your pawn"),
            _("Blue has two exits, and you condemn one cell a turn. Win all the same."),
            _("Stand on one exit, and condemn the other."),
            _("A pawn blocks an exit, just as condemning it would."),
        ),
        LessonText(
            _("Shut the door"),
            _("Step into the empty room, and condemn the cell that you have just left."),
            _("Step to the right, then condemn the doorway where you stood."),
            _("Your room is larger than Blue's, and Blue will run out of cells first."),
        ),
    )
