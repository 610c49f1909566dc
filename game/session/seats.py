"""Who plays a side, how a record says so, and the player that sits there."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.levels import FULL_STRENGTH, LEVELS, SECONDS_PER_MOVE
from game.engine.ugi.client import Client
from game.engine.ugi.query import spare_cores
from game.records import Record
from game.records.tree import LEVEL_TAGS
from game.rules import Side
from game.session.players.engine import EnginePlayer, Pace

ENGINE_TAGS = ("FirstEngine", "SecondEngine")
UNNAMED_ENGINE = "Engine"
MOVETIME = 1000
"""The milliseconds that another engine gets for a move, in a game without clocks."""


class Seat(NamedTuple):
    """A person, our engine at a level, or another engine."""

    name: str = ""
    """A person's, if they have given one."""
    level: int | None = None
    engine: str | None = None
    """Another engine's `id name`."""
    command: str | None = None
    """What starts that engine. A record never holds it."""
    movetime: int = MOVETIME

    @property
    def computer(self) -> bool:
        """Whether an engine plays."""
        return bool(self.level or self.engine)

    def engine_player(self, *, clocked: bool, watched: bool) -> EnginePlayer:
        """Return the player for a computer's seat. Ours keeps its scores from an opponent."""
        if self.level:
            threads = spare_cores() if self.level == FULL_STRENGTH else 1
            client = Client(options={"level": self.level}, background=True)
            return EnginePlayer(client, Pace(SECONDS_PER_MOVE, threads=threads), annotates=watched)
        pace = Pace(own_clock=True) if clocked else Pace(self.movetime / 1000)
        return EnginePlayer(Client(self.command or "", background=True), pace, annotates=True)


Seats = tuple[Seat, Seat]


def seats_of(record: Record) -> Seats:
    """Return who a record says its players are."""
    levels = {str(level): level for level in LEVELS}
    first, second = (
        Seat(
            record.players[side],
            levels.get(record.tags.get(LEVEL_TAGS[side], "").strip()),
            record.tags.get(ENGINE_TAGS[side]) or None,
        )
        for side in Side
    )
    return first, second


def write_seats(record: Record, seats: Sequence[Seat]) -> None:
    """Name a record's players. The stand-ins are stored in English, and translated when shown."""
    names = []
    for side, seat in zip(Side, seats, strict=True):
        for tag, value in ((LEVEL_TAGS[side], seat.level), (ENGINE_TAGS[side], seat.engine)):
            if value:
                record.tags[tag] = str(value)
            else:
                record.tags.pop(tag, None)
        person = "Player" if seats[side.other].computer else f"Player {side + 1}"
        names.append(seat.engine or seat.name.strip() or ("Computer" if seat.level else person))
    record.players = names[0], names[1]


def lone_player(seats: Sequence[Seat]) -> Side | None:
    """Return the side of the person who faces a computer, in a game that has one."""
    people = [side for side in Side if not seats[side].computer]
    return people[0] if len(people) == 1 else None
