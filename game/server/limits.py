"""What a server allows, and what a client accepts from one."""

from dataclasses import dataclass

DAY = 24 * 3600
LONGEST_GUEST_NAME = 30
MOST_PLIES = 2400
"""No game is longer: Abalone is drawn after 200 plies without an ejection, and 11 end it."""
LARGEST_STATE = 256 * 1024
"""In bytes. The longest game's takes less than half."""


@dataclass(frozen=True)
class ServerLimits:
    """Past any of these comes a refusal, and the other games go on. Times are in seconds."""

    message_bytes: int = 4096
    """Of a message, or of a request's body."""
    messages_a_second: float = 20
    burst: int = 400
    """How many messages a connection may send before its rate counts."""
    backlog: int = 64
    """How many messages may wait for a reader, which is then dropped."""
    connections: int = 900
    """It stays under the usual limit of 1,024 open files."""
    tabs: int = 8
    """The connections of a seat. One more replaces the oldest, so nobody is ever locked out."""
    watchers: int = 50
    games: int = 1000
    """The unfinished ones. As many finished ones are kept."""
    silence: float = 15
    """How long a connection may go without a request, or a WebSocket without a sign of life."""
    idle: float = 7 * DAY
    """How long a game in progress is kept after its last change."""
    idle_unplayed: float = DAY
    """The same, for a game that has not begun or is over."""
