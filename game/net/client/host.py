"""The window's invitation: a server on another thread, and the host's own seat at it."""

import asyncio
import contextlib
from collections import deque
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from game.app.game.messages import State
from game.app.game.snapshot import GameSnapshot
from game.i18n import _
from game.net import links
from game.net.client.remote_game import RemoteGame
from game.net.limits import ServerLimits
from game.net.links import Keys
from game.net.loop_thread import LoopThread
from game.net.server.ports import ListeningError, PortTakenError, bind
from game.net.server.store import GameStore
from game.rules import Side
from game.storage.invitations import Invitation
from game.storage.profile import Profile
from game.words import os_error

if TYPE_CHECKING:
    import socket

PORTS = range(8151, 8161)
"""The ports that a new invitation tries first, so that a firewall can name them."""


class HostedGame(NamedTuple):
    """A new game, and the side that its host plays."""

    snapshot: GameSnapshot
    side: Side


def new_invitation() -> Invitation:
    """Draw the keys of an invitation, which has no port yet."""
    return Invitation(*Keys.new())


class Host:
    """Listens from when it is made, which raises `ListeningError`, until it is closed.

    A new game never replaces one in which a move has been made.
    """

    def __init__(self, profile: Profile, invitation: Invitation, game: HostedGame | None) -> None:
        self.hosts = links.local_hosts()
        self.failure: str | None = None
        """Why the server has stopped, if it has."""
        self.notices: deque[str] = deque()
        """Trouble with the files, for the interface to show and remove."""
        self.remote: RemoteGame | None = None
        """The host's seat, once the server is up."""
        self._profile = profile
        self._state: State | None = None
        with contextlib.ExitStack() as stack:
            self._store = stack.enter_context(contextlib.closing(self._open_store()))
            self._sockets = self._bind(invitation.port)
            stack.pop_all()
        self.invitation = replace(invitation, port=self._sockets[0].getsockname()[1])
        self._up = self._ending = self._closed = False
        self._removed = bool(game)
        """Whether the store holds no game of this invitation."""
        self._changes: asyncio.Queue[HostedGame] = asyncio.Queue()
        self._thread = LoopThread(lambda: self._serve(game))
        profile.invitations.keep(self.invitation)

    def link(self, key: str, network: int = 0) -> str:
        """Return a link's URL on one of this machine's networks."""
        return links.link(self.hosts[network % len(self.hosts)], self.invitation.port, key)

    def offer(self, game: HostedGame) -> None:
        """Put another game behind the same links, unless a move has been made."""
        self._thread.call(partial(self._changes.put_nowait, game))

    def poll(self) -> bool:
        """Take in what has happened, and say whether the game's state is new."""
        self._thread.check()
        if self._up and not self.remote:
            own = links.link(links.LOOPBACK, self.invitation.port, self.invitation.host_key)
            self.remote = RemoteGame(own, self._profile, hosting=True)
        if not self.remote:
            return False
        self.remote.poll()
        self.remote.ended = self.remote.ended or self.failure
        if not self.remote.begun or self.remote.state is self._state:
            return False
        state = self._state = self.remote.state
        guest = "" if state.you is None else state.names[state.you.other]
        self.invitation = replace(self.invitation, guest=guest, ply=state.ply)
        self._profile.invitations.keep(self.invitation)
        return True

    def close(self, *, end: bool = False) -> None:
        """Stop listening. The invitation ends if asked or if its game is over.

        It stays all the same while it has a game in progress, or one that the library lacks.
        """
        if self._closed:
            return
        self._closed = True
        if remote := self.remote:
            remote.close()
        self._ending = end or bool(remote and remote.begun and remote.state.over)
        self._thread.stop()
        for listener in self._sockets:
            listener.close()
        self._store.close()
        if self._ending and self._removed:
            self._profile.invitations.end(self.invitation)

    def _open_store(self) -> GameStore:
        """Open the invitations' games, or raise `ListeningError`."""
        try:
            return GameStore(self._profile.invitations.games, self.notices.append)
        except TimeoutError as error:
            raise ListeningError(_("Another window is hosting a game: leave it first")) from error
        except OSError as error:
            raise ListeningError(_unsaved(error)) from error

    def _bind(self, port: int) -> "list[socket.socket]":
        """Listen on the saved port, or on a free one that no other invitation has saved."""
        hosts = list(dict.fromkeys([*self.hosts, links.LOOPBACK]))
        saved = {other.port for other in self._profile.invitations.value.invitations}
        for free in () if port else (free for free in PORTS if free not in saved):
            with contextlib.suppress(PortTakenError):
                return bind(hosts, free)
        return bind(hosts, port)

    def _keys(self, side: Side) -> Keys:
        """Return the keys, in the order that gives the host a side."""
        seats = self.invitation.host_key, self.invitation.guest_key
        return Keys(seats[side], seats[side.other], self.invitation.watch_key)

    async def _serve(self, game: HostedGame | None) -> None:
        """Run the server, on the background thread."""
        from game.net.server.serving import serving  # noqa: PLC0415 - aiohttp takes many frames

        invitations = (self.invitation, *self._profile.invitations.value.invitations)
        own_keys = frozenset(invitation.host_key for invitation in invitations)
        try:
            async with serving(self._sockets, self._store, ServerLimits(), own_keys) as rooms:
                try:
                    while True:
                        if game:
                            self._removed = False
                            await rooms.set_up(self._keys(game.side), game.snapshot)
                        self._up = True
                        game = await self._changes.get()
                finally:
                    if self._ending:
                        self._removed = await rooms.remove(self.invitation.watch_key)
        except OSError as error:
            self.failure = _unsaved(error)


def _unsaved(error: OSError) -> str:
    """Say why the store cannot be used."""
    return _("The games cannot be saved: {why}").format(why=os_error(error))
