"""A game on a server as text, with the commands of a game at this machine."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from game import words
from game.cli import lines
from game.cli.keyboard import Keyboard
from game.cli.output import fail, warn
from game.i18n import _
from game.rules import GAMES, IllegalMoveError, Refusal, Side
from game.server.messages import OfferRequest, ReplyRequest, ResignRequest, SeatRequest, State
from game.server.narration import offer_words
from game.server.visit import Visit
from game.session import clock, narration
from game.storage.profile import Profile

_GLANCE = 0.05
"""How often, in seconds, the game is looked at."""


def visit_in_terminal(link: str) -> None:
    """Play or watch until the game ends, the player quits or the input does."""
    with closing(Visit(link, Profile())) as visit, suppress(EOFError):
        while not visit.poll():
            if visit.ended:
                fail(visit.ended)
            time.sleep(_GLANCE)
        _Guest(visit, Keyboard()).run()


class _Guest:
    """The dialogue of one visit. From a pipe, a move waits for its turn."""

    def __init__(self, visit: Visit, keyboard: Keyboard) -> None:
        self._visit = visit
        self._keyboard = keyboard
        self._turned = self._awaiting = self._exhausted = False
        self._held: str | None = None
        self._commands: dict[tuple[str, str], Callable[[], None]] = {
            ("help", _("help")): self._help,
            ("moves", _("moves")): lambda: lines.list_moves(visit.node.position),
            ("rules", _("rules")): lambda: lines.list_rules(visit.record.game),
            ("turn", _("turn")): self._turn,
            ("undo", _("undo")): partial(self._send, OfferRequest("take-back")),
            ("draw", _("draw")): partial(self._send, OfferRequest("draw")),
            ("resign", _("resign")): partial(self._send, ResignRequest()),
            ("rematch", _("rematch")): partial(self._send, OfferRequest("rematch")),
            ("yes", _("yes")): partial(self._reply, accept=True),
            ("no", _("no")): partial(self._reply, accept=False),
            ("quit", _("quit")): self._quit,
        }
        """By their English names, which always work, and their translated ones."""

    def run(self) -> None:
        """Report and obey. `EOFError` says that the person has left."""
        visit, connected = self._visit, True
        print(narration.title(visit.record))
        if visit.state.you is not None:
            self._help()
        self._report(None)
        while self._keyboard.attended or not visit.outcome:
            before, ended = visit.state, visit.ended
            if visit.poll():
                self._awaiting = False
                self._report(before)
            while visit.notices:
                self._awaiting = False
                warn(visit.notices.popleft())
            if ended and visit.outcome:
                return
            if ended:
                fail(ended)
            if connected != (connected := visit.connected):
                warn(_("Connected again") if connected else _("Reconnecting…"))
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
        if self._held is not None:
            line = self._held.lower()
            command = next((do for names, do in self._commands.items() if line in names), None)
            if command or self._keyboard.attended or visit.may_move or state.you is None:
                self._held = None
                (command or partial(self._enter, line))()
        elif self._exhausted:
            waited_for = state.you is None or (all(state.present) and not visit.may_move)
            if self._keyboard.attended or not (waited_for and visit.connected):
                self._quit()

    def _report(self, before: State | None) -> None:
        """Print what has changed."""
        visit, state, record = self._visit, self._visit.state, self._visit.record
        anew = not before or (before.round, before.start) != (state.round, state.start)
        for side in (side for side in Side if side != state.you):
            was = before.present[side] if before and not anew else True
            if state.present[side] != was:
                text = _("{name} is here") if state.present[side] else _("{name} is away")
                print(text.format(name=self._name(side)), flush=True)
        if anew or (before and before.moves != state.moves):
            mover = visit.node.position.side.other
            if before and not anew and len(state.moves) > len(before.moves) and mover != state.you:
                print(_("{name} plays {move}").format(name=self._name(mover), move=visit.node.move))
            self._show_board()
        if visit.outcome and (anew or (before and before.result != state.result)):
            headline = narration.headline(record, visit.outcome)
            print(f"{headline} ({record.result}). {narration.reason(record, visit.outcome)}.")
        if (offered := state.offered) and (not before or before.offered != offered):
            said = offer_words(offered.offer, self._name(offered.side))
            answers = "" if state.you is None else f" [{_('yes')}/{_('no')}]"
            print(said.waiting if offered.side == state.you else said.asked + answers)
        if (declined := state.declined) and before and before.declined != declined:
            print(offer_words(declined.offer).declined)
        print(end="", flush=True)

    def _name(self, side: Side) -> str:
        """Name a side, with its letter on the board."""
        record = self._visit.record
        return f"{narration.player_name(record, side)} ({GAMES[record.game].side_letters[side]})"

    def _show_board(self) -> None:
        """Print the board, how each side stands, and whether it is the reader's turn."""
        visit, standings = self._visit, []
        for side in Side:
            left = "" if (seconds := visit.left(side)) is None else f", {clock.shown(seconds)}"
            text = words.standing(visit.node.position, side) + left
            standings.append(_("{name}: {prompt}").format(name=self._name(side), prompt=text))
        print(f"\n{visit.node.position.diagram(turned=self._turned)}\n\n{' | '.join(standings)}")
        if visit.may_move:
            print(f"{self._name(visit.node.position.side)}> {_('Your turn')}")

    def _help(self) -> None:
        """Explain what can be typed."""
        print(words.of(self._visit.record.game).move_help())
        print(_("Commands: {names}").format(names=", ".join(names[1] for names in self._commands)))

    def _turn(self) -> None:
        """Turn the board round."""
        self._turned = not self._turned
        self._show_board()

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

    def _quit(self) -> None:
        """Leave, as at the end of the input."""
        raise EOFError

    def _enter(self, text: str) -> None:
        """Send a typed move, or say why not."""
        try:
            if text:
                self._visit.play(lines.read_move(self._visit.node.position, text))
        except IllegalMoveError as error:
            warn(f"{text[:40]}: {words.refusal(error.refusal)}")
