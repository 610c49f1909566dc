"""Each game's own tags (its dialect), and deciding which game a record is of."""

from collections.abc import Collection
from itertools import chain, zip_longest
from typing import Protocol

from game import words
from game.i18n import _
from game.records import abalone, blocus
from game.records.tags import Hints, Reading, Tags
from game.records.tree import Node, Record
from game.rules import GAMES, Position, parse_position
from game.rules.options import plain


class Dialect(Protocol):
    """What each game's module in this package provides."""

    @property
    def START_TAGS(self) -> tuple[str, ...]:  # noqa: N802 - a module's constant
        """The tags that say how the game starts and is spelled, that of its variant first."""

    def header(self, record: Record, notation: str, /) -> dict[str, str]: ...
    def is_meant(self, tags: Tags) -> bool: ...
    def is_hinted(self, hints: Hints) -> bool: ...
    def spelled_start(self, tags: Tags, /) -> Position | None: ...
    def readings(self, tags: Tags, start: Position | None, hints: Hints) -> list[list[Reading]]: ...
    def kept_tags(self, tags: Tags, /) -> dict[str, str]: ...
    def variant_missing(self) -> str: ...


DIALECTS: dict[str, Dialect] = {"blocus": blocus, "abalone": abalone}

_START_TAGS = {name.lower() for dialect in DIALECTS.values() for name in dialect.START_TAGS}


def readings(tags: Tags, start: Position | None, hints: Hints) -> list[list[Reading]]:
    """Return the possible readings in tiers. A tier is tried only if all before it fail."""
    possible = [DIALECTS[game] for game in _games(tags, start)]
    tiers: list[list[Reading]] = []
    for hinted in (True, False):
        each = (d.readings(tags, start, hints) for d in possible if d.is_hinted(hints) == hinted)
        tiers += (list(chain(*level)) for level in zip_longest(*each, fillvalue=()))
    return tiers


def record_of(tags: Tags, root: Node) -> Record:
    """Return the record of some tags and a tree of moves."""
    record = tags.record(root, _START_TAGS)
    record.tags |= DIALECTS[record.game].kept_tags(tags)
    return record


def ambiguity(starts: Collection[Position]) -> str:
    """Say which starts the moves fit, and how to choose one."""
    parts = []
    for game in GAMES.values():
        if variants := [name for name, start in game.starts.items() if start in starts]:
            dialect = DIALECTS[game.name]
            problem = dialect.variant_missing().format(
                game=words.of(game.name).name(), variants=_(" or ").join(variants)
            )
            parts.append(
                _("{problem}: add a tag such as {tag}, or pass {option}").format(
                    problem=problem,
                    tag=f'[{dialect.START_TAGS[0]} "{variants[0]}"]',
                    option=f"--{game.option} {variants[0]}",
                )
            )
    return _("ambiguous game: {readings}").format(readings=_("; or ").join(parts))


def tagged_start(tags: Tags) -> Position | None:
    """Return the start position that a tag spells out."""
    spelled = [dialect.spelled_start(tags) for dialect in DIALECTS.values()]
    starts = [start for start in (tags.position("fen", parse_position), *spelled) if start]
    if len(set(starts)) > 1:
        raise tags.fault("position", _("the FEN and Position tags disagree"))
    return starts[0] if starts else None


def _games(tags: Tags, start: Position | None) -> list[str]:
    """Return the games that the tags leave possible."""
    named = tags.read("game", lambda text: GAMES.get(plain(text)), ", ".join(GAMES))
    if start and named and named.name != start.game:
        raise tags.fault(
            "game", _("the start position is not one of {game}").format(game=named.name)
        )
    if start:
        return [start.game]
    if named:
        return [named.name]
    return [game for game, dialect in DIALECTS.items() if dialect.is_meant(tags)][:1] or [*GAMES]
