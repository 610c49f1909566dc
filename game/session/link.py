"""Questions to an engine in a child process, which nobody ever waits for."""

import os
import time
from collections.abc import Sequence
from typing import NamedTuple

from game.engine.levels import FULL_STRENGTH, SECONDS_PER_MOVE
from game.engine.score import Score
from game.engine.ugi.client import (
    OWN_ENGINE,
    STARTUP_SECONDS,
    EngineError,
    EngineProcess,
    info_field,
    position_command,
)
from game.engine.ugi.parsing import ProtocolError, read_move
from game.records import Node
from game.rules import Move

MAX_RESTARTS = 3
"""For one query. An engine that fails more often than this will not recover."""
MAX_THREADS = 16


def spare_cores() -> int:
    """Return how many threads the engine may use, leaving a core to the window."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min((cores or 1) - 1, MAX_THREADS))


class Query(NamedTuple):
    """A search of a position that is not won. The first limit reached ends it."""

    node: Node
    seconds: float = SECONDS_PER_MOVE
    nodes: int | None = None
    depth: int | None = None
    only: tuple[Move, ...] = ()
    level: int = FULL_STRENGTH
    threads: int = 1
    selective: bool = True

    def go(self) -> str:
        """Return the command that starts it."""
        limits = {
            "movetime": max(1, round(1000 * self.seconds)),
            "nodes": self.nodes,
            "depth": self.depth,
            "searchmoves": " ".join(self.only),
        }
        return " ".join(["go", *(f"{name} {value}" for name, value in limits.items() if value)])


class Answer(NamedTuple):
    """The chosen move and what should follow, scored for the side to move."""

    line: tuple[Move, ...] = ()
    score: Score = Score(0)
    depth: int = 0
    """Zero when the search was ended before it had an opinion."""

    @property
    def move(self) -> Move:
        """The chosen move."""
        return self.line[0]


class Link:
    """Has one query in flight at most, and drops the answer to one that is no longer wanted."""

    def __init__(
        self, command: Sequence[str] = OWN_ENGINE, patience: float = STARTUP_SECONDS
    ) -> None:
        self.process: EngineProcess | None = None
        self._command = command
        self._patience = patience
        self._wanted: Query | None = None
        self._in_flight: Query | None = None
        self._stale = False
        self._hurried = False
        self._deadline = 0.0
        self._failures = 0
        self._latest = Answer()

    @property
    def thinking(self) -> bool:
        """Whether an answer has been asked for and not yet given."""
        return self._wanted is not None

    def ask(self, query: Query) -> None:
        """Put a query, in place of any earlier one."""
        self.cancel()
        self._wanted, self._hurried, self._failures = query, False, 0

    def cancel(self) -> None:
        """Withdraw the query."""
        self._wanted, self._stale = None, True
        self._stop()

    def hurry(self) -> None:
        """Ask for the best move so far."""
        self._hurried = True
        self._stop()

    def answer(self, timeout: float = 0) -> Answer | None:
        """Return the wanted answer once it is there. Raises `EngineError` if none ever will be."""
        try:
            return self._advance(timeout)
        except (EngineError, ProtocolError) as error:
            self.close()
            self._failures += 1
            if self._failures > MAX_RESTARTS and self._wanted:
                self._wanted = None
                raise EngineError(str(error)) from error
            return None

    def close(self) -> None:
        """End the child. The next query starts another."""
        if self.process:
            self.process.close()
        self.process = self._in_flight = None

    def _stop(self) -> None:
        """End the search in flight."""
        if self.process and self._in_flight:
            self.process.send("stop")

    def _advance(self, timeout: float) -> Answer | None:
        """Send the query when the engine is free, and read what it has answered."""
        if self._wanted and not self._in_flight:
            self._send(self._wanted)
        while self.process and self._in_flight and (line := self.process.read(timeout)):
            if (score := Score.read(line)) and info_field(line, "multipv") in (None, 1):
                moves = tuple(line.partition(" pv ")[2].split())
                self._latest = Answer(moves, score, info_field(line, "depth") or 0)
            elif line.startswith("bestmove"):
                query, self._in_flight = self._in_flight, None
                if not self._stale:
                    move = read_move(query.node.position, "".join(line.split()[1:2]))[0]
                    self._wanted, latest = None, self._latest
                    return latest if latest.line[:1] == (move,) else latest._replace(line=(move,))
        if self._in_flight and time.monotonic() > self._deadline:
            raise EngineError("the engine does not answer")
        return None

    def _send(self, query: Query) -> None:
        """Start a search, and the engine first if need be."""
        if not self.process:
            self.process = EngineProcess(self._command)
            self.process.give_way()
            self.process.send("ugi")
        root, *played = query.node.path()
        self.process.set_options(
            {"level": query.level, "threads": query.threads, "selective": query.selective}
        )
        self.process.send(position_command(root.position, [n.move for n in played]), query.go())
        self._in_flight, self._stale, self._latest = query, False, Answer()
        self._deadline = time.monotonic() + query.seconds + self._patience
        if self._hurried:
            self._stop()
