"""A game on a server, from one seat or from a watcher's place. Nothing here gives advice."""

from collections import deque
from contextlib import suppress
from typing import Protocol

from game.app.game.commands import (
    CallOffRequest,
    ClaimRequest,
    MoveRequest,
    OfferRequest,
    Proposal,
    ReplyRequest,
    SeatRequest,
    SourceCommand,
)
from game.app.game.messages import State
from game.app.game.source import GameSource, resign_tool
from game.app.game.state import Countdown, PlayerCard, Status
from game.app.interface import Confirmation, Notice, Place, Question, Tool
from game.i18n import _
from game.records import Record
from game.rules import GAMES, IllegalMoveError, Side
from game.session import descriptions


class Link(Protocol):
    """What a server has last said to one connection, and the way to answer it."""

    ended: str | None
    """Why the connection will not come back, if it will not."""
    notices: deque[str]
    unanswered: MoveRequest | None

    @property
    def state(self) -> State: ...
    @property
    def record(self) -> Record: ...
    @property
    def connected(self) -> bool: ...
    @property
    def age(self) -> float:
        """The seconds since the state came."""

    @property
    def lost_for(self) -> float:
        """The seconds since the connection broke."""

    def poll(self) -> object: ...
    def send(self, request: SeatRequest) -> None: ...


