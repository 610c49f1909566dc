"""What a server says on a game's WebSocket. `docs/friends.md` describes the protocol."""

from typing import Any

from msgspec import Raw, Struct, field

from game.app.game.commands import LookRequest, Ply, Proposal, SeatRequest
from game.app.game.snapshot import GameSnapshot, Seconds
from game.rules import Side

RESTARTING = 1012
"""Closes a connection that should come back."""
REPLACED = 4000
"""Closes a connection that has made way for a newer one, and so should not come back by itself."""
GONE = 4001
"""Closes a connection to a game that has expired, or whose invitation has ended."""


class RefusedError(Exception):
    """A request that changes nothing. Its text says why, in the language of whoever asked."""


class PingRequest(Struct, tag="ping"):
    """Ask for a sign of life, since a page cannot see WebSocket's own."""


Request = SeatRequest | LookRequest | PingRequest


class OpenOffer(Struct):
    """An offer, and the side that made it."""

    side: Side
    offer: Proposal


class State(GameSnapshot, tag="state", kw_only=True):
    """The game, as one reader is told it."""

    ply: Ply
    position: str
    you: Side | None
    """The reader's side. A watcher has none."""
    mover: Side
    present: tuple[bool, bool]
    running: Side | None = None
    """The side whose time is passing."""
    offered: OpenOffer | None = None
    declined: OpenOffer | None = None
    """The last offer, if it was declined and nothing has happened since."""
    may_offer: tuple[Proposal, ...] = ()
    may_call_off: bool = False
    may_rename: bool = False
    claim_wait: Seconds | None = None
    """How long the side to move may be away. It is None until each side has moved."""
    claim_in: Seconds | None = None
    """What is left of that wait, while the side to move is away."""
    page: Raw = field(default_factory=lambda: Raw(b"null"))
    """What a reader without the rules needs: see `game.net.server.page_state`."""


class Error(Struct, tag="error"):
    """A refusal."""

    message: str


class Past(Struct, tag="past"):
    """The answer to `LookRequest`."""

    ply: int
    scene: Any
    page: Raw


class Pong(Struct, tag="pong"):
    """The answer to `PingRequest`."""
