"""The `Backend` interface, with the limits and the results of a search."""

import math
import threading
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Protocol

from game.rules import Move, Position

WIN = 30000
"""The score of a won position, less the number of plies to the end."""
DECISIVE = WIN - 1000
MAX_EVALUATION = 9000
SCORE_PER_LOGIT = 200
"""A score of this much means odds of e to 1 in self-play."""
MAX_DEPTH = 99
MAX_NODES = 2**62
DEFAULT_HASH = 16


@dataclass(frozen=True)
class Limits:
    """The limits and options of one search."""

    depth: int = MAX_DEPTH
    nodes: int = MAX_NODES
    seconds: float = math.inf
    lines: int = 1
    """How many of the best moves need an exact score."""
    selective: bool = True
    """When false, the score is that of plain minimax over every legal move."""
    only: frozenset[Move] = frozenset()
    """The moves to choose from; when empty, all."""
    pressing: bool = False
    """Whether to take risks to avoid a draw in a blocked game. This biases the score."""


class Line(NamedTuple):
    """A move and its expected continuation, scored for the side to move."""

    score: int
    moves: tuple[Move, ...]


class Iteration(NamedTuple):
    """The best lines at one depth, best first."""

    depth: int
    lines: list[Line]
    complete: bool


class Proof(NamedTuple):
    """A position's proved result."""

    plies: int
    """An upper bound on the length of the game: a faster win may exist."""
    move: Move | None
    """A winning move, or None if the side to move loses."""


class StopSignal:
    """Lets one thread end another's search."""

    def __init__(self) -> None:
        self.flag = bytearray(1)
        """The byte that the extension polls."""
        self._event = threading.Event()

    def __bool__(self) -> bool:
        return bool(self.flag[0])

    def set(self) -> None:
        """Ask the search to end."""
        self.flag[0] = 1
        self._event.set()

    def wait(self) -> None:
        """Block until the search is asked to end."""
        self._event.wait()


class Backend(Protocol):
    """Move generation, evaluation and search, for every game."""

    name: str
    vectors: ClassVar[str]
    """The name of the SIMD instruction set that the evaluation uses."""
    proof_nodes: int
    """The node budget for checking a win: about half a second of this back end's search."""

    @property
    def nodes(self) -> int:
        """The positions visited by the current or last search."""

    def configure(self, *, megabytes: int, threads: int) -> None:
        """Size the transposition table and choose the number of threads."""

    def clear(self) -> None:
        """Forget what earlier searches learnt."""

    def legal_moves(self, position: Position) -> list[Move]:
        """Return every legal move."""

    def evaluate(self, position: Position) -> int:
        """Return the static evaluation for the side to move."""

    def perft(self, position: Position, depth: int, stop: StopSignal) -> int:
        """Count the move sequences of `depth` plies. The count is wrong if `stop` gets set."""

    def search(
        self, history: Sequence[Position], limits: Limits, stop: StopSignal
    ) -> Generator[Iteration, None, None]:
        """Search a game's last position by iterative deepening. Nobody may have won it yet.

        Depth 0 comes first, so that there is a move however soon the search ends.
        A depth that a limit cuts short is yielded only if it improves on the one before.
        """

    def prove(
        self, position: Position, nodes: int, seconds: float, stop: StopSignal
    ) -> Proof | None:
        """Try to prove who wins an unfinished position. Later calls reuse this call's work.

        It may be called between two depths of a search.
        """
