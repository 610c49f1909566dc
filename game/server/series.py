"""The games between two seats: what each may ask of the referee, and the rematch."""

import datetime
import math
from collections.abc import Callable

from game import words
from game.i18n import _
from game.records.tree import RESULTS, UNFINISHED
from game.rules import GAMES, IllegalMoveError, Position, Refusal, Side
from game.server.messages import (
    MoveRequest,
    NameRequest,
    OfferRequest,
    OpenOffer,
    Proposal,
    RefusedError,
    ReplyRequest,
    ResignRequest,
    SeatRequest,
)
from game.server.sheet import Sheet, clean_name
from game.session.actions import Action, Event, Moved, Offer, Play, Reply, Resign, TookBack
from game.session.clock import Clock, Now, TimeControl
from game.session.players.remote import Remote
from game.session.referee import Referee
from game.session.seats import Seat, write_seats
from game.session.turns import Turns

REMATCH: Proposal = "rematch"


def blank_sheet(start: Position, control: TimeControl | None) -> Sheet:
    """Return the sheet of a game that begins today."""
    return Sheet(start=start.fen(), date=_today(), control=str(control) if control else None)


def _today() -> str:
    """Spell the date as a record does."""
    return datetime.date.today().strftime("%Y.%m.%d")


class GameSeries:
    """Seat 0 plays first in the first game, and each rematch swaps the sides.

    A change is kept only once `save` has taken it, so whatever a reader is told is on disk.
    """

    def __init__(self, sheet: Sheet, save: Callable[[Sheet], None], now: Now) -> None:
        self._save, self._now = save, now
        self._remotes = Remote(), Remote()
        self._saved = sheet
        self._lay_out(sheet)

    def side_of(self, seat: int) -> Side:
        """Return the side that a seat plays in this game."""
        return Side((seat + self._begun.round) % len(Side))

    def sheet(self) -> Sheet:
        """Return the game as it stands."""
        clock, outcome, begun = self.referee.clock, self.referee.outcome, self._begun
        first, second = self._players()
        return Sheet(
            start=begun.start,
            date=begun.date,
            control=begun.control,
            round=begun.round,
            names=(first.name, second.name),
            moves=tuple(self._moves),
            times=tuple(self._times),
            left=(clock.left(Side.FIRST), clock.left(Side.SECOND)) if clock else None,
            result=RESULTS[outcome.winner] if outcome else UNFINISHED,  # type: ignore[arg-type]
            ending=outcome.ending.name if outcome else None,
        )

    @property
    def offered(self) -> OpenOffer | None:
        """The offer that waits for a reply."""
        offered = self.referee.offered
        return OpenOffer(offered.side, offered.offer.value) if offered else self._rematch

    def may_offer(self, side: Side) -> tuple[Proposal, ...]:
        """Return what a side can offer. What was declined has to wait for the next move."""
        referee = self.referee
        possible: dict[Proposal, object] = {
            "draw": not referee.outcome and GAMES[referee.record.game].has_draws,
            "take-back": referee.last_turn_of(side),
            REMATCH: referee.outcome,
        }
        if self.offered:
            return ()
        return tuple(o for o, may in possible.items() if may and (side, o) not in self._refused)

    def arrive(self, seat: int) -> None:
        """Note that a seat is taken, which may start the clock."""
        self._remotes[seat].ready = True
        self.settle()

    def ask(self, seat: int, request: SeatRequest) -> None:
        """Carry a request out and save the game, or raise `RefusedError`."""
        side = self.side_of(seat)
        try:
            match request:
                case MoveRequest(ply, move):
                    if ply != self.referee.node.ply:
                        raise RefusedError(_("That move answers another position"))
                    self._do(side, Play(move))
                case ResignRequest():
                    self._do(side, Resign())
                case OfferRequest(offer):
                    self._offer(side, offer)
                case ReplyRequest(offer, accept):
                    self._reply(side, offer, accept=accept)
                case NameRequest(name):
                    self._remotes[seat].name = clean_name(name)
                    write_seats(self.referee.record, [Seat(p.name) for p in self._players()])
        except IllegalMoveError as error:
            raise RefusedError(words.refusal(error.refusal)) from error
        self.keep()

    def settle(self) -> bool:
        """Bring the clock up to date, and say whether a flag has just fallen."""
        before = self.referee.outcome
        self._turns.step()
        return self.referee.outcome != before

    def keep(self) -> None:
        """Save the game, or else go back to what was last saved and raise `RefusedError`."""
        sheet = self.sheet()
        try:
            self._save(sheet)
        except OSError as error:
            self._lay_out(self._saved)
            raise RefusedError(_("The server cannot save the game: try again")) from error
        self._saved = sheet

    def _lay_out(self, sheet: Sheet) -> None:
        """Take a game up as a sheet has it."""
        record = sheet.replayed()
        self._begun, self._moves, self._times = sheet, [*sheet.moves], [*sheet.times]
        self._rematch: OpenOffer | None = None
        self.declined: OpenOffer | None = None
        self._refused: set[tuple[Side, Proposal]] = set()
        for player, name in zip(self._players(), sheet.names, strict=True):
            player.name = name
        self.referee = Referee(record, Clock.of(record, self._now))
        self.referee.listeners.append(self._hear)
        self._turns = Turns(self.referee, self._players())
        self._turns.step()

    def _players(self) -> tuple[Remote, Remote]:
        """Return who plays each side."""
        return self._remotes[self.side_of(0)], self._remotes[self.side_of(1)]

    def _do(self, side: Side, action: Action) -> None:
        """Put an action to the referee. One that comes after the flag has fallen is dropped."""
        if self.referee.outcome:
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
        elif accept:
            last, (first, second) = self._saved, self._saved.names
            again = Sheet(start=last.start, date=_today(), control=last.control)
            again.round, again.names = last.round + 1, (second, first)
            self._lay_out(again)
        if not accept:
            self._rematch, self.declined = None, offered
            self._refused.add((side.other, offer))

    def _hear(self, event: Event) -> None:
        """Keep the sheet's columns up with the game, which costs less than reading the record."""
        self.declined, clock = None, self.referee.clock
        if isinstance(event, Moved):
            self._moves.append(event.node.move)
            if clock:
                self._times.append(math.ceil(clock.left(event.node.position.side.other)))
        if isinstance(event, Moved | TookBack):
            del self._moves[event.node.ply :], self._times[event.node.ply :]
            self._refused.clear()
