"""Questions to the index."""

import json
import os
import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, compress

from game.rules import Position
from game.storage.library import blocks
from game.storage.library.indexed_game import NO_MOVE, RESULT_CODES
from game.storage.library.listing import Listing, Stored
from game.storage.library.query import GameQuery, Order
from game.storage.library.record_files import FileId, RecordFiles, Source

_RESULTS = {code: text for text, code in RESULT_CODES.items()}
_FEW = 1000
"""So many games are handled one by one faster than all are scanned."""


def revision(db: sqlite3.Connection) -> int:
    """Return a number that changes whenever the index does."""
    return int(db.execute("SELECT max(revision) FROM state").fetchone()[0] or 0)


def matches(db: sqlite3.Connection, query: GameQuery) -> bytes:
    """Return a byte for each row: 1 if its game matches, or else 0."""
    reaching = _games_by_move(db, query.position).values() if query.position else None
    return b"".join(found for found, _results in _sifted(db, query, reaching))


def rows(
    db: sqlite3.Connection, found: bytes, order: Order, reverse: bool, offset: int, limit: int
) -> list[int]:
    """Return the rows of some of the games that `matches` found."""
    count, descending = found.count(1), order.descends != reverse
    limit = max(0, min(limit, count - offset))
    if from_end := offset > count // 2:
        offset, descending = max(0, count - offset - limit), not descending
    by = ", ".join(f"{name} {'DESC' if descending else 'ASC'}" for name in order.value.split(", "))
    if count <= _FEW:
        where = f"NOT INDEXED WHERE {_among(list(compress(range(len(found)), found)))}"
    else:
        where = "WHERE substr(:found, row + 1, 1) = x'01'"
    sql = f"SELECT row FROM games {where} ORDER BY {by} LIMIT :limit OFFSET :offset"
    page = [row for (row,) in db.execute(sql, {"found": found, "limit": limit, "offset": offset})]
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
    among = moves.values() if sum(map(len, moves.values())) <= _FEW else None
    results = b"".join(results for _found, results in _sifted(db, query, among))
    played = {move: bytes(map(results.__getitem__, games)) for move, games in moves.items()}
    return {
        move: {text: codes.count(code) for text, code in RESULT_CODES.items()}
        for move, codes in played.items()
        if any(codes)
    }


def _sifted(
    db: sqlite3.Connection, query: GameQuery, among: Iterable[Sequence[int]] | None
) -> list[tuple[bytes, bytes]]:
    """Return for each block which of its games, or of some games, match; and their results."""
    size, tests = blocks.BLOCK_SIZE, list(query.tests())
    sifted = [(bytes(size), bytes(size))] * (_last_row(db) // size + 1)
    wanted = bytearray([among is None]) * (len(sifted) * size)
    for row in chain.from_iterable(among or ()):
        wanted[row] = 1
    for block in blocks.blocks(db):
        found = int.from_bytes(wanted[block.number * size : (block.number + 1) * size])
        found &= int.from_bytes(block.marks("present"))
        for test in tests:
            found = found and found & test(block)
        results = 0xFF * found & int.from_bytes(block.marks("result"))
        sifted[block.number] = found.to_bytes(size), results.to_bytes(size)
    return sifted


def _among(wanted: Sequence[int]) -> str:
    """Return the condition of being one of some rows."""
    return f"row IN ({','.join(map(str, wanted))})"


def _games_by_move(db: sqlite3.Connection, position: Position) -> dict[int, "array[int]"]:
    """Return the rows of the games that reach a position, deleted ones included."""
    numbers = ",".join(map(str, range(_last_row(db) // blocks.BLOCK_SIZE + 1)))
    moves: dict[int, array[int]] = defaultdict(lambda: array("I"))
    sql = f"SELECT move, games FROM steps WHERE block IN ({numbers}) AND position = ?"
    for move, games in db.execute(sql, (position.key(),)):
        moves[move].frombytes(games)
    return moves


def _last_row(db: sqlite3.Connection) -> int:
    """Return the highest row that was ever used."""
    return int(db.execute("SELECT max(seq) FROM sqlite_sequence").fetchone()[0] or 0)
