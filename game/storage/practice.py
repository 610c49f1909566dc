"""The mistakes that the player practises, and every attempt at a position.

Both are sets that only grow, so two copies of the file merge by their union. The schedule is
derived from them, and is never stored.
"""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta

from game.storage.json_store import JsonStore

FORMAT = 1


class Mistake(NamedTuple):
    """A bad move in one of the player's games."""

    card: str
    """The position's key, which its rotations and reflections share."""
    game: str
    fen: str
    best: str
    """The search of the best move, as the protocol's `info` line."""
    played: str
    """The search of the move that was played."""
    loss: Annotated[float, Meta(ge=0, le=1)]
    date: str
    """The game's, as `2016-09-19` or a part of that."""
    same_step: str = ""
    """The search that `Judgement.same_step` holds, if any."""


class Attempt(NamedTuple):
    """A first answer to a position."""

    time: Annotated[datetime, Meta(tz=True)]
    """In the player's time zone at that moment, which decides the day that it counts for."""
    card: str
    correct: bool


@dataclass(frozen=True)
class PracticeLog:
    """The content of `practice.json`."""

    mistakes: frozenset[Mistake] = frozenset()
    attempts: frozenset[Attempt] = frozenset()

    @property
    def cards(self) -> set[str]:
        """The cards of the mistakes."""
        return {mistake.card for mistake in self.mistakes}


class PracticeStore(JsonStore[PracticeLog]):
    """Stores the practice log in a data folder."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "practice.json", FORMAT, PracticeLog)

    def merge(self, new: PracticeLog) -> None:
        """Add the entries of another log, and save if any was missing."""
        if not (new.mistakes <= self.value.mistakes and new.attempts <= self.value.attempts):
            self.update(
                lambda old: PracticeLog(old.mistakes | new.mistakes, old.attempts | new.attempts)
            )
