"""Plays games between two engines. A crash, a hang or an illegal move loses the game."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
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
ENTRANT_TAGS = ("FirstEntrant", "SecondEntrant")
"""The tags that give each side's `label`."""

Transcript = Callable[[str, str, str], None]
"""Is given an engine's label, `>` or `<`, and each line sent to it or read from it."""


def label(index: int) -> str:
    """Return an entrant's letters: A to Z, then AA, AB and so on."""
    return (label(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


class Fixture(NamedTuple):
    """A pair of games to play: the places of its two entrants, and its number among theirs."""

    entrants: tuple[int, int]
    number: int


@dataclass(frozen=True)
class Entrant:
    """An engine in a match, with its limits and options."""

    command: str
    pace: Pace
    control: TimeControl | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    patience: float = PATIENCE
    """Seconds beyond its time after which it is deemed to hang."""
    name: str = UNNAMED_ENGINE
    """What the records call it."""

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
    """A finished game, from the point of view of its fixture's first entrant."""

    record: Record
    points: float
    times: tuple[list[float], ...]
    """The seconds of each of that entrant's moves, then of the other's."""


class GameRunner:
    """Runs a process for each of two entrants at a time. One that forfeits is restarted."""

    def __init__(
        self,
        entrants: Sequence[Entrant],
        transcript: Transcript | None = None,
        number: int = 1,
    ) -> None:
        self.entrants = entrants
        self._players = []
        self._clients: list[Client] = []
        self.abandoned = False
        """Set it, from any thread, to make `play_pair` return early."""
        for index, entrant in enumerate(entrants):
            log = partial(transcript, f"{label(index)}{number}") if transcript else None
            client = Client(entrant.command, entrant.options, patience=entrant.patience, log=log)
            self._clients.append(client)
            self._players.append(EnginePlayer(client, entrant.pace, annotates=True))

    def check(self, start: Position, indices: Iterable[int] | None = None) -> list[str]:
        """Start some engines, by default all, and return their names. Raises `EngineError`."""
        names = []
        for index in indices or range(len(self._clients)):
            client = self._clients[index]
            client.greet(start.game)
            client.wait()
            names.append(client.name or UNNAMED_ENGINE)
            if len(names) > 2:
                client.close(wait=True)
        return names

    def play_pair(self, opening: Node, fixture: Fixture) -> list[PlayedGame]:
        """Play an opening from either side. An abandoned runner returns fewer games."""
        for index, client in enumerate(self._clients):
            if index not in fixture.entrants:
                client.close(wait=True)
        games = (self._play(opening, fixture, swapped=swapped) for swapped in (False, True))
        return [game for game in games if game]

    def close(self) -> None:
        """End every engine."""
        for client in self._clients:
            client.close(wait=True)

    def _play(self, opening: Node, fixture: Fixture, *, swapped: bool) -> PlayedGame | None:
        """Play one game. Return None if the runner is abandoned."""
        order = fixture.entrants[::-1] if swapped else fixture.entrants
        record = record_from(opening)
        record.tags["Round"] = f"{fixture.number + 1}.{1 + swapped}"
        controls = [control for index in order if (control := self.entrants[index].control)]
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
        answers = (self._players[index].answers.values() for index in fixture.entrants)
        times = tuple([answer.seconds for answer in some] for some in answers)
        points = 0.5 if winner is None else float(order[winner] == fixture.entrants[0])
        return PlayedGame(record, points, times)

    def _add_player_tags(self, record: Record, order: tuple[int, int]) -> None:
        """Tag a record with each side's engine, options and limits."""
        for side, index in zip(Side, order, strict=True):
            entrant, prefix = self.entrants[index], side.name.title()
            options = " ".join(f"{name}={value}" for name, value in entrant.options.items())
            tags = {
                ENGINE_TAGS[side]: self._clients[index].name or entrant.name,
                ENTRANT_TAGS[side]: label(index),
                f"{prefix}Options": options,
                f"{prefix}Limits": entrant.limits,
            }
            record.tags |= {name: value for name, value in tags.items() if value}
        record.players = self.entrants[order[0]].name, self.entrants[order[1]].name
