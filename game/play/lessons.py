"""How to play: six small positions for each game."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.i18n import _
from game.play import insight
from game.play.exercises import Exercise, Ruling
from game.records import Node
from game.rules import Move, Position, Slide, parse_position

Goal = Callable[[Position, Move], bool]


class _Page(NamedTuple):
    """What a lesson says."""

    title: str
    task: str
    advice: str
    """After a legal move that is not the one asked for."""
    moral: str


class Lesson(Exercise):
    """A rule to try out. Its words are looked up when shown, so they follow the language."""

    def __init__(self, fen: str, goal: Goal, index: int) -> None:
        super().__init__(Node(parse_position(fen)))
        self._goal = goal
        self._index = index

    @property
    def _page(self) -> _Page:
        """The lesson's words."""
        return _PAGES[self.start.position.game]()[self._index]

    def title(self) -> str:
        return self._page.title

    def task(self, node: Node) -> str:
        return self._page.task

    def solution(self, node: Node) -> Move:
        return min(move for move in node.position.legal_moves() if self._goal(node.position, move))

    def rule(self, attempt: Node) -> Ruling:
        right = self._goal(self.start.position, attempt.move)
        return Ruling(right, self._page.moral if right else self._page.advice)


def lessons_of(game: str) -> list[Lesson]:
    """Return a game's lessons, in order."""
    return [Lesson(fen, goal, index) for index, (fen, goal) in enumerate(_POSITIONS[game])]


def _wins(position: Position, move: Move) -> bool:
    """Say whether a move ends the game."""
    return position.play(move).outcome() is not None


def _exits(own: range, foe: range) -> Goal:
    """Ask for a move that leaves each pawn so many exits."""

    def goal(position: Position, move: Move) -> bool:
        after, side = position.play(move), position.side
        return after.standing(side) in own and (after.standing(side.other) or 0) in foe

    return goal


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
    return position.side.other not in insight.marks(position.play(move)).values()


_ANY = range(9)
_POSITIONS: dict[str, Sequence[tuple[str, Goal]]] = {
    "blocus": (
        ("5/5/5/5/5 x", _exits(range(8, 9), _ANY)),
        ("4o/5/5/1x3/5 x", _exits(_ANY, range(3))),
        ("4o/5/5/*4/x*3 x", lambda _position, _move: True),
        ("3*o/4*/5/1x3/5 x", _wins),
        ("o4/*4/2x2/5/5 x", _wins),
        ("o1*2/2*2/2x2/*1*2/***2 x", lambda _position, move: move[0] == "d" and move[3:] == "c3"),
    ),
    "abalone": (
        ("1sss1/6/7/8/9/8/1SSS3/6/5 0 0 b", _moves(3, 0)),
        ("1sss1/6/7/8/9/8/2SSS2/6/5 0 0 b", _moves(2, 0, broadside=True)),
        ("1ss2/6/7/8/2SSs4/8/7/6/5 0 0 b", _moves(2, 1)),
        ("5/6/2ss3/3ss3/9/1SSSsss1/7/SSSss1/5 0 0 b", _moves(3, 2)),
        ("5/6/7/8/Sss6/8/2SSS2/6/1ss2 0 0 b", _leaves_nothing_to_eject),
        ("1ss2/1sss2/7/2SS4/4SSSss/2SSS3/7/2ss2/5 5 3 b", _wins),
    ),
}


def _blocus_pages() -> Sequence[_Page]:
    """Return the words of the Blocus lessons."""
    return (
        _Page(
            _("Place your pawn"),
            _("Each player starts by placing a pawn. Put yours where it has eight neighbours."),
            _("A cell on the edge has five neighbours, and a corner only three."),
            _("Room is everything: whoever cannot step loses."),
        ),
        _Page(
            _("Step, then condemn"),
            _("A turn has two halves. Step to a marked cell, then condemn a cell next to Blue."),
            _("Any free cell can be condemned, but only one beside Blue takes an exit away."),
            _("A condemned cell is gone for good."),
        ),
        _Page(
            _("Slip through"),
            _("You are not trapped: a pawn also steps diagonally. Get out, and condemn any cell."),
            "",
            _("A diagonal step passes between two condemned cells."),
        ),
        _Page(
            _("Trap the pawn"),
            _("Blue has one exit left. Take it away to win."),
            _("Blue can still step. Step anywhere, then condemn its last exit."),
            _("Blue cannot step on its turn, so you win."),
        ),
        _Page(
            _("Block with your pawn"),
            _("Blue has two exits, and you condemn one cell a turn. Win all the same."),
            _("Stand on one exit, and condemn the other."),
            _("A pawn blocks a cell as well as a hole does."),
        ),
        _Page(
            _("Shut the door"),
            _("Step into the empty room, and condemn the cell that you have just left."),
            _("Step to the right, then click the doorway where you stood."),
            _("Your room is larger than Blue's, and Blue will run out of cells first."),
        ),
    )


def _abalone_pages() -> Sequence[_Page]:
    """Return the words of the Abalone lessons."""
    return (
        _Page(
            _("Move a line"),
            _(
                "Up to three marbles in a line move by one cell. Click a marble at one end, then"
                " the arrow on its neighbour."
            ),
            _("Move all three: the marbles ahead of the one that you choose follow."),
            _("One, two or three marbles move, never four."),
        ),
        _Page(
            _("Move broadside"),
            _(
                "A line can also move sideways. Click a marble, then the rim of its neighbour, then"
                " an arrow beside them."
            ),
            _("Select two marbles first: click the second on its rim, outside the arrow."),
            _("A broadside move needs empty cells: it never pushes."),
        ),
        _Page(
            _("Sumito"),
            _("A line pushes a shorter enemy line. Push the white marble with your two."),
            _("Click your rear marble, then the arrow that points at White."),
            _("That is a sumito: two push one, three push one or two."),
        ),
        _Page(
            _("Pac"),
            _("Equal lines block each other: that is a pac. Only one of your lines can push."),
            _("Count the marbles in each row, and push where you have more."),
            _("Three push two, but nothing pushes three."),
        ),
        _Page(
            _("Mind the edge"),
            _("White threatens to push your marble off the left corner. Save it."),
            _("It is still two against one, with the gutter behind. Step out of that line."),
            _("Marbles are safest together, near the centre."),
        ),
        _Page(
            _("Eject the sixth"),
            _("You have won five marbles. Push a sixth off the board."),
            _("Look for a sumito that ends at the edge."),
            _("Six marbles off wins. You know all that you need to play."),
        ),
    )


_PAGES = {"blocus": _blocus_pages, "abalone": _abalone_pages}
