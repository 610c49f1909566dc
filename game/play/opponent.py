"""The computer's side of a game: an engine in a child process, which nobody ever waits for."""

import os
import time
from collections.abc import Sequence

from game.engine.levels import FULL_STRENGTH, SECONDS_PER_MOVE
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
"""For one move. An engine that fails more often than this will not recover."""
LOSING = -150
EVEN = 30
LONG_GAME = 60
MAX_THREADS = 16


def spare_cores() -> int:
    """Return how many threads the engine may use, leaving a core to the window."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min((cores or 1) - 1, MAX_THREADS))


class Opponent:
    """Has one request in flight at most, and drops the reply to one that is no longer wanted."""

    def __init__(
        self,
        command: Sequence[str] = OWN_ENGINE,
        patience: float = SECONDS_PER_MOVE + STARTUP_SECONDS,
    ) -> None:
        self.process: EngineProcess | None = None
        self._command = command
        self._patience = patience
        self._wanted: tuple[Node, int] | None = None
        self._in_flight: tuple[Node, int] | None = None
        self._hurried = False
        self._deadline = 0.0
        self._failures = 0
        self._opinion: tuple[Node, int] | None = None

    @property
    def thinking(self) -> bool:
        """Whether a move has been asked for and not yet given."""
        return self._wanted is not None

    def request(self, node: Node, level: int) -> None:
        """Ask for a move, in place of any earlier request."""
        self.cancel()
        self._wanted, self._hurried, self._failures = (node, level), False, 0

    def cancel(self) -> None:
        """Withdraw the request."""
        self._wanted = None
        self._stop()

    def hurry(self) -> None:
        """Ask for the best move so far."""
        self._hurried = True
        self._stop()

    def poll(self, timeout: float = 0) -> Move | None:
        """Return the wanted move once it is there. Raises `EngineError` if none ever will be."""
        try:
            return self._advance(timeout)
        except (EngineError, ProtocolError) as error:
            self.close()
            self._failures += 1
            if self._failures > MAX_RESTARTS and self._wanted:
                self._wanted = None
                raise EngineError(str(error)) from error
            return None

    def accepts_draw(self, node: Node) -> bool:
        """Say yes when its last search in this game found it losing, or even after a long game."""
        if not self._opinion or self._opinion[0] not in node.path()[-3:]:
            return False
        return self._opinion[1] <= (EVEN if node.ply >= LONG_GAME else LOSING)

    def close(self) -> None:
        """End the child. The next request starts another."""
        if self.process:
            self.process.close()
        self.process = self._in_flight = None

    def _stop(self) -> None:
        """End the search in flight."""
        if self.process and self._in_flight:
            self.process.send("stop")

    def _advance(self, timeout: float) -> Move | None:
        """Send the request when the engine is free, and read what it has answered."""
        if self._wanted and not self._in_flight:
            self._send(*self._wanted)
            self._in_flight = self._wanted
            if self._hurried:
                self._stop()
        while self.process and self._in_flight and (line := self.process.read(timeout)):
            node = self._in_flight[0]
            if (score := info_field(line, "cp")) is not None:
                self._opinion = node, score
            elif (turns := info_field(line, "mate")) is not None:
                self._opinion = node, -LOSING if turns > 0 else LOSING
            elif line.startswith("bestmove"):
                stale, self._in_flight = self._in_flight is not self._wanted, None
                if not stale:
                    move = read_move(node.position, "".join(line.split()[1:2]))[0]
                    self._wanted = None
                    return move
        if self._in_flight and time.monotonic() > self._deadline:
            raise EngineError("the engine does not answer")
        return None

    def _send(self, node: Node, level: int) -> None:
        """Start a search, and the engine first if need be."""
        if not self.process:
            self.process = EngineProcess(self._command)
            self.process.give_way()
            self.process.send("ugi")
        root, *played = node.path()
        threads = spare_cores() if level == FULL_STRENGTH else 1
        self.process.set_options({"level": level, "threads": threads})
        self.process.send(
            position_command(root.position, [step.move for step in played]),
            f"go movetime {round(1000 * SECONDS_PER_MOVE)}",
        )
        self._deadline = time.monotonic() + self._patience
