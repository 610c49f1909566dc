"""How taps and drags on a board add up to a move. Each game's module decides what they mean."""

from functools import cache, cached_property, partial

from game.app.gestures import abalone, blocus
from game.app.gestures.options import Carry, GestureRules, Lines, Meaning, Options, Selection
from game.rules import Cell, IllegalMoveError, Move, Position, Refusal
from game.rules.cell import cells_in

_RULES: dict[str, GestureRules] = {"blocus": blocus, "abalone": abalone}


def table(position: Position) -> dict[str, object]:
    """Return the meaning of every gesture in a position, for a page that has no rules."""
    rules = _RULES[position.game]
    lines, start = rules.lines(position), rules.options(position, "")
    selections = {line for ends in lines.values() for line in ends.values()}
    selections.update(meaning for meaning in start.taps.values() if isinstance(meaning, str))
    options = {selection: rules.options(position, selection) for selection in selections}
    return {"lines": lines, "options": options | {"": start}}


class Gesture:
    """The move that the side to move is making. `assets/page/gesture.js` reads the same data.

    A refused tap or drop raises `IllegalMoveError`.
    """

    def __init__(self, position: Position) -> None:
        self.position = position
        self._rules = _RULES[position.game]
        self._options = cache(partial(self._rules.options, position))
        self._grabbed = ""
        self._carry: Carry | None = None
        self._select("")

    @property
    def selection(self) -> tuple[Cell, ...]:
        """The selected marbles, or the cell that the pawn has stepped to."""
        return cells_in(self._selection)

    @property
    def options(self) -> Options:
        """What can be done with the selection."""
        return self._options(self._selection)

    def tap_meaning(self, cell: Cell) -> Meaning:
        """Say what a tap on a cell would do."""
        return self._meaning(self._selection, str(cell))

    def drop_meaning(self, cell: Cell) -> Meaning:
        """Say what ending the drag on a cell would do. Off the board, it may do nothing."""
        name, carry = str(cell), self._carry or Carry(self._selection)
        if name in self._lines:
            line = name != self._grabbed and self._lines.get(self._grabbed, {}).get(name)
            return line or self._selection
        meaning = carry.drops.get(name) or self._meaning(carry.base, name)
        off_board = name not in self._rules.cells(self.position)
        return self._selection if off_board and isinstance(meaning, Refusal) else meaning

    def tap(self, cell: Cell) -> Move | None:
        """Take a tap, and return the move that it completes."""
        return self._apply(self.tap_meaning(cell))

    def grab(self, cell: Cell) -> bool:
        """Start a drag from a cell, and say whether a piece there can be dragged."""
        name = str(cell)
        carry = self.options.carries.get(name)
        if not (carry or name in self._lines):
            return False
        self._grabbed, self._carry = name, carry
        self._select(self._selection if carry else name)
        return True

    def sweep(self, cell: Cell) -> None:
        """Drag over a cell, which selects the line from the piece that was grabbed."""
        line = self._lines.get(self._grabbed, {}).get(str(cell))
        if line and not (self._carry and cell in self.selection):
            self._select(line)
            self._carry = None

    def drop(self, cell: Cell) -> Move | None:
        """End a drag, and return the move that it completes."""
        return self._apply(self.drop_meaning(cell))

    def cancel(self) -> None:
        """Drop the choice between two moves, or else the selection."""
        self._select(self._selection if self.choices else "")

    @cached_property
    def _lines(self) -> Lines:
        """What each drag selects."""
        return self._rules.lines(self.position)

    def _meaning(self, selection: Selection, name: str) -> Meaning:
        """Look a tap up."""
        options = self._options(selection)
        return options.taps.get(name, name if name in self._lines else options.otherwise)

    def _select(self, selection: Selection) -> None:
        """Change the selection."""
        self._selection = selection
        self.choices: tuple[Move, ...] = ()
        """The two moves that the last cell could mean, while the player has to pick."""

    def _apply(self, meaning: Meaning) -> Move | None:
        """Act on a meaning."""
        if isinstance(meaning, Refusal):
            raise IllegalMoveError(Refusal.GAME_OVER if self.position.outcome() else meaning)
        if isinstance(meaning, str):
            self._select(meaning)
        elif len(meaning) > 1:
            self.choices = meaning
        else:
            self.position.play(meaning[0])  # The game may be over.
            self.choices = ()
            return meaning[0]
        return None
