"""Questions to the index."""

import json
import os
import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Sequence

from game.rules import Position
from game.storage.library.card import NO_MOVE, RESULT_CODES
from game.storage.library.index import BLOCK_BITS
from game.storage.library.listing import Listing, Stored
from game.storage.library.query import Order, Query
from game.storage.library.shelves import FileId, Shelves, Source

_RESULTS = {code: text for text, code in RESULT_CODES.items()}
_FEW = 5000


def revision(db: sqlite3.Connection) -> int:
    """Return a number that changes whenever the index does."""
    return int(db.execute("SELECT max(revision) FROM state").fetchone()[0] or 0)


def count(db: sqlite3.Connection, query: Query) -> int:
    """Count the games that match."""
    where, values = _where(db, query)
    return int(db.execute(f"SELECT count(*) FROM games {where}", values).fetchone()[0])


def rows(
    db: sqlite3.Connection, query: Query, order: Order, reverse: bool, offset: int, limit: int
) -> list[int]:
    """Return the rows of some of the games that match."""
    where, values = _where(db, query)
    way = "DESC" if order.descends != reverse else "ASC"
    by = ", ".join(f"{column} {way}" for column in order.value.split(", "))
    scanned = order is not Order.ADDED and "row IN" not in where
    through = f"INDEXED BY games_by_{order.name}" if scanned else "NOT INDEXED"
    sql = f"SELECT row FROM games {through} {where} ORDER BY {by} LIMIT ? OFFSET ?"
    return [row for (row,) in db.execute(sql, (*values, limit, offset))]


def rows_of_id(db: sqlite3.Connection, game_id: str) -> list[int]:
    """Return the rows of the games with an id."""
    return [row for (row,) in db.execute("SELECT row FROM details WHERE id = ?", (game_id,))]


def listings(db: sqlite3.Connection, shelves: Shelves, wanted: Sequence[int]) -> list[Listing]:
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


def tallies(db: sqlite3.Connection, position: Position, query: Query) -> dict[int, dict[str, int]]:
    """Count the results of the matching games, for the code of each move played in a position."""
    moves = _games_by_move(db, position)
    moves.pop(NO_MOVE, None)
    conditions = [*query.conditions()]
    if sum(map(len, moves.values())) <= _FEW:
        conditions.append((_among([row for games in moves.values() for row in games]), ()))
    where, values = _joined(conditions)
    sql = f"SELECT group_concat(row * 8 + result) FROM games {where}"
    results = bytearray(_last_row(db) + 1)
    for code in json.loads(f"[{db.execute(sql, values).fetchone()[0] or ''}]"):
        results[code >> 3] = code & 7
    played = {move: bytes(map(results.__getitem__, games)) for move, games in moves.items()}
    return {
        move: {text: codes.count(code) for text, code in RESULT_CODES.items()}
        for move, codes in played.items()
        if any(codes)
    }


def _where(db: sqlite3.Connection, query: Query) -> tuple[str, list[object]]:
    """Return a query's WHERE clause, and its values."""
    conditions = [*query.conditions()]
    if query.position:
        games = sum(_games_by_move(db, query.position).values(), array("I"))
        if len(games) <= _FEW:
            conditions.insert(0, (_among(games), ()))
        else:
            marks = bytearray(_last_row(db) + 1)
            for row in games:
                marks[row] = 1
            conditions.append(("substr(?, row + 1, 1) = x'01'", (marks,)))
    return _joined(conditions)


def _joined(conditions: Sequence[tuple[str, tuple[object, ...]]]) -> tuple[str, list[object]]:
    """Return the WHERE clause of some conditions, and their values."""
    clause = " AND ".join(sql for sql, _values in conditions)
    return f"WHERE {clause}" if clause else "", [v for _sql, values in conditions for v in values]


def _among(wanted: Sequence[int]) -> str:
    """Return the condition of being one of some rows."""
    return f"row IN ({','.join(map(str, wanted))})"


def _games_by_move(db: sqlite3.Connection, position: Position) -> dict[int, "array[int]"]:
    """Return the rows of the games that reach a position, deleted ones included."""
    blocks = ",".join(map(str, range((_last_row(db) >> BLOCK_BITS) + 1)))
    moves: dict[int, array[int]] = defaultdict(lambda: array("I"))
    sql = f"SELECT move, games FROM steps WHERE block IN ({blocks}) AND position = ?"
    for move, games in db.execute(sql, (position.key(),)):
        moves[move].frombytes(games)
    return moves


def _last_row(db: sqlite3.Connection) -> int:
    """Return the highest row that was ever used."""
    return int(db.execute("SELECT max(seq) FROM sqlite_sequence").fetchone()[0] or 0)
