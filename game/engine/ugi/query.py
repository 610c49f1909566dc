"""A question to an engine and its answer, and how the protocol spells them."""

import contextlib
import os
import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from game.engine.levels import SECONDS_PER_MOVE
from game.engine.score import Score
from game.records import Node
from game.rules import GAMES, IllegalMoveError, Move, Position
from game.rules.cell import cells_in

MAX_THREADS = 16
_UNTIMED_SECONDS = 60
_SLOWEST_NODES_PER_SECOND = 1000


def spare_cores() -> int:
    """Return how many threads the engine may use, leaving a core to the window."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min((cores or 1) - 1, MAX_THREADS))


class Query(NamedTuple):
    """A search of a position that is not won. The first limit reached ends it."""

    node: Node
    seconds: float | None = SECONDS_PER_MOVE
    nodes: int | None = None
    depth: int | None = None
    clocks: tuple[tuple[float, float], ...] = ()
    """Each side's seconds left, and its increment."""
    only: tuple[Move, ...] = ()
    """The moves to choose from. Only our engine knows this field and the next two."""
    threads: int = 1
    selective: bool = True
    insistent: bool = False
    """Whether `AnalysisQueue` repeats it with no time limit, if time ran out before the nodes."""

    @property
    def allowed(self) -> float:
        """The seconds by which the answer is due. A count of nodes sets only a generous bound."""
        times = [self.clocks[self.node.position.side][0]] if self.clocks else []
        times += [] if self.seconds is None else [self.seconds]
        return min(times, default=_UNTIMED_SECONDS + (self.nodes or 0) / _SLOWEST_NODES_PER_SECOND)

    def commands(self) -> tuple[str, str]:
        """Return the lines that set the game up and start the search."""
        limits = {
            "movetime": None if self.seconds is None else max(1, round(1000 * self.seconds)),
            "nodes": self.nodes,
            "depth": self.depth,
        }
        clocks = list(enumerate(self.clocks, start=1))  # Some engines read them by their places.
        limits |= {f"p{number}time": int(1000 * left) for number, (left, _gain) in clocks}
        limits |= {f"p{number}inc": round(1000 * gain) for number, (_left, gain) in clocks}
        go = ["go", *(f"{name} {value}" for name, value in limits.items() if value is not None)]
        root, *played = self.node.path()
        return (
            position_command(root.position, [node.move for node in played]),
            " ".join([*go, "searchmoves", *self.only] if self.only else go),
        )


class Answer(NamedTuple):
    """The chosen move and what should follow, scored for the side to move."""

    line: tuple[Move, ...] = ()
    score: Score = Score(0)
    depth: int = 0
    """Zero when the engine gave no score."""
    nodes: int = 0
    seconds: float = 0

    @classmethod
    def read(cls, info: str) -> Self | None:
        """Return what an `info` line says of the best move, if anything."""
        score = Score.read(info)
        if score is None or info_field(info, "multipv") not in (None, 1):
            return None
        line = tuple(info.partition(" pv ")[2].split())
        return cls(line, score, info_field(info, "depth") or 1, info_field(info, "nodes") or 0)

    @property
    def move(self) -> Move:
        """The chosen move."""
        return self.line[0]

    @property
    def info(self) -> str:
        """The depth, the score and the moves, as an `info` line."""
        return f"info depth {self.depth} score {self.score} pv {' '.join(self.line)}"


def position_command(start: Position, moves: Iterable[Move] = ()) -> str:
    """Return the line that sets up a game."""
    return f"position fen {start.fen()} moves {' '.join(moves)}".removesuffix(" moves ")


def info_field(line: str, name: str) -> int | None:
    """Return the number that follows a name in an `info` line."""
    fields = line.split()
    with contextlib.suppress(ValueError, IndexError):
        return int(fields[fields.index(name) + 1]) if fields[0] == "info" else None
    return None


def played(position: Position, text: str) -> tuple[Move, Position]:
    """Return a move canonically spelled and the position after it. Raises `IllegalMoveError`."""
    if re.fullmatch(r"[a-z][0-9](/?[a-z][0-9]){0,2}", text.lower()):
        text = position.read_move(cells_in(text), GAMES[position.game].notations[0])
    return text, position.play(text)


def legal_part(position: Position, line: Iterable[str]) -> tuple[Move, ...]:
    """Return the moves of a line, up to the first that is not legal."""
    moves = []
    with contextlib.suppress(IllegalMoveError):
        for text in line:
            move, position = played(position, text)
            moves.append(move)
    return tuple(moves)
