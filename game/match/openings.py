"""The openings of a match. No two are the same, even turned or mirrored."""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from game.i18n import _
from game.records import Hints, Node, RecordError, read_text
from game.records.reader import load_text
from game.rules import GAMES, Move, Position, PositionError, Side, judge, parse_position
from game.session.inherited_moves import record_from

_PLIES = {"blocus": 2, "abalone": 4}
_EXTRA_PLIES = 2
"""How much longer openings may get, once the short ones have run out."""
_TRIES = 300
"""After this many repeats in a row, the openings of one length are taken to have run out."""


def drawn(start: Position, seed: int) -> Iterator[Node]:
    """Yield the last nodes of random openings, the shortest first, while new ones turn up."""
    chance, seen = random.Random(f"match {seed}"), set()
    for extra in range(_EXTRA_PLIES + 1):
        repeats = 0
        while repeats < _TRIES:
            node = Node(start)
            while node.ply < _PLIES[start.game] + extra and not node.position.outcome():
                node = node.add(chance.choice(_candidates(node.position)))
            repeats += 1
            if not node.position.outcome() and (key := node.position.key()) not in seen:
                seen.add(key)
                repeats = 0
                yield node


@lru_cache(maxsize=256)  # Every opening repeats the start and one of few replies.
def _candidates(position: Position) -> Sequence[Move]:
    """Return the moves to draw from. A pawn is placed off the edge, where there is room."""
    moves = sorted(position.legal_moves())
    if position.effects(moves[0]).slides[0].origin:
        return moves
    edge = {*moves[0], *moves[-1]}
    inner = [cell for cell in moves if edge.isdisjoint(cell)]
    return inner if len(inner) > 1 else moves


def listed(path: Path, hints: Hints) -> list[Node]:
    """Return a file's positions, one a line, or the ends of its records. Raises `RecordError`."""
    text = load_text(path)
    openings = _positions(text, path) or _ends(text, path, hints)
    for number, node in enumerate(openings, start=1):
        if judge(node.history()):
            why = _("opening {number} is a finished game").format(number=number)
            raise RecordError(why, source=str(path))
    return openings


def distinct(openings: Iterable[Node]) -> list[Node]:
    """Return the first of the openings that reach each position."""
    firsts: dict[int, Node] = {}
    for node in openings:
        firsts.setdefault(node.position.key(), node)
    return list(firsts.values())


def fits(opening: Node, option: str, value: str) -> bool:
    """Say whether an opening can belong to a game that has some value for one of its options."""
    root = opening.path()[0].position
    rules = GAMES[root.game]
    if known := rules.choices_of(root):
        return known[option] == value
    start = rules.start(**{option: value})
    if option == rules.option:  # Away from a start position, only the board's size still shows.
        return root.fen().count("/") == start.fen().count("/")
    # A lower goal gives both sides a head start.
    return all((root.standing(side) or 0) >= (start.standing(side) or 0) for side in Side)


def _positions(text: str, path: Path) -> list[Node]:
    """Return the positions in a text, one a line, ignoring other lines. Records give none."""
    nodes, faults = [], []
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        if line.startswith("["):
            return []
        if line.count("/") >= 2 and not line.startswith("#"):
            try:
                nodes.append(Node(parse_position(line.strip('",;'))))
            except PositionError as error:
                why = _("bad position: {why}").format(why=error)
                faults.append(RecordError(why, source=f"{path}:{number}"))
    if nodes and faults:
        raise faults[0]
    return nodes


def _ends(text: str, path: Path, hints: Hints) -> list[Node]:
    """Return where each record's main line ends."""
    nodes = []
    for entry in read_text(text, hints, str(path)):
        if isinstance(entry, RecordError):
            raise entry
        nodes.append(record_from(entry.end).end)
    return nodes
