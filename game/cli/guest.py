"""A game on a server as text, with the commands of a game at this machine."""

import time
from contextlib import closing, suppress
from functools import partial

from game import words
from game.app.game import commands
from game.app.game.commands import (
    CallOffRequest,
    ClaimRequest,
    NameRequest,
    OfferRequest,
    ReplyRequest,
)
from game.app.game.friend import FriendSource
from game.app.game.state import Event, Finished, GameState
from game.app.interface import Notice
from game.cli.keyboard import Keyboard
from game.cli.output import fail, warn
from game.cli.text_game import Commands, TextGame
from game.i18n import _
from game.net.client.remote_game import RemoteGame
from game.records import Node
from game.rules import Refusal, Side
from game.storage.profile import Profile

_POLL_SECONDS = 0.05
"""How often, in seconds, the game is looked at."""


def join_in_terminal(link: str) -> None:
    """Play or watch until the game ends, the player quits or the input does."""
    profile, keyboard = Profile(), Keyboard()
    with closing(RemoteGame(link, profile)) as remote, suppress(EOFError):
        while not remote.poll():
            if remote.ended:
                fail(remote.ended)
            time.sleep(_POLL_SECONDS)
        state = remote.state
        unnamed = state.you is not None and not (state.names[state.you] or state.over)
        if unnamed and keyboard.interactive and not profile.settings.value.names[0]:
            keyboard.prompt(_("Your name") + "> ")
            if name := keyboard.line():
                remote.send(NameRequest(name))
        _RemoteTextGame(remote, keyboard).run()


class _RemoteTextGame(TextGame):
    """A game on a server. From a pipe, a move waits for its turn."""

    def __init__(self, remote: RemoteGame, keyboard: Keyboard) -> None:
        self._source = FriendSource(remote)
        super().__init__(self._source, keyboard)
        self._remote = remote
        self._asked_in: object = None
        """The server's state when a request was sent. A pipe's next line waits for the answer."""
        self._exhausted = False
        self._held: str | None = None
        self._news = ""

    def own_commands(self) -> Commands:
        return {
            **self.offer_commands(),
            ("claim", _("claim")): partial(self.send, ClaimRequest()),
            ("call off", _("call off")): partial(self.send, CallOffRequest()),
            ("rematch", _("rematch")): partial(self.send, OfferRequest("rematch")),
            ("yes", _("yes")): partial(self._reply, accept=True),
            ("no", _("no")): partial(self._reply, accept=False),
        }

    def send(self, command: commands.Command) -> None:
        self._asked_in = self._remote.state
        super().send(command)

    def show_board(self, node: Node | None = None) -> None:
        super().show_board(node)
        if self.state.may_move and node in (None, self.node):
            print(f"{self.name(self.node.position.side)}> {_('Your turn')}", flush=True)

    def report(self, event: Event) -> None:
        super().report(event)
        if isinstance(event, Notice):
            self._asked_in = None
        elif isinstance(event, Finished):
            self.show_outcome()

    def run(self) -> None:
        """Print what happens and run typed commands, until the game or the input ends."""
        remote, connected = self._remote, True
        print(self.state.title)
        if self.state.you is not None:
            self.show_help()
        self.show_board()
        before = None
        while True:
            ended = remote.ended
            self.follow()
            if self.state.over and (ended or not self.keyboard.interactive):
                return  # The result stays the last line, for a script to read.
            self._report_changes(before)
            before = self.state
            if ended:
                fail(ended)
            if connected != (connected := remote.connected):
                warn(_("Connected again") if connected else _("Reconnecting…"))
            self._listen()

    def _listen(self) -> None:
        """Run the next typed line, or else wait a moment."""
        remote, state, interactive = self._remote, self.state, self.keyboard.interactive
        if self._held is None and not self._exhausted:
            try:
                self._held = self.keyboard.line(_POLL_SECONDS)
            except EOFError:
                self._exhausted = True
        else:
            time.sleep(_POLL_SECONDS)
        if (self._asked_in is remote.state or remote.unanswered) and not interactive:
            return
        if self._held == "":
            self._held = None
        elif self._held:
            command = self.command(line := self._held.lower())
            if command or interactive or state.may_move or state.you is None:
                self._held = None
                (command or partial(self.enter, line))()
        elif self._exhausted:
            waited_for = state.you is None or (all(remote.state.present) and not state.may_move)
            if interactive or not (waited_for and remote.connected):
                raise EOFError

    def _report_changes(self, before: GameState | None) -> None:
        """Print who has come or gone, and what is newly asked or awaited."""
        state = self.state
        for side in (side for side in Side if side != state.you):
            away = bool(state.cards[side].note)
            if away != bool(before and before.cards[side].note):
                text = _("{name} is away") if away else _("{name} is here")
                print(text.format(name=self.name(side)), flush=True)
        if state.question and state.question != (before and before.question):
            print(f"{state.question.title} [{_('yes')}/{_('no')}]", flush=True)
        if (news := self._source.news()) not in ("", self._news):
            print(news, flush=True)
        self._news = news
        wait, waited = state.countdown, before and before.countdown
        if wait and not (waited and bool(waited.seconds) == bool(wait.seconds)):
            print(wait, flush=True)

    def _reply(self, *, accept: bool) -> None:
        """Answer the offer that stands."""
        if offered := self._remote.state.offered:
            self.send(ReplyRequest(offered.offer, accept))
        else:
            warn(words.refusal(Refusal.NO_OFFER))
