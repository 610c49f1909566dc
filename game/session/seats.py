"""Who plays each side of a game, and the tags that store this in a record."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.game_specs import ENGINE_GAMES
from game.engine.levels import LEVELS, SECONDS_PER_MOVE
from game.engine.strength import PLAIN, STYLES
from game.engine.ugi.interface import EngineFactory
from game.engine.ugi.query import spare_cores
from game.records import Record
from game.records.tree import LEVEL_TAGS
from game.rules import Side
from game.session.players.engine import EnginePlayer, Pace
from game.words import name_key

ENGINE_TAGS = ("FirstEngine", "SecondEngine")
RATING_TAGS = ("FirstRating", "SecondRating")
STYLE_TAGS = ("FirstStyle", "SecondStyle")
LOCAL_SIDE_TAG = "LocalSide"
"""In a saved game against a friend, the side that was played at this machine."""
UNNAMED_ENGINE = "Engine"
MOVETIME = 1000
"""The milliseconds that another engine gets for a move, in a game without clocks."""


class Seat(NamedTuple):
    """A person, our engine at a level or at a rating, or another engine."""

    name: str = ""
    """A person's, if they have given one, or a character's."""
    level: int | None = None
    engine: str | None = None
    """Another engine's `id name`."""
    command: str | None = None
    """The command that starts that engine. It is never stored in a record."""
    movetime: int = MOVETIME
    rating: int | None = None
    style: str = PLAIN

    @property
    def ours(self) -> bool:
        """Whether our engine plays."""
        return bool(self.level or self.rating)

    @property
    def computer(self) -> bool:
        """Whether any engine plays."""
        return self.ours or bool(self.engine)

    def strength(self, game: str) -> int:
        """Return the rating at which our engine plays from this seat, within a game's scale."""
        scale = ENGINE_GAMES[game].scale
        rating = scale.levels[self.level - 1] if self.level else self.rating or 0
        return min(max(rating, scale.ratings[0]), scale.ratings[-1])

    def engine_player(
        self, game: str, engines: EngineFactory, *, clocked: bool, watched: bool
    ) -> EnginePlayer:
        """Return a computer's player. Ours shows its scores only if no person is playing."""
        if self.ours:
            rating = self.strength(game)
            threads = spare_cores() if rating == ENGINE_GAMES[game].scale.ratings[-1] else 1
            client = engines(None, {"rating": rating, "style": self.style})
            return EnginePlayer(client, Pace(SECONDS_PER_MOVE, threads=threads), annotates=watched)
        pace = Pace(own_clock=True) if clocked else Pace(self.movetime / 1000)
        return EnginePlayer(engines(self.command or "", {}), pace, annotates=True)


Seats = tuple[Seat, Seat]


def seats_of(record: Record) -> Seats:
    """Return who a record says its players are."""
    return _seat_of(record, Side.FIRST), _seat_of(record, Side.SECOND)


def _seat_of(record: Record, side: Side) -> Seat:
    """Read one side's tags. A rating without a style is a person's, not our engine's."""
    level, engine, rating, style = (
        record.tags.get(tags[side], "").strip()
        for tags in (LEVEL_TAGS, ENGINE_TAGS, RATING_TAGS, STYLE_TAGS)
    )
    seat = Seat(record.players[side], {str(n): n for n in LEVELS}.get(level), engine or None)
    if rating.isdecimal() and style in (PLAIN, *STYLES):
        return seat._replace(rating=int(rating[:9]), style=style)
    return seat


def write_seats(record: Record, seats: Sequence[Seat]) -> None:
    """Write the seats' tags. Default names are stored in English, and translated when shown."""
    names = []
    for side, seat in zip(Side, seats, strict=True):
        for tags, value in (
            (LEVEL_TAGS, seat.level),
            (ENGINE_TAGS, seat.engine),
            (RATING_TAGS, seat.rating),
            (STYLE_TAGS, seat.rating and seat.style),
        ):
            if value:
                record.tags[tags[side]] = str(value)
            else:
                record.tags.pop(tags[side], None)
        person = "Player" if seats[side.other].computer else f"Player {side + 1}"
        names.append(seat.engine or seat.name.strip() or ("Computer" if seat.ours else person))
    record.players = names[0], names[1]


def lone_player(seats: Sequence[Seat]) -> Side | None:
    """Return the side of the person who faces a computer, in a game that has one."""
    people = [side for side in Side if not seats[side].computer]
    return people[0] if len(people) == 1 else None


def local_sides(record: Record) -> tuple[Side, ...]:
    """Return the sides of a saved game that a person played at this machine."""
    stated = record.tags.get(LOCAL_SIDE_TAG)
    people = tuple(side for side in Side if not _seat_of(record, side).computer)
    return tuple(side for side in people if side.name.lower() == stated) or people


def own_side(record: Record, names: Sequence[str], *, saved: bool = True) -> Side | None:
    """Return the local player's side, if it is known.

    A game that was saved here may show it. Otherwise the first of their names that is on exactly
    one side decides.
    """
    if saved and len(local := local_sides(record)) < len(Side):
        return local[0] if local else None
    for key in filter(None, map(name_key, names)):
        if len(named := [side for side in Side if name_key(record.players[side]) == key]) == 1:
            return named[0]
    return None
