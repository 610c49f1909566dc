"""The open invitations, stored so that the same links work after a restart."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from game.storage.json_store import JsonStore

FORMAT = 1
_Key = Annotated[str, Meta(pattern=r"^[a-z2-7]{26}\Z")]


@dataclass(frozen=True)
class Invitation:
    """The keys and the port of a game's links, and enough of the game to name it."""

    host_key: _Key
    guest_key: _Key
    watch_key: _Key
    port: Annotated[int, Meta(ge=0, le=65535)] = 0
    guest: str = ""
    """The guest's name, if they have given one."""
    ply: int = 0


@dataclass(frozen=True)
class _Content:
    """The content of `invitations.json`."""

    invitations: tuple[Invitation, ...] = ()
    """The last played first."""


class Invitations(JsonStore[_Content]):
    """Stores the open invitations."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "invitations.json", FORMAT, _Content)
        self.games = folder / "invitations.sqlite"
        """The file of their games. Each moves to the saved games once it is over."""

    @property
    def last(self) -> Invitation | None:
        """The invitation to continue."""
        return next(iter(self.value.invitations), None)

    def keep(self, invitation: Invitation) -> None:
        """Remember an invitation as it now stands."""
        if invitation != self.last:
            self.update(lambda known: _Content((invitation, *_others(known, invitation))))

    def end(self, invitation: Invitation) -> None:
        """Forget an invitation."""
        self.update(lambda known: _Content(_others(known, invitation)))


def _others(known: _Content, invitation: Invitation) -> tuple[Invitation, ...]:
    """Return all the invitations but one."""
    return tuple(other for other in known.invitations if other.host_key != invitation.host_key)
