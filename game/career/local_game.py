"""A game played at this machine: refereed, saved after every change, and counted when it ends."""

import time

from game.career.game_config import GameConfig
from game.career.ladder import opponent_in
from game.career.rated import games_helped_by
from game.career.rating_tracker import RatingTracker
from game.career.rating_update import RatingUpdate
from game.career.reactions import Reactions
from game.engine.ugi.interface import EngineFactory
from game.engine.ugi.query import Answer
from game.records import Node
from game.records.commands import HINT
from game.rules import Move, Side
from game.session.actions import Action, Ended, Event, Play
from game.session.clock import Clock, Now
from game.session.players.engine import EnginePlayer
from game.session.players.person import Person
from game.session.players.player import Player
from game.session.referee import Referee
from game.session.seats import ENGINE_TAGS, UNNAMED_ENGINE, lone_player, write_seats
from game.session.turn_loop import TurnLoop
from game.storage.autosave import Autosave
from game.storage.profile import Profile

_CLOCK_SAVE_SECONDS = 5
"""How often a person's running clock is saved. A crash adds at most this to their time."""


class LocalGame:
    """Puts the referee, the players and the player's files together, for a window or a terminal."""

    def __init__(
        self,
        profile: Profile,
        config: GameConfig,
        engines: EngineFactory,
        now: Now = time.monotonic,
    ) -> None:
        record, seats = config.record, config.seats
        self.config = config
        self.tracker = RatingTracker(profile, record, resumed=bool(config.path))
        self.referee = Referee(record, Clock.of(record, now))
        clocked, watched = bool(self.referee.clock), all(seat.computer for seat in seats)
        self.engines: dict[Side, EnginePlayer] = {
            side: seats[side].engine_player(record.game, engines, clocked=clocked, watched=watched)
            for side in Side
            if seats[side].computer
        }
        self.people = {side: Person() for side in Side if side not in self.engines}
        players: list[Player] = [self.engines.get(side) or self.people[side] for side in Side]
        self.turns = TurnLoop(self.referee, players)
        self.autosave = Autosave(profile.games, self.referee, config.path)
        self.autosave.before = self.tracker.keep
        self.referee.listeners.append(self._count)
        lone = lone_player(seats)
        if self.tracker.rated and lone is not None:
            self.referee.spared = lone.other  # Or suspending the program would end a lost game.
        self.opponent = None if lone is None else opponent_in(record.game, seats[lone.other])
        """The character whom a person faces."""
        fresh = self.opponent and self.referee.node.ply < len(Side)
        greeting = self.opponent.character.greeting if self.opponent and fresh else ""
        self.reactions = {side: Reactions(side, greeting) for side in self.engines}
        self.rating_update: RatingUpdate | None = None
        """What the game has earned, once it is counted."""
        self._profile, self._now = profile, now
        self._clock_saved_at = now()
        self._hints: set[tuple[Node, Move]] = set()
        profile.games.tidy()
        profile.watch(self.autosave)
        if self.referee.node.ply and (self.referee.outcome or not config.path):
            self.autosave.save()
            self.rating_update = self.tracker.count()

    @property
    def at_controls(self) -> Side | None:
        """The person who acts: the side to move, unless a computer plays it."""
        mover = self.referee.mover
        return next((side for side in (mover, mover.other) if side in self.people), None)

    @property
    def can_undo(self) -> bool:
        """Whether a person has a move to take back."""
        return bool(self.people and self.referee.last_turn_of(self._last_person))

    @property
    def thinking(self) -> bool:
        """Whether an engine is choosing a move."""
        return any(engine.client.thinking for engine in self.engines.values())

    @property
    def can_hurry(self) -> bool:
        """Whether an engine's thinking can be cut short. That would weaken a rated opponent."""
        return self.thinking and not self.tracker.may_gain

    def opinion(self, side: Side) -> Answer | None:
        """Return the latest line of a side's engine. Ours hides it from a person who faces it."""
        engine = self.engines.get(side)
        if engine and engine.annotates and engine.client.latest.depth:
            return engine.client.latest
        return None

    def hurry(self) -> None:
        """Have the engine that is thinking play its best move so far."""
        for engine in self.engines.values() if self.can_hurry else ():
            engine.client.hurry()

    def step(self, timeout: float = 0) -> None:
        """Play the moves that come within some seconds. Raises `PlayerError`."""
        self.turns.step(timeout)
        clock = self.referee.clock
        due = self._now() - self._clock_saved_at >= _CLOCK_SAVE_SECONDS
        if clock and clock.running in self.people and due:
            self._clock_saved_at = self._now()
            self.autosave.save()
        for side, engine in self.engines.items():
            if engine.ready and not engine.client.own:
                self._name(side, engine.client.name or UNNAMED_ENGINE)

    def do(self, action: Action, side: Side | None = None) -> None:
        """Queue a person's action, by default for the side `at_controls`."""
        side = self.at_controls if side is None else side
        assert side is not None
        if isinstance(action, Play) and (self.referee.node, action.move) in self._hints:
            action = Play(action.move, ((HINT, ""),))
        self.people[side].do(action)

    def note_hint(self, move: Move) -> None:
        """Remember that the hint gave a move here, so that the record says so if it is played."""
        self._hints.add((self.referee.node, move))
        self.note_help()
        for reactions in self.reactions.values():
            reactions.see_hint(self.referee.node)

    def note_help(self) -> None:
        """Mark as helped every rated game that advice on this game would help."""
        news = self.tracker.may_gain
        self._profile.rated.note_help(games_helped_by(self._profile, self.config.record))
        self.tracker.note_help()
        if news and self.referee.node.ply:
            self.autosave.save()

    def undo(self) -> None:
        """Take back a person's last move, and any reply. At one machine nobody has to consent."""
        if self.can_undo:
            self.tracker.note_help()
        self.referee.take_back(self._last_person)
        for reactions in self.reactions.values():
            reactions.see_undo(self.referee.node)

    def react(self, node: Node) -> None:
        """Let the computers' characters react to a move, once it has been shown."""
        for side, reactions in self.reactions.items():
            answer = self.engines[side].answers.get(node.parent or node)
            reactions.see_move(node, answer.score if answer and answer.depth else None)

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
        seat = self.config.seats[side]
        if not (seat.engine or "").startswith(f"{name} ("):
            self.config = self.config.with_seat(side, seat._replace(engine=name))
        if self.config.record.tags.get(ENGINE_TAGS[side]) != self.config.seats[side].engine:
            write_seats(self.config.record, self.config.seats)

    def _count(self, event: Event) -> None:
        """Count the game when it ends."""
        if isinstance(event, Ended):
            self.rating_update = self.tracker.count()
