"""Compares the dates, tags and notes of records that have the same moves, players and event."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

from game.records import Node, Record, dates
from game.words import searchable

_STUDY_TAGS = ("Study", "StudyOf")
_DIGEST = re.compile("[0-9a-f]{16,64}")
"""What Blocus writes in `_STUDY_TAGS`. Any other value was written by someone, and counts."""


class Contents(NamedTuple):
    """What a record holds besides its main line."""

    tags: dict[str, str]
    """The tags that are not blank. The date is left out, since it is compared by its meaning."""
    written_dates: tuple[str, ...]
    """The dates that its date tag can mean."""
    possible_dates: tuple[str, ...]
    """Those of `written_dates` that the other dates in its file do not rule out."""
    notes: frozenset[tuple[int, str]]
    """Each move, comment and mark, with a hash of the moves that lead to it."""

    @classmethod
    def of(cls, record: Record) -> Self:
        """Extract the contents of a record."""
        possible = dates.game_dates(record.tags)
        tags = {name: value for name, value in record.tags.items() if value.strip(" ?")}
        own = [name for name in _STUDY_TAGS if _DIGEST.fullmatch(tags.get(name, ""))]
        for name in ("Format", *own, next((name for name in dates.TAGS if name in tags), "")):
            tags.pop(name, None)
        routes: dict[Node | None, int] = {None: 0}
        notes = set()
        for node in record.root.walk():
            routes[node] = route = hash((routes[node.parent], node.move))
            notes |= {(route, text) for text in ("", *node.preface, *node.comments)}
            notes |= {(route, f"\n{mark}") for mark in node.annotations}
        return cls(tags, dates.readings(dates.written(record.tags)), possible, frozenset(notes))

    def has_date_of(self, other: Self) -> bool:
        """Say whether two dates mean the same, or are written alike and one is ambiguous."""
        unsettled = len(self.possible_dates) > 1 or len(other.possible_dates) > 1
        alike = self.written_dates == other.written_dates
        return self.possible_dates == other.possible_dates or (unsettled and alike)

    def is_within(self, others: Sequence[Self]) -> bool:
        """Say whether other records of this game, taken together, hold all that this one does."""
        return (
            all(any(other._says(*tag) for other in others) for tag in self._compared_tags())
            and any(len(other.possible_dates) <= len(self.possible_dates) for other in others)
            and self.notes <= frozenset().union(*(other.notes for other in others))
        )

    def tags_to_add(self, other: Self) -> dict[str, str] | None:
        """Return the tags that another record of this game adds, or None if one disagrees."""
        added = {tag[0]: tag[1] for tag in other._compared_tags() if not self._says(*tag)}
        if any(map(self._value, added)):
            return None
        if len(other.possible_dates) < len(self.possible_dates):
            added[dates.ORDER_TAG] = other.tags[dates.ORDER_TAG]
        return added

    def _compared_tags(self) -> list[tuple[str, str]]:
        """Return the tags but `DateOrder`, which counts as a part of the date."""
        return [tag for tag in self.tags.items() if tag[0] != dates.ORDER_TAG]

    def _says(self, name: str, value: str) -> bool:
        """Say whether a tag has a value, whatever its case and accents."""
        return searchable(self._value(name)) == searchable(value)

    def _value(self, name: str) -> str:
        """Return a tag's value, whatever the case of its name."""
        return next((text for own, text in self.tags.items() if own.lower() == name.lower()), "")
