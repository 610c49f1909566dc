"""Queries on the index."""

import json
import os
import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, compress
from typing import Any

from game.i18n import _
from game.rules import Position
from game.storage.library import index
from game.storage.library.indexed_game import NO_MOVE, RESULT_CODES
from game.storage.library.listing import Listing, Location
from game.storage.library.query import GameQuery, Order
from game.storage.library.record_files import FileId, RecordFiles, Source
from game.words import name_key

_RESULTS = {code: text for text, code in RESULT_CODES.items()}
_FEW = 1000
"""Up to this many games, looking each one up is faster than scanning the table."""
_MOST_PARAMETERS = 500
"""SQLite refuses an expression that is more than 1,000 deep."""


def revision(db: sqlite3.Connection) -> int:
    """Return a number that changes whenever the index does."""
    return int(db.execute("SELECT max(revision) FROM state").fetchone()[0] or 0)


def matches(db: sqlite3.Connection, query: GameQuery) -> bytes:
    """Return a mask, with a byte for each row: its game's result code if it matches, or else 0."""
    parameters: list[str] = []

    def bind(text: str) -> str:
        parameters.append(text)
        return f"?{len(parameters)}"

    where = " AND ".join(f"({condition})" for condition in query.conditions(bind)) or "TRUE"
    if len(parameters) > _MOST_PARAMETERS:
        raise index.LibraryError(_("The search has too many words"))
    db.create_function("name_key", 1, name_key, deterministic=True)
    # Two long strings come back several times faster than as many rows.
    sql = f"SELECT group_concat(row), group_concat(result) FROM games NOT INDEXED WHERE {where}"
    columns = (json.loads(f"[{text or ''}]") for text in db.execute(sql, parameters).fetchone())
    mask = bytearray(_last_row(db) + 1)
    for row, result in zip(*columns, strict=True):
        mask[row] = result
    if query.position:
        mask, unfiltered = bytearray(len(mask)), mask
        for row in chain.from_iterable(_games_by_move(db, query.position).values()):
            mask[row] = unfiltered[row]
    return bytes(mask)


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
    if count <= _FEW:
        where = f"NOT INDEXED WHERE {_among(list(compress(range(len(found)), found)))}"
    else:
        where = "WHERE substr(:mask, row + 1, 1) > x'00'"
    sql = f"SELECT row FROM games {where} ORDER BY {by} LIMIT :limit OFFSET :offset"
    page = [row for (row,) in db.execute(sql, {"mask": found, "limit": limit, "offset": offset})]
    return page[::-1] if from_end else page


def rows_of_id(db: sqlite3.Connection, game_id: str) -> list[int]:
    """Return the rows of the games with an id."""
    return [row for (row,) in db.execute("SELECT row FROM details WHERE id = ?", (game_id,))]


def listings(db: sqlite3.Connection, files: RecordFiles, wanted: Sequence[int]) -> list[Listing]:
    """Return the games of some rows, in that order."""
    found = {}
    for row, game_id, source, name, *where, result, plies, summary in db.execute(
        "SELECT row, id, files.source, name, start, length, checksum, added_ns, result, plies,"
        " summary FROM games JOIN details USING (row) JOIN files USING (file)"
        f" WHERE {_among(wanted)}"
    ):
        file = FileId(Source(source), os.fsdecode(name))
        listed: list[Any] = ["", plies]
        if summary:
            players, *others = json.loads(summary)
            listed = [_RESULTS[result], plies, tuple(players), *others]
        found[row] = Listing(game_id, file, files.path(file), Location(*where), *listed)
    return [found[row] for row in wanted if row in found]


def results_by_move(
    db: sqlite3.Connection, position: Position, mask: bytes
) -> dict[int, dict[str, int]]:
    """Count the results of the games in a mask, for the code of each move from a position."""
    moves = _games_by_move(db, position)
    moves.pop(NO_MOVE, None)
    played = {move: bytes(map(mask.__getitem__, games)) for move, games in moves.items()}
    return {
        move: {text: codes.count(code) for text, code in RESULT_CODES.items()}
        for move, codes in played.items()
        if any(codes)
    }


def _among(wanted: Sequence[int]) -> str:
    """Return the condition of being one of some rows."""
    return f"row IN ({','.join(map(str, wanted))})"


def _games_by_move(db: sqlite3.Connection, position: Position) -> dict[int, "array[int]"]:
    """Return the rows of the games that reach a position, deleted ones included."""
    numbers = ",".join(map(str, range(_last_row(db) // index.BLOCK_SIZE + 1)))
    moves: dict[int, array[int]] = defaultdict(lambda: array("I"))
    sql = f"SELECT move, games FROM positions WHERE block IN ({numbers}) AND position = ?"
    for move, games in db.execute(sql, (position.key(),)):
        moves[move].frombytes(games)
    return moves


def _last_row(db: sqlite3.Connection) -> int:
    """Return the highest row that was ever used."""
    return int(db.execute("SELECT max(seq) FROM sqlite_sequence").fetchone()[0] or 0)
