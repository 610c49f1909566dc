"""A seat at a game on a server, for the window and the terminal: polled, and never waited for."""

import hashlib
import time
from collections import deque
from functools import partial
from typing import TYPE_CHECKING

from game.i18n import _
from game.records import Node, Record
from game.rules import IllegalMoveError, Move, Outcome, Refusal, Side
from game.server.background import Background
from game.server.messages import MoveRequest, NameRequest, SeatRequest, State
from game.server.sheet import clean_name
from game.storage.profile import Profile
from game.words import os_error

if TYPE_CHECKING:
    from game.server.connection import Connection, Snapshot

_MOST_NOTICES = 4


class Visit:
    """Shows what the server last said, gives the player's name, and files each finished game."""

    def __init__(self, link: str, profile: Profile) -> None:
        self._latest: Snapshot | None = None
        self.outcome: Outcome | None = None
        self.ended: str | None = None
        """Why the visit is over, if it is."""
        self.notices: deque[str] = deque(maxlen=_MOST_NOTICES)
        """Refusals and other trouble, for the interface to show and remove."""
        self.unanswered: MoveRequest | None = None
        """The move that is on its way."""
        self.unfiled = False
        """Whether the game is over and could not be saved."""
        self._link, self._profile = link, profile
        self._connection: Connection | None = None
        self._rounds: set[int] = set()
        """Those that the player has a part in, which alone are filed."""
        self._background = Background(self._run)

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
        stopped = self.outcome or self.ended or self.unanswered
        return not stopped and self.state.you == self.node.position.side

    def left(self, side: Side) -> float | None:
        """Return a side's seconds, if there are clocks. Only the server says that a flag fell."""
        if not (self._latest and (left := self.state.left)):
            return None
        running = self.connected and self.state.running == side
        return max(0, left[side] - running * (time.monotonic() - self._latest.received))

    def poll(self) -> bool:
        """Take in what the server has said, and say whether the state is new."""
        self._background.check()
        connection = self._connection
        if not connection or not (latest := connection.latest) or latest is self._latest:
            return False
        first, state = not self.begun, latest.state
        self._latest, self.outcome = latest, latest.record.outcome()
        if self.outcome or ((sent := self.unanswered) and sent.ply != len(state.moves)):
            self.unanswered = None
        if first:
            self._rounds.add(state.round)
        name = clean_name(self._profile.settings.value.names[0])
        if name and state.you is not None and not state.names[state.you]:
            self._background.call(partial(connection.send, NameRequest(name)))
        if self.outcome and state.you is not None and state.round in self._rounds:
            self._file()
        return True

    def play(self, move: Move) -> None:
        """Send a move, or raise `IllegalMoveError`."""
        if not self.may_move:
            raise IllegalMoveError(Refusal.GAME_OVER if self.outcome else Refusal.OUT_OF_TURN)
        self.node.position.play(move)
        self.unanswered = MoveRequest(self.node.ply, move)
        self.send(self.unanswered)

    def send(self, request: SeatRequest) -> None:
        """Send a request."""
        assert self._connection
        if not (self.connected or isinstance(request, MoveRequest)):
            self.notices.append(_("The connection is lost"))
        self._rounds |= {self.state.round, self.state.round + bool(self.outcome)}
        self._background.call(partial(self._connection.send, request))

    def _file(self) -> None:
        """Put the finished game with the saved ones, under a name that a second visit reuses."""
        state, games = self.state, self._profile.games
        key = self._link.rpartition("/")[2]
        mark = hashlib.sha256(f"{key} {state.round}".encode()).hexdigest()[:12]
        path = games.games / f"{state.date.replace('.', '')}-friend-{mark}.pgn"
        try:
            if not path.exists():
                games.save(path, self.record)
            self.unfiled = False
        except OSError as error:
            self.unfiled = True
            self.notices.append(_("This game cannot be saved: {why}").format(why=os_error(error)))

    def close(self) -> None:
        """Hang up."""
        self._background.stop()
        if self.unfiled and self.outcome:
            self._file()

    async def _run(self) -> None:
        """Hold the connection, on the background thread."""
        from game.server.connection import Connection, EndedError  # noqa: PLC0415 - aiohttp takes many frames

        self._connection = Connection(self._link, self._hear_refusal)
        try:
            await self._connection.run()
        except EndedError as error:
            self.ended = str(error)

    def _hear_refusal(self, text: str) -> None:
        """Take the server's refusal, on the background thread."""
        self.notices.append(text)
        self.unanswered = None
