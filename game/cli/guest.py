"""A game on a server as text, with the commands of a game at this machine."""

import time
from contextlib import closing, suppress
from functools import partial

from game import words
from game.app.game.messages import (
    CallOffRequest,
    ClaimRequest,
    NameRequest,
    OfferRequest,
    ReplyRequest,
    ResignRequest,
    SeatRequest,
    State,
)
from game.app.game.narration import absence, clocks_wait, offer_words
from game.cli.dialogue import Commands, Dialogue
from game.cli.keyboard import Keyboard
from game.cli.output import fail, warn
from game.i18n import _
from game.net.client.remote_game import RemoteGame
from game.records import Node, Record
from game.rules import GAMES, Move, Refusal, Side
from game.session import narration
from game.storage.profile import Profile

_GLANCE = 0.05
"""How often, in seconds, the game is looked at."""


def visit_in_terminal(link: str) -> None:
    """Play or watch until the game ends, the player quits or the input does."""
    profile, keyboard = Profile(), Keyboard()
    with closing(RemoteGame(link, profile)) as visit, suppress(EOFError):
        while not visit.poll():
            if visit.ended:
                fail(visit.ended)
            time.sleep(_GLANCE)
        state = visit.state
        unnamed = state.you is not None and not (state.names[state.you] or state.over)
        if unnamed and keyboard.attended and not profile.settings.value.names[0]:
            keyboard.prompt(_("Your name") + "> ")
            if name := keyboard.line():
                visit.send(NameRequest(name))
        _Guest(visit, keyboard).run()


class _Guest(Dialogue):
    """The dialogue of one visit. From a pipe, a move waits for its turn."""

    def __init__(self, visit: RemoteGame, keyboard: Keyboard) -> None:
        self._visit = visit
        self._keyboard = keyboard
        self._awaiting = self._exhausted = False
        self._held: str | None = None

    @property
    def record(self) -> Record:
        return self._visit.record

    @property
    def node(self) -> Node:
        return self._visit.node

    def left(self, side: Side) -> float | None:
        return self._visit.left(side)

    def play(self, move: Move) -> None:
        self._visit.play(move)

    def own_commands(self) -> Commands:
        offer = {("draw", _("draw")): partial(self._send, OfferRequest("draw"))}
        return {
            ("undo", _("undo")): partial(self._send, OfferRequest("take-back")),
            ("resign", _("resign")): partial(self._send, ResignRequest()),
            **(offer if GAMES[self.record.game].has_draws else {}),
            ("claim", _("claim")): partial(self._send, ClaimRequest()),
            ("call off", _("call off")): partial(self._send, CallOffRequest()),
            ("rematch", _("rematch")): partial(self._send, OfferRequest("rematch")),
            ("yes", _("yes")): partial(self._reply, accept=True),
            ("no", _("no")): partial(self._reply, accept=False),
        }

    def show_board(self) -> None:
        super().show_board()
        if self._visit.may_move:
            print(f"{self.name(self.node.position.side)}> {_('Your turn')}", flush=True)

    def run(self) -> None:
        """Report and obey."""
        visit, connected, claimable = self._visit, True, False
        print(narration.title(visit.record))
        if visit.state.you is not None:
            self.show_help()
        self._report(None)
        while self._keyboard.attended or not visit.state.over:
            before, ended = visit.state, visit.ended
            if visit.poll():
                self._awaiting = False
                self._report(before)
            while visit.notices:
                self._awaiting = False
                warn(visit.notices.popleft())
            if ended and visit.state.over:
                return
            if ended:
                fail(ended)
            if connected != (connected := visit.connected):
                warn(_("Connected again") if connected else _("Reconnecting…"))
            if claimable != (claimable := visit.may_claim) and claimable:
                print(absence(visit.state, visit.record, 0), f"[{_('claim')}]", flush=True)
            self._listen()

    def _listen(self) -> None:
        """Obey a line, or else let a moment pass."""
        visit, state = self._visit, self._visit.state
        if self._held is None and not self._exhausted:
            try:
                self._held = self._keyboard.line(_GLANCE)
            except EOFError:
                self._exhausted = True
        else:
            time.sleep(_GLANCE)
        if (self._awaiting or visit.unanswered) and not self._keyboard.attended:
            return
        if self._held == "":
            self._held = None
        elif self._held:
            command = self.command(line := self._held.lower())
            if command or self._keyboard.attended or visit.may_move or state.you is None:
                self._held = None
                (command or partial(self.enter, line))()
        elif self._exhausted:
            waited_for = state.you is None or (all(state.present) and not visit.may_move)
            if self._keyboard.attended or not (waited_for and visit.connected):
                raise EOFError

    def _report(self, before: State | None) -> None:
        """Print what has changed."""
        visit, state = self._visit, self._visit.state
        anew = not before or (before.round, before.start) != (state.round, state.start)
        for side in (side for side in Side if side != state.you):
            was = before.present[side] if before and not anew else True
            if state.present[side] != was:
                text = _("{name} is here") if state.present[side] else _("{name} is away")
                print(text.format(name=self.name(side)), flush=True)
        if anew or (before and before.moves != state.moves):
            mover = visit.node.position.side.other
            if before and not anew and len(state.moves) > len(before.moves) and mover != state.you:
                print(self.last_move())
            self.show_board()
        if visit.outcome and (anew or (before and before.result != state.result)):
            self.show_outcome(visit.outcome)
        elif state.over and not visit.outcome and (anew or (before and not before.over)):
            print(narration.reason(visit.record, None))
        if state.claim_in and (not before or before.claim_in is None):
            print(absence(state, visit.record, state.claim_in))
        if (waiting := clocks_wait(state, visit.record)) and (
            not before or before.running is not None
        ):
            print(waiting)
        if (offered := state.offered) and (not before or before.offered != offered):
            said = offer_words(offered.offer, self.name(offered.side))
            answers = "" if state.you is None else f" [{_('yes')}/{_('no')}]"
            print(said.waiting if offered.side == state.you else said.asked + answers)
        if (declined := state.declined) and before and before.declined != declined:
            print(offer_words(declined.offer).declined)
        print(end="", flush=True)

    def _send(self, request: SeatRequest) -> None:
        """Send a request, and take no other line until it is answered."""
        self._awaiting = True
        self._visit.send(request)

    def _reply(self, *, accept: bool) -> None:
        """Answer the offer that stands."""
        if offered := self._visit.state.offered:
            self._send(ReplyRequest(offered.offer, accept))
        else:
            warn(words.refusal(Refusal.NO_OFFER))
