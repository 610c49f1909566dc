"""The tags of a Blocus record."""

from game.i18n import _
from game.records.tags import Hints, Reading, Tags
from game.records.tree import Record
from game.rules import Position
from game.rules.blocus import BLOCUS, SIZE
from game.rules.options import plain

START_TAGS = ("Size",)


def header(record: Record, _notation: str, /) -> dict[str, str]:
    """Return the tags that every Blocus record has."""
    start = record.root.position
    return {
        "Game": record.game,
        "Size": _size(start),
        **({} if BLOCUS.variant_of(start) else {"FEN": start.fen()}),
        "First": record.players[0],
        "Second": record.players[1],
        "Result": record.result,
    }


def is_meant(tags: Tags) -> bool:
    """Say whether the tags point to this game."""
    return bool(tags.get("size")) or plain(tags.get("variant", "layout")) == BLOCUS.name


def is_hinted(hints: Hints) -> bool:
    """Say whether the hints point to this game."""
    return bool(hints.size)


def spelled_start(_tags: Tags, /) -> Position | None:
    """Return None, since only the `FEN` tag gives a Blocus start in full."""
    return None


def readings(tags: Tags, start: Position | None, hints: Hints) -> list[list[Reading]]:
    """Return a reading for each size that is possible."""
    if start:
        starts = [start]
        if SIZE.read(tags.get("size")) not in (None, _size(start)):
            raise tags.fault("size", _("the Size tag and the start position disagree"))
    elif size := tags.read("size", SIZE.read, SIZE.summary) or hints.size:
        starts = [BLOCUS.starts[size]]
    else:
        starts = list(BLOCUS.starts.values())
    return [[Reading(start, BLOCUS.notations[0]) for start in starts]]


def kept_tags(_tags: Tags, /) -> dict[str, str]:
    """Return no tags, since the start position implies the size."""
    return {}


def variant_missing() -> str:
    """Say that several sizes fit the moves."""
    return _("the size is missing, and the moves fit {game} with size {variants}")


def _size(position: Position) -> str:
    """Return a position's size as the tag spells it."""
    return str(position.fen().count("/") + 1)
