"""A game and who plays it, just before it starts or resumes."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from game.career.ladder import Opponent
from game.career.rated import open_record
from game.records import Node, Record
from game.records.dates import today
from game.records.identity import ID_TAG, game_id, new_id
from game.rules import Position, Side
from game.session.clock import CONTROL_TAG, TimeControl, control_of
from game.session.inherited_moves import inherited_plies, record_from
from game.session.seats import Seat, Seats, seats_of, write_seats
from game.session.setup import Setup
from game.storage.profile import Profile
from game.storage.settings import Settings


class GameConfig(NamedTuple):
    """A record, its seats, and its file if it has one yet."""

    record: Record
    seats: Seats
    path: Path | None = None

    @classmethod
    def new(cls, node: Node, seats: Seats, control: TimeControl | None = None) -> Self:
        """Begin a game after the moves that lead to a node."""
        record = record_from(node)
        record.tags["Date"] = today()
        record.tags[ID_TAG] = new_id()
        write_seats(record, seats)
        if control:
            record.tags[CONTROL_TAG] = str(control)
        return cls(record, seats)

    @classmethod
    def of(
        cls,
        setup: Setup,
        settings: Settings,
        engines: Sequence[Seat] = (),
        start: Node | None = None,
    ) -> Self:
        """Begin the game that the window or the command line describes, perhaps from a node."""
        seats = setup.seats(settings.names, engines or [*map(settings.engine_seat, setup.engines)])
        return cls.new(start or Node(setup.start), seats, setup.control)

    @classmethod
    def against(cls, opponent: Opponent, start: Position, settings: Settings) -> Self:
        """Begin a game of the ladder, on the side where there is a star to earn."""
        you, rival = Seat(settings.names[0]), opponent.seat
        return cls.new(Node(start), (rival, you) if opponent.side_to_take else (you, rival))

    @classmethod
    def resumed(cls, profile: Profile, path: Path) -> Self:
        """Continue a saved game, with the listed engines that it names. Raises `RecordError`.

        An open rated game goes on from `rated.json`, even if its file is deleted or damaged.
        """
        on_disk = profile.games.load(path)
        for key, stored in profile.rated.games(ended=False).items():
            if stored.file == path.name or (
                isinstance(on_disk, Record) and game_id(on_disk) == key
            ):
                record = open_record(stored, on_disk)
                return cls(record, seats_of(record), profile.games.undamaged_path(stored.file))
        path, record = profile.games.claim(path)
        listed = profile.settings.value.engine_seat
        first, second = (listed(seat.engine or "") or seat for seat in seats_of(record))
        return cls(record, (first, second), path)

    @property
    def vacant(self) -> Side | None:
        """A side whose engine the record names, but whose command is unknown."""
        return next((s for s in Side if self.seats[s].engine and not self.seats[s].command), None)

    def with_seat(self, side: Side, seat: Seat) -> Self:
        """Return the game with someone else on one side."""
        return self._replace(seats=(self.seats[0], seat) if side else (seat, self.seats[1]))

    def with_engines(self, engines: Sequence[Seat]) -> Self:
        """Return the game with engines in the computers' seats, replacing ours last."""
        sides = [side for side in Side if self.seats[side].computer]
        sides.sort(key=lambda side: not self.seats[side].engine)
        config = self
        for side, engine in zip(sorted(sides[: len(engines)]), engines, strict=True):
            config = config.with_seat(side, engine)
        return config

    def at_movetime(self, milliseconds: int) -> Self:
        """Return the game with another time for each move of an engine that is not ours."""
        first, second = (seat._replace(movetime=milliseconds) for seat in self.seats)
        return self._replace(seats=(first, second))

    def rematch(self) -> Self:
        """Begin again where this game began, with the sides swapped."""
        record = self.record
        first, second = (
            seat._replace(name=name)
            for seat, name in zip(self.seats[::-1], record.players[::-1], strict=True)
        )
        start = list(record.root.main_line())[: inherited_plies(record) + 1][-1]
        return self.new(start, (first, second), control_of(record))
