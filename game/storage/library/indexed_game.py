"""What the index stores about one game, computed from its record."""

import json
from itertools import islice, pairwise
from typing import NamedTuple

from game.records import Record, dates
from game.records.identity import ID_TAG
from game.records.tree import RESULTS, UNFINISHED
from game.rules import GAMES, Position
from game.session.seats import local_sides
from game.storage.library.record_files import Source, digest
from game.words import searchable

TITLE_TAG = "Title"
DAMAGED = 255
"""The result code of a game that cannot be read."""
RESULT_CODES = {text: code for code, text in enumerate((*RESULTS.values(), UNFINISHED), start=1)}
GAME_CODES = {name: code for code, name in enumerate(GAMES, start=1)}
NO_MOVE = 0
EVENT_TAGS = ("Event", "Site", "Round", "Time", "UTCTime", "StartTime")
"""The tags that tell two games with the same players, date and moves apart."""

_LISTED = (TITLE_TAG, "Event", *dates.TAGS, dates.ORDER_TAG)
_MOST_TAGS = 50
_LONGEST_VALUE = 200


class IndexedGame(NamedTuple):
    """The indexed fields of a game. Searchable texts have neither case nor accents."""

    identity: int = 0
    """A hash of the moves, players, result, event and date. An import's id comes from it."""
    duplicate_key: int = 0
    """Like `identity`, but equal when the day and the month are exchanged."""
    game: int = 0
    first: str = ""
    second: str = ""
    event: str = ""
    date: str = ""
    """Each date that the game may have, with a space between."""
    result: int = DAMAGED
    plies: int = 0
    mine: int = 0
    """A bit for each side that a person played at this machine."""
    summary: str = ""
    """The fields of a `Listing` from `players` on, as a JSON list."""
    positions: tuple[tuple[int, int], ...] = ()
    """The key of each position, and the code of the move that was first played there."""


def move_code(key: int) -> int:
    """Return the code of a move, from the key of the position that it leads to."""
    return key % 0x7FFF_FFFF + 1


def indexed_game_of(record: Record, source: Source) -> IndexedGame:
    """Compute the indexed fields of a record."""
    line = list(record.root.main_line())
    start, end = line[0].position.fen(), line[-1].position
    outcome, result = record.outcome(), record.result
    players = [name[:_LONGEST_VALUE] for name in record.players]
    tags = {name: text[:_LONGEST_VALUE] for name, text in islice(record.tags.items(), _MOST_TAGS)}
    tags |= {name: record.tags[name][:_LONGEST_VALUE] for name in _LISTED if name in record.tags}
    first, second = map(searchable, players)
    event = [searchable(record.tags.get(name, "")) for name in EVENT_TAGS]
    written, possible = dates.written(record.tags), " ".join(dates.game_dates(record.tags))
    extras = filter(None, (record.tags.get(ID_TAG), dates.remainder(written)))
    facts = [start, [node.move for node in line], f"\n{first}\n{second}\n", result]
    after = [event, *extras]
    date = possible if dates.readings(written) else written
    either_order = sorted(possible[:10].split("-")) if dates.readings(written) else written
    if source is Source.STUDY:  # A study is found by any of its positions, but is not explored.
        positions = dict.fromkeys((node.position.key() for node in record.root.walk()), NO_MOVE)
    else:
        positions = _first_moves([node.position for node in line])
    local = local_sides(record) if source is Source.SAVED else ()
    listed = [players, tags, start, end.fen(), outcome and outcome.ending.name]
    return IndexedGame(
        identity=digest(json.dumps([*facts, date, *after]).encode()),
        duplicate_key=digest(json.dumps([*facts, either_order, *after]).encode()),
        game=GAME_CODES[record.game],
        first=first,
        second=second,
        event="\n".join(filter(None, (searchable(record.tags.get(TITLE_TAG, "")), event[0]))),
        date=possible,
        result=RESULT_CODES[result],
        plies=len(line) - 1,
        mine=sum(1 << side for side in local),
        summary=json.dumps([*listed, " ".join(node.move for node in line[1:]), possible]),
        positions=tuple(positions.items()),
    )


def _first_moves(line: list[Position]) -> dict[int, int]:
    """Return the move that a line first plays from each of its positions."""
    keys = [position.key() for position in line]
    positions = {keys[-1]: NO_MOVE}
    positions.update({key: move_code(after) for after, key in pairwise(reversed(keys))})
    return positions
