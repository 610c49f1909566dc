"""The places that engines have taken in events, so that one that is started again keeps its own."""

import hashlib
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from game.storage.atomic import locked
from game.storage.json_store import JsonStore

FORMAT = 1
_MOST_ENTRIES = 300


@dataclass(frozen=True)
class _Entry:
    """An event's link to join, the engine's given name or else its command, and its own link."""

    join: str
    engine: str
    link: str


@dataclass(frozen=True)
class _Content:
    """The content of `entries.json`."""

    entries: tuple[_Entry, ...] = ()


class EventEntries(JsonStore[_Content]):
    """Stores the latest entries."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "entries.json", FORMAT, _Content)
        self._locks = folder / "entries"

    def links(self, join: str, engine: str) -> list[str]:
        """Return the links that copies of an engine were given in an event."""
        return [e.link for e in self.value.entries if (e.join, e.engine) == (join, engine)]

    def keep(self, join: str, engine: str, link: str) -> None:
        """Remember the link that an engine was given."""
        entry = _Entry(join, engine, link)
        self.update(lambda known: _Content((*known.entries, entry)[-_MOST_ENTRIES:]))

    def in_use(self, link: str) -> AbstractContextManager[None]:
        """Hold a link. Entering raises `OSError`, as when another running copy holds it."""
        return locked(self._locks, f"{hashlib.sha256(link.encode()).hexdigest()[:16]}.lock", 0)