class FriendSource(GameSource):
    """Shows a move as soon as it is sent, and takes it back if the server refuses it."""

    def __init__(self, link: Link, *, hosted: bool = False) -> None:
        self.events = []
        self._link, self._hosted = link, hosted
        """Whether the server is this program's own, and stops with it."""
        self._state = link.state
        self._take_state()

    @property
    def over(self) -> bool:
        return self._state.over

    @property
    def may_move(self) -> bool:
        stopped = self.over or self._link.ended or self._sent
        return self.node.position.side in self.people and not stopped

    def step(self, *, held: bool, timeout: float = 0) -> None:
        link, before = self._link, self._state
        link.poll()
        while link.notices:
            self.events.append(Notice(link.notices.popleft(), important=True))
        if link.state is not before or link.unanswered is not self._sent:
            self._take_state()
        if (declined := self._state.declined) and declined != before.declined:
            self.events.append(Notice(_offer_words(declined.offer)[2], "info"))

    def do(self, command: SourceCommand) -> None:
        if isinstance(command, SeatRequest):
            self._link.send(command)

    def status(self) -> Status:
        state, link, status = self._state, self._link, Status(caption=self.news())
        if (offered := state.offered) and state.you == offered.side.other and link.connected:
            answers = (
                Tool("decline", _("Decline"), ReplyRequest(offered.offer, accept=False)),
                Tool("accept", _("Accept"), ReplyRequest(offered.offer, accept=True)),
            )
            asked = _offer_words(offered.offer)[0].format(name=self._name(offered.side))
            status.question = Question(asked, "", answers)
        if state.over:
            status.heading, reason = self.verdict()
            status.caption = status.caption or reason
        elif link.ended:
            status.heading = link.ended
        elif not link.connected:
            status.heading, status.countdown = _("Reconnecting…"), self.cut_off(link.lost_for)
            status.caption = _("The game goes on as soon as the server answers")
            if self._sent:
                status.caption = _("Your move will be sent as soon as the server answers")
        else:
            self._describe_wait(status)
        return status

    def news(self) -> str:
        """Say what this seat has offered, or else whom the clocks wait for, if either."""
        state = self._state
        if state.offered and state.offered.side == state.you:
            return _offer_words(state.offered.offer)[1]
        if state.left and state.claim_wait and state.running is None and not all(state.present):
            absent = self._name(Side(state.present.index(False)))
            return _("The clocks wait for {name}").format(name=absent)
        return ""

    def verdict(self) -> tuple[str, str]:
        """Say who won, and why."""
        record, outcome, you = self.record, self.outcome, self._state.you
        unnamed = you if you is not None and not self._state.names[you] else None
        return descriptions.headline(record, outcome, you), descriptions.reason(
            record, outcome, unnamed
        )

    def cut_off(self, seconds: float) -> Countdown | None:
        """Return the wait before this seat can lose, some seconds after its connection broke."""
        state = self._state
        if state.claim_wait is None or state.you != state.mover:
            return None
        return self._claim_countdown(state.claim_wait - seconds)

    def card(self, side: Side) -> PlayerCard:
        state, link = self._state, self._link
        card = PlayerCard(self._name(side), note="" if state.present[side] else _("Away"))
        if state.left and not state.ratings[side]:
            # The clock runs without a connection too. Only the server ends the game.
            card.running = state.running == side and not link.ended
            card.seconds = max(0, state.left[side] - card.running * link.age)
        return card

    def tools(self, *, may_move: bool) -> list[Tool]:
        state, connected = self._state, self._link.connected
        if state.you is None:
            return []
        if state.over:
            return [] if state.event else [self._offer("rematch", _("Rematch"))]
        tools = [] if state.event else [self._offer("take-back", _("Ask to take back"))]
        if GAMES[self.record.game].has_draws:
            tools.append(self._offer("draw", _("Offer draw")))
        if state.may_call_off:
            question, label = (_("Call this game off?"), _("Nobody wins or loses.")), _("Call off")
            confirm = Confirmation(*question, label, _("Keep playing"))
            call_off = CallOffRequest() if connected else None
            return [*tools, Tool("call-off", label, call_off, confirm=confirm)]
        tools.append(resign_tool(self._name(state.you.other), enabled=connected))
        if connected and state.claim_in is not None and state.you != state.mover:
            # A view offers it once the countdown has expired.
            tools.append(Tool("claim", _("Claim the game"), ClaimRequest(), "main"))
        return tools

    def leaving(self) -> str:
        state = self._state
        if state.over or self._link.ended or state.you is None:
            return ""
        if not self._hosted:
            return _(
                "It goes on without you, and so does your clock. Its link brings you back."
                " Your opponent can claim it if you stay away."
            )
        if not state.ply:
            return _("Nobody has moved, so the invitation will end.")
        return _("It is saved and its clocks stop. Continue brings it back, with the same link.")

    def why_wait(self) -> str:
        return _("This link only watches") if self._state.you is None else _("It is not your turn")

    def _take_state(self) -> None:
        """Read the link's state, and add the move that is on its way."""
        link = self._link
        self._state, self._sent, self.record = link.state, link.unanswered, link.record
        state, self.outcome = self._state, self.record.outcome() if self._state.over else None
        if self._sent:
            self.record = self.record.copy()
            # If the position has changed meanwhile, the server will refuse the move too.
            with suppress(IllegalMoveError):
                self.record.end.add(self._sent.move)
        self.node = self.record.end
        self.people = () if state.you is None else (state.you,)
        self.identity = state.id, state.round, state.start, state.you

    def _name(self, side: Side) -> str:
        """Name a player."""
        unnamed_reader = side == self._state.you and not self._state.names[side]
        return _("You") if unnamed_reader else descriptions.player_name(self.record, side)

    def _describe_wait(self, status: Status) -> None:
        """Say whom the game waits for, and for how long."""
        state = self._state
        if not state.present[mover := self.node.position.side]:
            status.heading = status.caption or _("Waiting for {name}").format(
                name=self._name(mover)
            )
            status.caption = ""
        if state.claim_in is not None:
            status.countdown = self._claim_countdown(state.claim_in - self._link.age)
        if not (status.caption or self.may_move):
            watching = state.you is None
            status.caption = _("You are watching") if watching else descriptions.title(self.record)

    def _claim_countdown(self, seconds: float) -> Countdown:
        """Word the wait before the side to move can lose by being away."""
        claimant = self._state.mover.other
        texts = _("You can claim the game in {time}"), _("You can claim the game")
        if claimant != self._state.you:
            soon, now = _("{name} can claim the game in {time}"), _("{name} can claim the game")
            name = self._name(claimant)
            texts = soon.format(name=name, time="{time}"), now.format(name=name)
        return Countdown(max(0, seconds), *texts)

    def _offer(self, offer: Proposal, label: str) -> Tool:
        """Return a tool that makes an offer, if the server would take it."""
        may = self._link.connected and offer in self._state.may_offer and not self._sent
        place: Place = "main" if offer == "rematch" else "bar"
        return Tool(offer, label, OfferRequest(offer) if may else None, place)


def _offer_words(offer: Proposal) -> tuple[str, str, str]:
    """Word an offer: for the other side, for its maker, and once it is declined."""
    return {
        "draw": (
            _("{name} offers a draw"),
            _("You have offered a draw"),
            _("The draw is declined"),
        ),
        "take-back": (
            _("{name} asks to take a move back"),
            _("You have asked to take a move back"),
            _("The move stands"),
        ),
        "rematch": (
            _("{name} wants a rematch"),
            _("You have asked for a rematch"),
            _("The rematch is declined"),
        ),
    }[offer]
