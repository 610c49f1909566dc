"""A mutable board with integer actions, for bots that need speed."""

import operator
import random
import re
from typing import TYPE_CHECKING, Any, Self, SupportsIndex

from game.engine.backends import backend_class
from game.engine.python_backend import PythonBackend
from game.engine.python_backend.history import History
from game.rules import GAMES, IllegalMoveError, Move, Outcome, Position, Refusal, Side
from game.rules.cell import cells_in

if TYPE_CHECKING:
    from game.engine.native_history import History as NativeHistory

_SEEDS = 1 << 64


class Board:
    """A game from some position on. It ends as the referee ends it, draws included.

    An action is a number below `action_count`, and means the same move throughout the game.
    """

    def __init__(self, position: Position) -> None:
        if not isinstance(position, Position):
            raise TypeError(f"a Board starts from a Position, not {type(position).__name__}")
        self._history: History | NativeHistory[Outcome]
        if backend_class() is PythonBackend or position.outcome():
            self._history = History(position)
        else:
            from game.engine.native_history import native_history  # noqa: PLC0415 - it may not be built

            self._history = native_history(position)
        self._moves = position.move_table.moves
        self._played: list[int] = []
        self._positions = [position]  # Filled in only as far as `position` has been asked.

    def __str__(self) -> str:
        return str(self.position())

    def __repr__(self) -> str:
        return f"<Board {self.position().fen()}>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_history": None, "_moves": None, "_positions": self._positions[:1]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Replay a pickled game, on this machine's back end. A subclass keeps its attributes."""
        vars(self).update(state)
        Board.__init__(self, state["_positions"][0])
        for action in state["_played"]:
            Board.push(self, action)

    @property
    def action_count(self) -> int:
        """How many actions this game has on this board, legal or not."""
        return len(self._moves)

    @property
    def side(self) -> Side:
        """The side to move."""
        first = self._positions[0].side
        return first.other if len(self._played) % 2 else first

    def legal_actions(self) -> list[int]:
        """Return the legal actions in increasing order. A finished game has none."""
        return self._history.legal_actions()

    def push(self, action: SupportsIndex) -> None:
        """Play an action, or raise `IllegalMoveError` and change nothing."""
        action = operator.index(action)
        if not (0 <= action < len(self._moves) and self._history.push(action)):
            try:
                if not self.outcome():
                    self.position().play(self.move(action))  # This raises, with the reason.
                raise IllegalMoveError(Refusal.GAME_OVER)
            except IllegalMoveError as error:
                error.add_note(f"{action} is not among the legal actions of {self!r}")
                raise
        self._played.append(action)

    def pop(self) -> int:
        """Take back the last action and return it. Raises `IndexError` at the start."""
        if not self._played:
            raise IndexError("there is no action to take back")
        self._history.pop()
        del self._positions[len(self._played) :]
        return self._played.pop()

    def move(self, action: SupportsIndex) -> Move:
        """Return an action's text, legal here or not. Raises `IllegalMoveError` if it has none."""
        if not 0 <= operator.index(action) < len(self._moves):
            raise IllegalMoveError(Refusal.MALFORMED)
        return self._moves[action]

    def action(self, move: Move) -> int:
        """Return a move's action, legal here or not. Raises `IllegalMoveError` if it has none."""
        start = self._positions[0]
        numbers = start.move_table.numbers
        # A broadside can be written from either end.
        if move not in numbers and re.fullmatch(r"([a-z][0-9]){3}", move):
            move = start.read_move(cells_in(move), GAMES[start.game].notations[0])
        if move not in numbers:
            raise IllegalMoveError(Refusal.MALFORMED)
        return numbers[move]

    def position(self) -> Position:
        """Return the current position, which later actions do not change."""
        known = self._positions
        for ply in range(len(known), len(self._played) + 1):
            # Not `append`: another thread may have just added the same position.
            known[ply : ply + 1] = [known[ply - 1].play(self._moves[self._played[ply - 1]])]
        return known[-1]

    def history(self) -> list[Position]:
        """Return every position from the first to the current one."""
        self.position()
        return self._positions.copy()

    def outcome(self) -> Outcome | None:
        """Return how the game ended, or None while it goes on."""
        return self._history.outcome()

    def playout(self, seed: SupportsIndex | None = None) -> Outcome:
        """Return the outcome of uniformly random play from here, leaving the board as it is.

        A seed gives the same game on every machine. Without one, `random` supplies it.
        """
        seed = random.getrandbits(64) if seed is None else operator.index(seed) % _SEEDS
        return self._history.playout(seed)

    def copy(self) -> Self:
        """Return an independent board with the same past."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__ | {
            "_history": self._history.copy(),
            "_played": self._played.copy(),
            "_positions": self._positions.copy(),
        }
        return twin

    def _repr_svg_(self) -> str:
        """Let a notebook draw the board."""
        return self.position().svg()
