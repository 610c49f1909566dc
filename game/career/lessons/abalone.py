"""The lessons of Abalone."""

from collections.abc import Sequence

from game.career.lessons.lesson import Goal, Lesson, LessonText, make_lessons, wins
from game.i18n import _
from game.rules import Move, Position, Slide
from game.study.game_insights import marks


def lessons() -> list[Lesson]:
    """Return the lessons, in order."""
    return make_lessons(_POSITIONS, _texts)


def _moves(own: int, foes: int, *, broadside: bool = False) -> Goal:
    """Ask for a move of at least so many marbles of each side."""

    def goal(position: Position, move: Move) -> bool:
        slides: Sequence[Slide] = position.effects(move).slides
        friends = [slide for slide in slides if slide.side == position.side]
        in_line = {slide.target for slide in friends} & {slide.origin for slide in friends}
        return (
            len(friends) >= own and len(slides) - len(friends) >= foes and broadside != any(in_line)
        )

    return goal


def _leaves_nothing_to_eject(position: Position, move: Move) -> bool:
    """Say whether every marble of the mover's is safe after a move."""
    return position.side.other not in marks(position.play(move)).values()


_POSITIONS: Sequence[tuple[str, Goal]] = (
    ("1sss1/6/7/8/9/8/1SSS3/6/5 0 0 b", _moves(3, 0)),
    ("1sss1/6/7/8/9/8/2SSS2/6/5 0 0 b", _moves(2, 0, broadside=True)),
    ("1ss2/6/7/8/2SSs4/8/7/6/5 0 0 b", _moves(2, 1)),
    ("5/6/2ss3/3ss3/9/1SSSsss1/7/SSSss1/5 0 0 b", _moves(3, 2)),
    ("5/6/7/8/Sss6/8/2SSS2/6/1ss2 0 0 b", _leaves_nothing_to_eject),
    ("1sss1/1ssss1/7/2SSS3/4SSSss/2SSS3/2SSS2/6/1sss1 5 5 b", wins),
)


def _texts() -> Sequence[LessonText]:
    """Return the words of the Abalone lessons."""
    return (
        LessonText(
            _("Move a line"),
            _(
                "Up to three marbles in a line move by one cell. Move all three along their line:"
                " choose the marble at one end, then the empty cell beyond the other end."
            ),
            _("Move all three along their row: the marbles ahead of the chosen one follow."),
            _("One, two or three marbles move, never four."),
        ),
        LessonText(
            _("Move broadside"),
            _(
                "A line can also move sideways. Choose the marbles at its two ends, then an"
                " empty cell beside them."
            ),
            _("Select two or three marbles first, by choosing both ends or dragging along them."),
            _("A broadside move needs empty cells: it never pushes."),
        ),
        LessonText(
            _("Sumito"),
            _("A line pushes a shorter enemy line. Push the white marble with your two."),
            _("Choose your rear marble, then the white marble ahead of your line."),
            _("That is a sumito: two push one, three push one or two."),
        ),
        LessonText(
            _("Pac"),
            _("Equal lines block each other: that is a pac. Only one of your lines can push."),
            _("Count the marbles in each row, and push where you have more."),
            _("Three push two, but nothing pushes three."),
        ),
        LessonText(
            _("Mind the edge"),
            _("White threatens to eject your marble from the left corner. Save it."),
            _("It is still two against one, with the gutter behind. Step out of that line."),
            _("Marbles are safest together, near the centre."),
        ),
        LessonText(
            _("Eject to win"),
            _("You have won two marbles. Push a third off the board to win."),
            _("Look for a sumito that ends at the edge."),
            _("Quick Abalone is played to three marbles, and the classic game to six."),
        ),
    )
