"""Chooses the positions to practise today."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from msgspec import Struct

from game.career.exercises import Exercise
from game.coach import repertoire
from game.coach.practice.mistakes import PracticeExercise, restored
from game.coach.practice.schedule import card_id, schedules
from game.i18n import _, ngettext
from game.storage.profile import Profile

NEW_A_DAY = 8
MOST_A_DAY = 25
"""Both limits are for each game. The rest wait, however many games have been reviewed."""


class Card(NamedTuple):
    """A position to practise, and its id in the log."""

    id: str
    exercise: Exercise


class Due(Struct, frozen=True):
    """How many positions there are to practise today, in figures and in words."""

    mistakes: int
    repertoire: int
    title: str
    detail: str

    @property
    def total(self) -> int:
        """The number of positions."""
        return self.mistakes + self.repertoire


def due(profile: Profile, game: str) -> Due:
    """Read the player's files again, and count a game's positions for today."""
    return Deck(profile, game, date.today()).due()


class Deck:
    """A game's mistakes and repertoire positions, as the player's files now have them."""

    def __init__(self, profile: Profile, game: str, today: date) -> None:
        profile.practice.reload()
        log, self._today = profile.practice.value, today
        lines = repertoire.choices(profile.games.folder, game)
        self._lines = {card_id(key): given for key, given in lines.items()}
        ranked = sorted(log.mistakes, key=lambda m: (m.date, m.loss, m), reverse=True)
        self._mistakes = {m.card: m for m in ranked if m.game == game and m.card not in self._lines}
        """The latest games first, and a day's costliest mistakes first."""
        self._schedules = {
            card: schedule
            for card, schedule in schedules(log.attempts, today).items()
            if card in self._lines or card in self._mistakes
        }
        open_game = profile.rated.open_game(game)
        played = open_game.record.end.history() if open_game else []
        self._hidden = {card_id(position.key()) for position in played}
        self.cards = self._choose()
        """Today's: those that come back, the most overdue first, then the new ones."""

    def due(self) -> Due:
        """Count today's positions, or say when there will be some."""
        total = len(self.cards)
        lines = sum(card.id in self._lines for card in self.cards)
        if not total:
            return Due(0, 0, _("Nothing to practise today"), self._when_next())
        title = ngettext("{count} position to practise", "{count} positions to practise", total)
        parts = (
            (_("{count} from your mistakes"), total - lines),
            (_("{count} from your repertoire"), lines),
        )
        detail = ", ".join(text.format(count=count) for text, count in parts if count)
        return Due(total - lines, lines, title, detail)

    def _choose(self) -> list[Card]:
        """Return as many cards as today's limits still allow."""
        seen, today = self._schedules, self._today
        room = max(0, MOST_A_DAY - sum(each.days[-1] == today for each in seen.values()))
        new_room = max(0, NEW_A_DAY - sum(each.days[0] == today for each in seen.values()))
        back = sorted((each.due, card) for card, each in seen.items() if each.due <= today)
        new = islice(self._cards(self._untried()), new_room)
        return list(islice(chain(self._cards(card for _day, card in back), new), room))

    def _untried(self) -> Iterator[str]:
        """Yield the cards that have no attempt, a mistake and a repertoire position in turn."""
        kinds = self._mistakes, self._lines
        untried = ([card for card in kind if card not in self._schedules] for kind in kinds)
        return filter(None, chain.from_iterable(zip_longest(*untried)))

    def _cards(self, ids: Iterable[str]) -> Iterator[Card]:
        """Yield some cards, except the damaged ones and those of the open rated game."""
        for card in ids:
            times_seen = len(self._schedules[card].days) if card in self._schedules else 0
            if card in self._hidden:
                continue
            if card in self._lines:
                yield Card(card, repertoire.RepertoireExercise(self._lines[card]))
            elif mistake := restored(self._mistakes[card], times_seen):
                yield Card(card, PracticeExercise(mistake))

    def _when_next(self) -> str:
        """Say when there will be a position to practise."""
        tomorrow, seen = self._today + timedelta(1), self._schedules
        cards = {*self._mistakes, *self._lines}
        if not (shown := cards - self._hidden):
            waiting = _("After your rated game")
            return waiting if cards else _("Your mistakes come back here")
        first = min(seen[card].due if card in seen else tomorrow for card in shown)
        if first <= tomorrow:
            return _("More tomorrow")
        return ngettext("More in {count} day", "More in {count} days", (first - self._today).days)
