"""Plays games between two engines. A crash, a hang or an illegal move loses the game."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from game.engine.ugi.client import PATIENCE, Client
from game.i18n import speaking
from game.records import Node, Record
from game.rules import Ending, Outcome, Position, Side
from game.session.clock import Clock, TimeControl
from game.session.inherited_moves import record_from
from game.session.players.engine import EnginePlayer, Pace
from game.session.referee import Referee
from game.session.seats import ENGINE_TAGS, UNNAMED_ENGINE
from game.session.turn_loop import PlayerError, TurnLoop

FORFEIT = "Forfeit"
"""The tag that says what the loser did wrong."""
LETTERS = "AB"

Transcript = Callable[[str, str, str], None]
"""Is given an engine's label, `>` or `<`, and each line sent to it or read from it."""


@dataclass(frozen=True)
class Entrant:
    """An engine in a match, with its limits and options."""

    command: str
    pace: Pace
    control: TimeControl | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    patience: float = PATIENCE
    """Seconds beyond its time after which it is deemed to hang."""

    @property
    def limits(self) -> str:
        """Its limits, in the words and the milliseconds of the command's options."""
        pace, control = self.pace, self.control
        limits = {
            "movetime": pace.seconds and round(1000 * pace.seconds),
            "nodes": pace.nodes,
            "clock": control and "+".join(str(round(1000 * seconds)) for seconds in control),
        }
        return " ".join(f"{name}={value}" for name, value in limits.items() if value)


class PlayedGame(NamedTuple):
    """A finished game, from A's point of view."""

    record: Record
    points: float
    times: tuple[list[float], ...]
    """The seconds of each of A's moves, then of B's."""


class GameRunner:
    """Runs one process for each entrant. One that forfeits is restarted for the next game."""

    def __init__(
        self,
        entrants: tuple[Entrant, Entrant],
        transcript: Transcript | None = None,
        number: int = 1,
    ) -> None:
        self._entrants = entrants
        self._players = []
        self._clients: list[Client] = []
        self.abandoned = False
        """Set it, from any thread, to make `play` return early."""
        for letter, entrant in zip(LETTERS, entrants, strict=True):
            log = partial(transcript, f"{letter}{number}") if transcript else None
            client = Client(entrant.command, entrant.options, patience=entrant.patience, log=log)
            self._clients.append(client)
            self._players.append(EnginePlayer(client, entrant.pace, annotates=True))

    @property
    def names(self) -> list[str]:
        """What A and B call themselves."""
        return [client.name or UNNAMED_ENGINE for client in self._clients]

    def check(self, start: Position) -> None:
        """Start both engines and set their options, or raise `EngineError`."""
        for client in self._clients:
            client.greet(start.game)
            client.wait()

    def play(self, opening: Node, number: int, *, swapped: bool) -> PlayedGame | None:
        """Play one game of pair `number`. Return None if the runner is abandoned."""
        order = (1, 0) if swapped else (0, 1)
        record = record_from(opening)
        record.tags["Round"] = f"{number + 1}.{1 + swapped}"
        controls = [control for index in order if (control := self._entrants[index].control)]
        referee = Referee(record, Clock(controls, time.monotonic) if controls else None)
        turns = TurnLoop(referee, [self._players[index] for index in order])
        fault = None
        try:
            while not referee.outcome:
                if self.abandoned:
                    return None
                turns.step(0.1)
        except PlayerError as error:
            fault = error
            record.tags["Termination"] = "forfeit"
            referee.end(Outcome(error.side.other, Ending.DECLARED))
        assert referee.outcome
        self._add_player_tags(record, order)
        winner = referee.outcome.winner
        if fault:
            with speaking("en"):
                record.tags[FORFEIT] = fault.cause.about(record.players[fault.side])
        elif referee.outcome.ending is Ending.TIME:
            record.tags[FORFEIT] = f"{record.players[referee.mover]}: time"
            # It may be thinking still, which would slow the next game.
            self._clients[order[referee.mover]].close(wait=True)
        times = tuple([answer.seconds for answer in p.answers.values()] for p in self._players)
        return PlayedGame(record, 0.5 if winner is None else float(order[winner] == 0), times)

    def close(self) -> None:
        """End both engines."""
        for client in self._clients:
            client.close(wait=True)

    def _add_player_tags(self, record: Record, order: tuple[int, int]) -> None:
        """Tag a record with each side's engine, options and limits."""
        names, shown = self.names, []
        for side, index in zip(Side, order, strict=True):
            entrant, prefix = self._entrants[index], side.name.title()
            shown.append(names[index] + f" ({LETTERS[index]})" * (names[0] == names[1]))
            options = " ".join(f"{name}={value}" for name, value in entrant.options.items())
            tags = {
                ENGINE_TAGS[side]: names[index],
                f"{prefix}Entrant": LETTERS[index],
                f"{prefix}Options": options,
                f"{prefix}Limits": entrant.limits,
            }
            record.tags |= {name: value for name, value in tags.items() if value}
        record.players = shown[0], shown[1]
