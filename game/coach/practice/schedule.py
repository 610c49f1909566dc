"""When each position is due, worked out from the attempts by the FSRS algorithm."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, date, datetime, time
from functools import lru_cache
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

from game.storage.practice import Attempt

_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
"""It counts in whole days, and gives the same dates on every machine."""


class Schedule(NamedTuple):
    """The days on which a position was practised, in order, and the day on which it is due."""

    days: tuple[date, ...]
    due: date


def card_id(key: int) -> str:
    """Spell a position's key as the log does."""
    return key.to_bytes(8, signed=True).hex()


def schedules(attempts: Iterable[Attempt], today: date) -> dict[str, Schedule]:
    """Return the schedule of each position that has been tried.

    A day counts once, and is a failure if any of its attempts is. Attempts after today were made
    under a wrong clock, and are ignored.
    """
    results: defaultdict[str, dict[date, bool]] = defaultdict(dict)
    for when, card, correct in attempts:
        if (day := when.date()) <= today:
            results[card][day] = correct and results[card].get(day, True)
    return {card: _schedule(tuple(sorted(days.items()))) for card, days in results.items()}


@lru_cache(maxsize=8192)
def _schedule(results: tuple[tuple[date, bool], ...]) -> Schedule:
    """Replay one position's results."""
    card = Card(card_id=0)
    for day, correct in results:
        rating = Rating.Good if correct else Rating.Again
        card = _SCHEDULER.review_card(card, rating, datetime.combine(day, time(), UTC))[0]
    return Schedule(tuple(day for day, _correct in results), card.due.date())
