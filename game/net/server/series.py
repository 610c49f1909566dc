"""The games between two seats: what each may ask of the referee, and the rematch."""

import math
import time

from msgspec.structs import asdict, replace

from game import words
from game.app.game.commands import (
    CallOffRequest,
    ClaimRequest,
    MoveRequest,
    NameRequest,
    OfferRequest,
    Proposal,
    ReplyRequest,
    ResignRequest,
    SeatRequest,
)
from game.app.game.messages import OpenOffer, RefusedError, State
from game.app.game.snapshot import GameSnapshot, Score, Termination, clean_name
from game.i18n import _
from game.net.limits import ServerLimits
from game.records.tree import RESULTS, UNFINISHED
from game.rules import GAMES, Ending, IllegalMoveError, Outcome, Refusal, Side, judge
from game.session.actions import Action, Ended, Event, Moved, Offer, Play, Reply, Resign, TookBack
from game.session.clock import Clock, Now, control_of
from game.session.players.remote import Remote
from game.session.referee import Referee
from game.session.seats import write_seats
from game.session.turn_loop import TurnLoop

REMATCH: Proposal = "rematch"


class GameSeries:
    """Seat 0 plays first in the first game, and each rematch swaps the sides. It saves nothing."""

    def __init__(self, snapshot: GameSnapshot, limits: ServerLimits, now: Now) -> None:
        self._limits, self._now = limits, now
        # Running clocks stopped with the server, so they wait until both seats know it is back.
        ready = len(snapshot.moves) < len(Side)
        self._remotes = Remote(ready=ready), Remote(ready=ready)
        self._away_since: list[float | None] = [now(), now()]
        """When each seat disconnected, or None while it is connected."""
        self._turn_began = now()
        self.load(snapshot)
        for seat in self.computers:
            self.set_present(seat, present=True)

    def load(self, snapshot: GameSnapshot) -> None:
        """Go on from a snapshot, with no offer open."""
        record = snapshot.replayed()
        self._loaded, self._termination = snapshot, snapshot.termination
        self._ended = snapshot.ended
        self._moves, self._times = [*snapshot.moves], [*snapshot.times]
        self._rematch: OpenOffer | None = None
        self.declined: OpenOffer | None = None
        self._refused: set[tuple[Side, Proposal]] = set()
        for player, name in zip(self._players(), snapshot.names, strict=True):
            player.name = name
        self.referee = Referee(record, Clock.of(record, self._now))
        if self.referee.clock:  # The computer may have to wait for a free engine.
            self.referee.clock.untimed = tuple(map(self.side_of, self.computers))
        self.referee.listeners.append(self._hear)
        self._turns = TurnLoop(self.referee, self._players())
        self.referee.pause(self.over or not self._turns.ready)

    @property
    def computers(self) -> list[int]:
        """The seats that our engine holds."""
        return [self.side_of(side) for side in Side if self._loaded.ratings[side]]

    def side_of(self, seat: int) -> Side:
        """Return the side that a seat plays in this game. It also maps a side to its seat."""
        return Side((seat + self._loaded.round) % len(Side))

    def snapshot(self) -> GameSnapshot:
        """Return the game as it stands."""
        clock, outcome, loaded = self.referee.clock, self.referee.outcome, self._loaded
        first, second = self._players()
        left = (clock.left(Side.FIRST), clock.left(Side.SECOND)) if clock else None
        return replace(
            loaded,
            names=(first.name, second.name),
            moves=tuple(self._moves),
            times=tuple(self._times),
            left=loaded.left if loaded.over else left,  # A record lacks the last turn's time.
            result=RESULTS[outcome.winner] if outcome else UNFINISHED,
            ending=outcome.ending.name if outcome else None,
            termination=self._termination,
            ended=self._ended,
        )

    def state(self) -> State:
        """Return the game as a watcher is told it, but for the field `page`."""
        referee = self.referee
        return State(
            **asdict(self.snapshot()),
            ply=referee.node.ply,
            position=referee.node.position.fen(),
            you=None,
            mover=referee.mover,
            present=(self.is_present(Side.FIRST), self.is_present(Side.SECOND)),
            running=referee.clock.running if referee.clock else None,
            offered=self.offered,
            declined=self.declined,
            claim_wait=self.claim_wait,
            claim_in=self.claim_in,
        )

    def for_seat(self, state: State, seat: int) -> State:
        """Return a watcher's state with what a seat may do."""
        you = self.side_of(seat)
        return replace(
            state,
            you=you,
            may_offer=self.may_offer(you),
            may_call_off=self.may_call_off,
            may_rename=self.may_rename,
        )

    @property
    def over(self) -> bool:
        """Whether the game has a result or was called off."""
        return bool(self.referee.outcome or self._termination)

    @property
    def offered(self) -> OpenOffer | None:
        """The offer that waits for a reply."""
        offered = self.referee.offered
        return OpenOffer(offered.side, offered.offer.value) if offered else self._rematch

    @property
    def may_call_off(self) -> bool:
        """Whether the game has yet to begin. In an event, only the organiser can end it then."""
        return not (self.over or self._begun or self._loaded.event)

    @property
    def _begun(self) -> bool:
        """Whether each side has moved."""
        return self.referee.node.ply >= len(Side)

    @property
    def may_rename(self) -> bool:
        """Whether the game is in progress or has only just ended. An event fixes the names."""
        recent = not self.over or time.time() - (self._ended or 0) < self._limits.rename_time
        return recent and not self._loaded.event

    @property
    def claim_wait(self) -> float | None:
        """How long the side to move may be away, in a game that can be claimed."""
        return self._limits.claim_wait if self._begun and not self.over else None

    @property
    def claim_in(self) -> float | None:
        """The seconds until the game can be claimed, while the side to move is away."""
        since, wait = self._away_since[self.side_of(self.referee.mover)], self.claim_wait
        if since is None or wait is None:
            return None
        return max(0, max(since, self._turn_began) + wait - self._now())

    def is_present(self, side: Side) -> bool:
        """Say whether a side is connected."""
        return self._away_since[self.side_of(side)] is None

    def may_offer(self, side: Side) -> tuple[Proposal, ...]:
        """Return what a side can offer. During a game, a declined offer waits for the next move."""
        referee, over, casual = self.referee, self.over, not self._loaded.event
        possible: dict[Proposal, object] = {
            "draw": not over and GAMES[referee.record.game].has_draws,
            "take-back": casual and not over and referee.last_turn_of(side),
            REMATCH: casual and over and self._loaded.round + 1 < self._limits.rounds,
        }
        if self.offered:
            return ()
        return tuple(o for o, may in possible.items() if may and (side, o) not in self._refused)

    def set_present(self, seat: int, *, present: bool) -> None:
        """Note whether a seat is connected. Leaving withdraws its offer of a rematch."""
        if present:
            self._remotes[seat].ready, self._away_since[seat] = True, None
        elif self._away_since[seat] is None:
            self._away_since[seat] = self._now()
            if self._rematch and self._rematch.side == self.side_of(seat):
                self._rematch = None

    def ask(self, seat: int, request: SeatRequest) -> None:
        """Carry a request out, or raise `RefusedError`."""
        side = self.side_of(seat)
        try:
            match request:
                case MoveRequest(ply, move):
                    if ply != self.referee.node.ply:
                        raise RefusedError(_("That move answers another position"))
                    self._do(side, Play(move))
                case ResignRequest():
                    self._do(side, Resign())
                case ClaimRequest():
                    if self.claim_in != 0 or side == self.referee.mover:
                        raise RefusedError(_("The game cannot be claimed now"))
                    self._terminate("abandoned")
                    self.referee.end(Outcome(side, Ending.DECLARED))
                case CallOffRequest():
                    if not self.may_call_off:
                        raise RefusedError(_("This game cannot be called off now"))
                    self._terminate("called off")
                case OfferRequest(offer):
                    self._offer(side, offer)
                case ReplyRequest(offer, accept):
                    self._reply(side, offer, accept=accept)
                case NameRequest(name):
                    if self._loaded.event:
                        raise RefusedError(_("In an event, a player keeps the same name"))
                    if not self.may_rename:
                        raise IllegalMoveError(Refusal.GAME_OVER)
                    self._remotes[seat].name = clean_name(name)
                    write_seats(self.referee.record, self.snapshot().seats())
        except IllegalMoveError as error:
            raise RefusedError(words.refusal(error.refusal)) from error

    def adjudicate(self, score: Score) -> None:
        """End the game by forfeit, or correct its result."""
        if score == (snapshot := self.snapshot()).score:
            return
        if judge(self.referee.node.history()):
            self.load(replace(snapshot, overruled=None if score == snapshot.result else score))
        else:
            self.load(replace(snapshot.ruled(score), ended=snapshot.ended or time.time()))

    def update_clock(self) -> None:
        """Start the clock if both seats are back, and end the game if time is up."""
        if not self.over:
            self._turns.step()

    def restart_turn(self) -> None:
        """Charge the side to move from now, since it has only now been told the position."""
        if (clock := self.referee.clock) and not self.over:
            clock.refund()
            self.referee.pause(not self._turns.ready)

    def _terminate(self, termination: Termination) -> None:
        """Note an ending that the referee has no name for."""
        self._termination = self.referee.record.tags["Termination"] = termination
        self.referee.offered = self.declined = None
        self._ended = time.time()

    def _players(self) -> tuple[Remote, Remote]:
        """Return who plays each side."""
        return self._remotes[self.side_of(0)], self._remotes[self.side_of(1)]

    def _do(self, side: Side, action: Action) -> None:
        """Give the referee an action. It is dropped if time has just run out."""
        if self.over:
            raise IllegalMoveError(Refusal.GAME_OVER)
        self._players()[side].do(action)
        self._turns.step()

    def _offer(self, side: Side, offer: Proposal) -> None:
        """Make an offer. When both sides make the same, they agree."""
        if self.offered == OpenOffer(side.other, offer) and offer != "take-back":
            self._reply(side, offer, accept=True)
        elif offer not in self.may_offer(side):
            raise RefusedError(_("That cannot be offered now"))
        elif offer == REMATCH:
            self._rematch, self.declined = OpenOffer(side, offer), None
        else:
            self._do(side, Offer(offer))

    def _reply(self, side: Side, offer: Proposal, *, accept: bool) -> None:
        """Answer the other side's offer."""
        if (offered := self.offered) != OpenOffer(side.other, offer):
            raise IllegalMoveError(Refusal.NO_OFFER)
        if offer != REMATCH:
            self._do(side, Reply(accept))
            if not accept:
                self._refused.add((side.other, offer))
        elif accept:
            record, (first, second) = self.referee.record, self._players()
            again = GameSnapshot.new(record.root.position, control_of(record))
            again.round, again.names = self._loaded.round + 1, (second.name, first.name)
            again.ratings = self._loaded.ratings[::-1]
            self.load(again)
        if not accept:
            self._rematch, self.declined = None, offered

    def _hear(self, event: Event) -> None:
        """Update the lists of moves and times, which is quicker than rereading the record."""
        self.declined, clock = None, self.referee.clock
        if isinstance(event, Moved):
            self._moves.append(event.node.move)
            if clock:
                self._times.append(math.ceil(clock.left(event.node.position.side.other)))
        if isinstance(event, Moved | TookBack):
            del self._moves[event.node.ply :], self._times[event.node.ply :]
            self._refused.clear()
            self._turn_began = self._now()
        if isinstance(event, Ended):
            self._ended = time.time()
