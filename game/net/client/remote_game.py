"""A seat at a game on a server, for the window and the terminal: polled, and never waited for."""

import time
from collections import deque
from functools import partial
from typing import TYPE_CHECKING

from game.app.game.commands import MoveRequest, NameRequest, SeatRequest
from game.app.game.messages import State
from game.app.game.snapshot import clean_name
from game.i18n import _
from game.net.loop_thread import LoopThread
from game.net.server.archive import save_own_game
from game.records import Node, Record
from game.rules import Move, Outcome
from game.storage.profile import Profile
from game.words import os_error

if TYPE_CHECKING:
    from game.net.client.connection import Connection, Update

_MOST_NOTICES = 4


class RemoteGame:
    """A `Link` to a server. It also gives the player's name, and saves each finished game.

    A host's games are saved by its own server instead.
    """

    def __init__(self, link: str, profile: Profile, *, hosting: bool = False) -> None:
        self._latest: Update | None = None
        self.outcome: Outcome | None = None
        self.ended: str | None = None
        """Why the connection will not come back, if it will not."""
        self.notices: deque[str] = deque(maxlen=_MOST_NOTICES)
        """Refusals and other trouble, for the interface to show and remove."""
        self.unanswered: MoveRequest | None = None
        """The move that is on its way."""
        self._link, self._profile, self._hosting = link, profile, hosting
        self._connection: Connection | None = None
        self._rounds: set[int] = set()
        """The rounds that the player took part in. Only those are saved."""
        self._unsaved: dict[int, State] = {}
        """The finished games that are not on disk yet, by round."""
        self._thread = LoopThread(self._run)

    @property
    def begun(self) -> bool:
        """Whether a state has come, without which there is no `state`, `record` or `node`."""
        return self._latest is not None

    @property
    def state(self) -> State:
        """What the server last said. Only what the record also holds has been checked."""
        assert self._latest
        return self._latest.state

    @property
    def record(self) -> Record:
        """The game. Each state has a record of its own."""
        assert self._latest
        return self._latest.record

    @property
    def node(self) -> Node:
        """Where the game stands."""
        return self.record.end

    @property
    def connected(self) -> bool:
        """Whether the server is there, and has been heard: a request can then be sent."""
        return bool(self.begun and self._connection and self._connection.connected)

    @property
    def may_move(self) -> bool:
        """Whether the game waits for this seat."""
        stopped = self.state.over or self.ended or self.unanswered
        return not stopped and self.state.you == self.node.position.side

    @property
    def age(self) -> float:
        """The seconds since the state came."""
        assert self._latest
        return time.monotonic() - self._latest.received

    @property
    def lost_for(self) -> float:
        """The seconds since the connection broke."""
        return min(self.age, time.monotonic() - self._connection.lost) if self._connection else 0

    def poll(self) -> bool:
        """Take in what the server has said, and say whether the state is new."""
        self._thread.check()
        connection = self._connection
        if not connection or not (latest := connection.latest) or latest is self._latest:
            return False
        first, state = not self.begun, latest.state
        self._latest, self.outcome = latest, latest.record.outcome()
        if state.over or ((sent := self.unanswered) and sent.ply != len(state.moves)):
            self.unanswered = None
        if first:
            self._rounds.add(state.round)
        if self._hosting:
            self._give_name()
        elif self.outcome and state.you is not None and state.round in self._rounds:
            self._unsaved[state.round] = state
            self._save()
        return True

    def play(self, move: Move) -> None:
        """Send a move, or raise `IllegalMoveError`."""
        self.send(MoveRequest(self.node.ply, move))

    def send(self, request: SeatRequest) -> None:
        """Send a request. An illegal move raises `IllegalMoveError` instead."""
        if isinstance(request, MoveRequest):
            self.node.position.play(request.move)
            self.unanswered = request
        assert self._connection
        if not (self.connected or isinstance(request, MoveRequest)):
            self.notices.append(_("The connection is lost"))
        self._rounds |= {self.state.round, self.state.round + self.state.over}
        if not isinstance(request, NameRequest):
            self._give_name()
        self._thread.call(partial(self._connection.send, request))

    def close(self) -> None:
        """Disconnect."""
        self._thread.stop()
        self._save()

    def _give_name(self) -> None:
        """Give an unnamed seat the player's name. Merely opening a link must not do that."""
        assert self._connection
        state, name = self.state, clean_name(self._profile.settings.value.names[0])
        unnamed = state.you is not None and not state.names[state.you]
        if name and unnamed and name not in state.names and not state.over:
            self._thread.call(partial(self._connection.send, NameRequest(name)))

    def _save(self) -> None:
        """Put the finished games with the saved ones."""
        try:
            for number, state in list(self._unsaved.items()):
                save_own_game(self._profile.games.folder, self._link.rpartition("/")[2], state)
                del self._unsaved[number]
        except OSError as error:
            self.notices.append(_("This game cannot be saved: {why}").format(why=os_error(error)))

    async def _run(self) -> None:
        """Hold the connection, on the background thread."""
        from game.net.client.connection import Connection, EndedError  # noqa: PLC0415 - aiohttp takes many frames

        self._connection = Connection(self._link, self._hear_refusal)
        try:
            await self._connection.run()
        except EndedError as error:
            self.ended = str(error)

    def _hear_refusal(self, text: str) -> None:
        """Take the server's refusal, on the background thread."""
        self.notices.append(text)
        self.unanswered = None
