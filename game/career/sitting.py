"""A game played at this machine: refereed, saved after every change, and counted once filed."""

import time
from collections.abc import Callable

from game.career.pairing import Pairing
from game.engine.ugi.query import Answer
from game.records import Node
from game.records.commands import HINT
from game.rules import GAMES, Ending, Move, Side
from game.session.actions import Action, Play
from game.session.clock import Clock, Now
from game.session.origin import BORROWED_TAG
from game.session.players.engine import EnginePlayer
from game.session.players.person import Person
from game.session.players.player import Player
from game.session.referee import Referee
from game.session.seats import ENGINE_TAGS, UNNAMED_ENGINE, lone_player, write_seats
from game.session.turns import Turns
from game.storage.autosave import Autosave
from game.storage.profile import Profile
from game.storage.progress import DRAW, LOSS, WIN


class Sitting:
    """Puts the referee, the players and the player's files together, for a window or a terminal."""

    def __init__(
        self,
        profile: Profile,
        pairing: Pairing,
        now: Now = time.monotonic,
        person: Callable[[Side], Person] = lambda _side: Person(),
    ) -> None:
        record, seats = pairing.record, pairing.seats
        self.pairing = pairing
        self.referee = Referee(record, Clock.of(record, now))
        clocked, watched = bool(self.referee.clock), all(seat.computer for seat in seats)
        self.engines: dict[Side, EnginePlayer] = {
            side: seats[side].engine_player(clocked=clocked, watched=watched)
            for side in Side
            if seats[side].computer
        }
        self.people = {side: person(side) for side in Side if side not in self.engines}
        players: list[Player] = [self.engines.get(side) or self.people[side] for side in Side]
        self.turns = Turns(self.referee, players)
        self.autosave = Autosave(profile.games, self.referee, pairing.path)
        self.autosave.when_filed.append(self._count)
        self._profile = profile
        self._hints: set[tuple[Node, Move]] = set()
        profile.games.tidy()
        profile.watch(self.autosave)
        if self.referee.node.ply and (self.referee.outcome or not pairing.path):
            self.autosave.save()

    @property
    def at_controls(self) -> Side | None:
        """The person who acts: the side to move, unless a computer plays it."""
        mover = self.referee.mover
        return next((side for side in (mover, mover.other) if side in self.people), None)

    @property
    def rated_level(self) -> int | None:
        """The level that the result counts against: one person plays it from a usual start."""
        record, seats = self.pairing.record, self.pairing.seats
        usual = GAMES[record.game].variant_of(record.root.position)
        if (side := lone_player(seats)) is None or not usual or BORROWED_TAG in record.tags:
            return None
        return seats[side.other].level

    @property
    def can_undo(self) -> bool:
        """Whether a person has a move to take back."""
        return bool(self.people and self.referee.last_turn_of(self._last_person))

    @property
    def thinking(self) -> bool:
        """Whether an engine is choosing a move."""
        return any(engine.client.thinking for engine in self.engines.values())

    def opinion(self, side: Side) -> Answer | None:
        """Return what a side's engine last thought. Ours does not tell its opponent."""
        engine = self.engines.get(side)
        if engine and engine.annotates and engine.client.latest.depth:
            return engine.client.latest
        return None

    def hurry(self) -> None:
        """Have the engine that is thinking play its best move so far."""
        for engine in self.engines.values():
            engine.client.hurry()

    def step(self, timeout: float = 0) -> None:
        """Take the game as far as it goes within a time. Raises `PlayerError`."""
        self.turns.step(timeout)
        for side, engine in self.engines.items():
            if engine.ready and not engine.client.own:
                self._name(side, engine.client.name or UNNAMED_ENGINE)

    def do(self, action: Action, side: Side | None = None) -> None:
        """Hand over what a person does, by default the one at the controls."""
        side = self.at_controls if side is None else side
        assert side is not None
        if isinstance(action, Play) and (self.referee.node, action.move) in self._hints:
            action = Play(action.move, ((HINT, ""),))
        self.people[side].do(action)

    def note_hint(self, move: Move) -> None:
        """Remember that the hint gave a move here, so that the record says so if it is played."""
        self._hints.add((self.referee.node, move))

    def undo(self) -> None:
        """Take back a person's last move, and any reply. At one machine nobody has to consent."""
        self.referee.take_back(self._last_person)

    def suspend(self) -> None:
        """Stop the clocks, and save them."""
        referee = self.referee
        referee.pause()
        if referee.clock and referee.node.ply and not referee.outcome:
            self.autosave.save()
        self._profile.retry()

    def close(self) -> None:
        """Leave the game, ending its engines."""
        self.suspend()
        for player in self.turns.players:
            player.close()

    @property
    def _last_person(self) -> Side:
        """The person who moved last."""
        last = self.referee.mover.other
        return last if last in self.people else last.other

    def _name(self, side: Side, name: str) -> None:
        """Put an engine's own name in the record, with any number that the settings gave it."""
        seat = self.pairing.seats[side]
        if not (seat.engine or "").startswith(f"{name} ("):
            self.pairing = self.pairing.with_seat(side, seat._replace(engine=name))
        if self.pairing.record.tags.get(ENGINE_TAGS[side]) != self.pairing.seats[side].engine:
            write_seats(self.pairing.record, self.pairing.seats)

    def _count(self) -> None:
        """Add the result to the person's record. Our engine's flag falls only through a fault."""
        outcome, level, side = self.referee.outcome, self.rated_level, self.at_controls
        if outcome and level and outcome != (side, Ending.TIME):
            result = {None: DRAW, side: WIN}.get(outcome.winner, LOSS)
            self._profile.progress.add_result(self.pairing.record.game, level, result)
