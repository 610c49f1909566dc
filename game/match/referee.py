"""One game between two engines. Whoever crashes, hangs or cheats loses it."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine.ugi.client import EngineError, EngineProcess, position_command
from game.engine.ugi.parsing import ProtocolError, read_move
from game.records import Node, Record
from game.rules import Ending, Move, Outcome, Side, judge

FORFEIT = "Forfeit"
"""The tag that says what the loser did wrong."""


class Pace(NamedTuple):
    """What limits an engine's moves. Times are in milliseconds."""

    movetime: int | None = None
    nodes: int | None = None
    clock: tuple[int, int] | None = None
    """The time for the game, and the increment."""


@dataclass(frozen=True)
class Entrant:
    """An engine, and the terms that it plays on."""

    name: str
    command: Sequence[str]
    pace: Pace
    options: Mapping[str, str] = field(default_factory=dict)
    patience: float = 5.0
    """Seconds beyond its time after which it is deemed to hang."""


class Seat:
    """An entrant's process, which is replaced after a forfeit."""

    def __init__(self, entrant: Entrant) -> None:
        self.entrant = entrant
        self.times: list[float] = []
        """The seconds that each move of the current game took."""
        self.clock = 0.0
        self._process: EngineProcess | None = None

    def new_game(self, options: Mapping[str, str]) -> None:
        """Get the engine ready, starting it if need be."""
        self.times = []
        self.clock = self.entrant.pace.clock[0] if self.entrant.pace.clock else 0
        if not self._process:
            self._process = EngineProcess(self.entrant.command)
            self._process.ask("ugi", "ugiok", self.entrant.patience + 5)
            self._process.set_options({**options, **self.entrant.options})
        self._process.send("uginewgame")
        for line in self._process.ask("isready", "readyok", self.entrant.patience + 5):
            if line.startswith("info string error"):
                raise EngineError(line.removeprefix("info string "))

    def move(self, node: Node, seats: Sequence["Seat"]) -> Move:
        """Return the engine's legal move, or raise `EngineError`."""
        assert self._process
        pace, (root, *played) = self.entrant.pace, node.path()
        limits = {"movetime": pace.movetime, "nodes": pace.nodes}
        for number, seat in enumerate(seats if pace.clock else (), start=1):
            increment = seat.entrant.pace.clock[1] if seat.entrant.pace.clock else 0
            limits |= {f"p{number}time": int(seat.clock), f"p{number}inc": increment}
        go = " ".join(["go", *(f"{name} {n}" for name, n in limits.items() if n is not None)])
        self._process.send(position_command(root.position, [step.move for step in played]))
        allowed = (pace.movetime or self.clock) / 1000 + self.entrant.patience
        started = time.monotonic()
        answer = self._process.ask(go, "bestmove", allowed)[-1].split()
        self.times.append(time.monotonic() - started)
        if pace.clock:
            self.clock -= 1000 * self.times[-1]
            if self.clock < 0:
                raise EngineError("time")
            self.clock += pace.clock[1]
        try:
            return read_move(node.position, answer[1] if len(answer) > 1 else "")[0]
        except ProtocolError as error:
            raise EngineError(str(error)) from error

    def close(self) -> None:
        """End the engine."""
        process, self._process = self._process, None
        if process:
            process.close()


def play_game(seats: Sequence[Seat], record: Record, options: Mapping[str, str]) -> None:
    """Play a record on from its opening to its end. The seats are in the order of the sides."""
    node, history = record.end, record.end.history()
    try:
        for side in Side:
            seats[side].new_game(options)
        while not (outcome := judge(history)):
            side = node.position.side
            node = node.add(seats[side].move(node, seats))
            history.append(node.position)
    except EngineError as error:
        seats[side].close()
        outcome = Outcome(side.other, Ending.DECLARED)
        record.tags["Termination"] = "time" if str(error) == "time" else "forfeit"
        record.tags[FORFEIT] = f"{seats[side].entrant.name}: {error}"
    record.finish(outcome)
