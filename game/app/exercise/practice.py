"""Today's practice: the player's own mistakes and repertoire positions that are due."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Self

from game.app.exercise.series import SeriesSource
from game.app.interface import Tool
from game.coach.practice.deck import Card, Deck
from game.i18n import _
from game.storage.practice import Attempt, PracticeLog
from game.storage.profile import Profile


class PracticeSource(SeriesSource):
    """Logs each position's first result at once. One that is skipped stays due."""

    hints_first = True

    def __init__(self, profile: Profile, cards: Sequence[Card]) -> None:
        super().__init__("practice", _("Practice"), [card.exercise for card in cards])
        self._store, self._cards = profile.practice, cards
        self._logged: set[int] = set()

    @classmethod
    def open(cls, profile: Profile, game: str) -> Self | None:
        """Return a game's practice for today, unless nothing is due."""
        cards = Deck(profile, game, date.today()).cards
        return cls(profile, cards) if cards else None

    def count_failure(self, *, revealed: bool = False) -> None:
        self._log(correct=False)

    def count_success(self) -> None:
        super().count_success()
        self._log(correct=True)

    def analysis_tool(self, *, enabled: bool = True) -> Tool:
        return super().analysis_tool(enabled=self._index in self._logged)

    def _log(self, *, correct: bool) -> None:
        """Log a result, unless this position already has one."""
        if self._index not in self._logged:
            self._logged.add(self._index)
            now = datetime.now().astimezone().replace(microsecond=0)
            attempt = Attempt(now, self._cards[self._index].id, correct)
            self._store.merge(PracticeLog(attempts=frozenset({attempt})))
