"""What a server allows, and what a client accepts from one."""

from dataclasses import dataclass

DAY = 24 * 3600
LARGEST_STATE = 256 * 1024
"""In bytes. The longest game's takes less than half."""


@dataclass(frozen=True)
class ServerLimits:
    """A client that exceeds a limit is refused, and other games go on. Times are in seconds."""

    message_bytes: int = 4096
    """The largest WebSocket message or request body."""
    messages_a_second: float = 20
    burst: int = 400
    """How many messages a connection may send before its rate counts."""
    backlog: int = 64
    """How many messages may wait for a reader, which is then dropped."""
    connections: int = 4000
    """A phone holds up to eight while a page loads, and a whole event's load theirs at once.

    Fewer are taken if the system will not let the process open so many files.
    """
    tabs: int = 8
    """The connections of a seat. One more replaces the oldest, so nobody is ever locked out."""
    watchers: int = 50
    games_a_day: int = 1000
    """How many one visitor may make. The server as a whole has no limit for anyone to use up."""
    events_a_day: int = 100
    event_watchers: int = 300
    """The connections of an event's wall, and as many of its link for joining."""
    rounds: int = 500
    """The games on one set of links."""
    silence: float = 15
    """How long a connection may go without a request, or a WebSocket without a sign of life."""
    claim_wait: float = 180
    """How long the side to move must be away before the other may claim the game."""
    rename_time: float = 600
    """How long after the end of a game a name can still be corrected."""
    idle: float = DAY
    """How long a game in progress goes without a change before the library gets a copy."""
    expiry: float = 30 * DAY
    """How long a game or an event that nobody began is kept."""
