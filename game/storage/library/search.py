"""Questions to the index."""

import json
import os
import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, compress

from game.i18n import _
from game.rules import Position
from game.storage.library import index
from game.storage.library.indexed_game import NO_MOVE, RESULT_CODES
from game.storage.library.listing import Listing, Stored
from game.storage.library.query import GameQuery, Order
from game.storage.library.record_files import FileId, RecordFiles, Source

_RESULTS = {code: text for text, code in RESULT_CODES.items()}
_FEW = 1000
"""So many games are handled one by one faster than all are scanned."""
_MOST_PARAMETERS = 500
"""SQLite refuses an expression that is more than 1,000 deep."""


def revision(db: sqlite3.Connection) -> int:
    """Return a number that changes whenever the index does."""
    return int(db.execute("SELECT max(revision) FROM state").fetchone()[0] or 0)


def matches(db: sqlite3.Connection, query: GameQuery) -> bytes:
    """Return a mask, with a byte for each row: its game's result code if it matches, or else 0."""
    return _matches_among(db, query, _games_by_move(db, query.position) if query.position else None)


def count_of(mask: bytes) -> int:
    """Count the games in a mask."""
    return len(mask) - mask.count(0)


def rows(
    db: sqlite3.Connection, found: bytes, order: Order, reverse: bool, offset: int, limit: int
) -> list[int]:
    """Return the rows of some of the games that `matches` found."""
    count, descending = count_of(found), order.descends != reverse
    limit = max(0, min(limit, count - offset))
    if from_end := offset > count // 2:
        offset, descending = max(0, count - offset - limit), not descending
    by = ", ".join(f"{name} {'DESC' if descending else 'ASC'}" for name in order.value.split(", "))
    sql = f"SELECT row FROM {_games_in(found)} ORDER BY {by} LIMIT :limit OFFSET :offset"
    page = [row for (row,) in db.execute(sql, {"mask": found, "limit": limit, "offset": offset})]
    return page[::-1] if from_end else page


def rows_of_id(db: sqlite3.Connection, game_id: str) -> list[int]:
    """Return the rows of the games with an id."""
    return [row for (row,) in db.execute("SELECT row FROM details WHERE id = ?", (game_id,))]


def listings(db: sqlite3.Connection, shelves: RecordFiles, wanted: Sequence[int]) -> list[Listing]:
    """Return the games of some rows, in that order."""
    found = {}
    for row, game_id, source, name, *where, result, plies, summary in db.execute(
        "SELECT row, id, files.source, name, start, length, checksum, place, result, plies, summary"
        f" FROM games JOIN details USING (row) JOIN files USING (file) WHERE {_among(wanted)}"
    ):
        file = FileId(Source(source), os.fsdecode(name))
        listed = _RESULTS[result] if summary else "", plies, json.loads(summary or "null")
        found[row] = Listing(game_id, file, shelves.path(file), Stored(*where), *listed)
    return [found[row] for row in wanted if row in found]


def results_by_move(
    db: sqlite3.Connection, position: Position, query: GameQuery
) -> dict[int, dict[str, int]]:
    """Count the results of the matching games, for the code of each move played in a position."""
    moves = _games_by_move(db, position)
    moves.pop(NO_MOVE, None)
    results = _matches_among(db, query, moves)
    played = {move: bytes(map(results.__getitem__, games)) for move, games in moves.items()}
    return {
        move: {text: codes.count(code) for text, code in RESULT_CODES.items()}
        for move, codes in played.items()
        if any(codes)
    }


def _matches_among(
    db: sqlite3.Connection, query: GameQuery, moves: Mapping[int, Sequence[int]] | None
) -> bytes:
    """Return the mask of the games that match, among all or among those that played some moves."""
    parameters: dict[str, object] = {}

    def bind(value: object) -> str:
        parameters[name := f"p{len(parameters)}"] = value
        return f":{name}"

    conditions = "".join(f" AND ({condition})" for condition in query.conditions(bind))
    if len(parameters) > _MOST_PARAMETERS:
        raise index.LibraryError(_("The search has too many words"))
    games, found = "games NOT INDEXED WHERE TRUE", bytearray(_last_row(db) + 1)
    if moves is not None:
        parameters["mask"] = mask = found.copy()
        for row in chain.from_iterable(moves.values()):
            mask[row] = 1
        games = _games_in(bytes(mask))
    # Two long strings come back several times faster than as many rows.
    sql = f"SELECT group_concat(row), group_concat(result) FROM {games}{conditions}"
    columns = (json.loads(f"[{text or ''}]") for text in db.execute(sql, parameters).fetchone())
    for row, result in zip(*columns, strict=True):
        found[row] = result
    return bytes(found)


def _games_in(mask: bytes) -> str:
    """Return the FROM and WHERE clauses for the games in a mask, which the caller binds."""
    if count_of(mask) <= _FEW:
        return f"games NOT INDEXED WHERE {_among(list(compress(range(len(mask)), mask)))}"
    return "games WHERE substr(:mask, row + 1, 1) > x'00'"


def _among(wanted: Sequence[int]) -> str:
    """Return the condition of being one of some rows."""
    return f"row IN ({','.join(map(str, wanted))})"


def _games_by_move(db: sqlite3.Connection, position: Position) -> dict[int, "array[int]"]:
    """Return the rows of the games that reach a position, deleted ones included."""
    numbers = ",".join(map(str, range(_last_row(db) // index.BLOCK_SIZE + 1)))
    moves: dict[int, array[int]] = defaultdict(lambda: array("I"))
    sql = f"SELECT move, games FROM steps WHERE block IN ({numbers}) AND position = ?"
    for move, games in db.execute(sql, (position.key(),)):
        moves[move].frombytes(games)
    return moves


def _last_row(db: sqlite3.Connection) -> int:
    """Return the highest row that was ever used."""
    return int(db.execute("SELECT max(seq) FROM sqlite_sequence").fetchone()[0] or 0)
