"""Reads records: tries each reading that the tags allow, and never guesses between two."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from game import words
from game.i18n import _
from game.records import dialects
from game.records.decoding import decode, sections, with_plain_line_ends
from game.records.errors import MAX_BYTES, MAX_PLIES, RecordError, excerpt, too_big, too_long
from game.records.scanner import RawGame, Scanner
from game.records.tags import Hints, Reading, Tags
from game.records.tokens import Kind, Token
from game.records.tree import Node, Record
from game.rules import Cell, IllegalMoveError, Refusal
from game.rules.cell import cells_in

Entry = Record | RecordError
"""A game of a file, or what is wrong with it."""

NO_HINTS = Hints()

_WRONG_GAME = (Refusal.MALFORMED, Refusal.PLACE_FIRST, Refusal.OFF_BOARD)
_cells = lru_cache(maxsize=16384)(cells_in)


def read_file(path: Path, hints: Hints = NO_HINTS) -> Iterator[Entry]:
    """Yield each game of a file, or its fault. There is always at least one entry."""
    try:
        yield from read_text(load_text(path), hints, str(path))
    except RecordError as error:
        yield error


def load_text(path: Path) -> str:
    """Return a file's text, or raise `RecordError`."""
    try:
        with path.open("rb") as file:
            data = b"" if (big := path.stat().st_size > MAX_BYTES) else file.read(MAX_BYTES + 1)
        if big or len(data) > MAX_BYTES:
            raise RecordError(too_big())
        return "".join(map(decode, sections(data)))
    except OSError as error:
        raise RecordError(words.os_error(error), source=str(path)) from error
    except RecordError as error:
        error.source = str(path)
        raise


def read_text(text: str, hints: Hints = NO_HINTS, source: str = "") -> Iterator[Entry]:
    """Yield each game of a text, or its fault. A bare position is a game without moves."""
    return (read_game(raw, hints, source) for raw in split_games(text))


def split_games(text: str) -> Iterator[RawGame]:
    """Cut a text into games without replaying them. There is always at least one."""
    text = with_plain_line_ends(text)
    if re.fullmatch(r"\s*+[^\s/]++(/[^\s/]++){2,}+ +[\w ]{1,30}\s*+", text):
        yield RawGame(text, 0, 1, tags={"FEN": text.strip()})
        return
    found = False
    for raw in Scanner(text) if len(text) <= MAX_BYTES else ():
        found = True
        yield raw
    if not found:
        reason = too_big() if len(text) > MAX_BYTES else _("no game found")
        yield RawGame(text, 0, 1, error=RecordError(reason))


def read_game(raw: RawGame, hints: Hints = NO_HINTS, source: str = "") -> Entry:
    """Replay one game against the rules."""
    try:
        if raw.error:
            raise raw.error
        tags = Tags(raw)
        return dialects.record_of(tags, _only_reading(raw, dialects.readings(tags, hints)))
    except RecordError as error:
        return RecordError(error.reason, error.line, source)


class _MisreadError(Exception):
    """Where one reading stops being legal."""

    def __init__(self, node: Node, words: Sequence[Token], refusal: Refusal) -> None:
        self.node, self.words, self.refusal = node, words, refusal

    def progress(self) -> tuple[int, bool]:
        """Rank this among the failures: the likeliest reading is the one that got furthest."""
        return self.words[0].offset, self.refusal not in _WRONG_GAME

    def described(self, raw: RawGame) -> RecordError:
        """Return the error to show."""
        number = Record(self.node.path()[0]).move_number(Node(self.node.position, self.node))
        dots = "..." if self.node.position.side else ""
        written = excerpt(" ".join(word.text for word in self.words))
        reason = _("move {number} {move}: {why}").format(
            number=f"{number}{dots}", move=written, why=words.refusal(self.refusal)
        )
        return raw.fault(reason, self.words[0].offset)


def _only_reading(raw: RawGame, tiers: list[list[Reading]]) -> Node:
    """Return the tree that every legal reading agrees on."""
    failures = []
    for tier in tiers:
        legal = []
        for reading in tier:
            try:
                legal.append(_replay(raw, reading))
            except _MisreadError as failure:
                failures.append(failure)
        # From one start, the notations never give the same text two legal meanings.
        starts = {root.position for root in legal}
        if len(starts) > 1:
            raise raw.fault(dialects.ambiguity(starts))
        if legal:
            return legal[0]
    raise max(failures, key=_MisreadError.progress).described(raw)


def _replay(raw: RawGame, reading: Reading) -> Node:
    """Build the tree of moves under one reading."""
    root = node = Node(reading.start)
    branches: list[Node] = []
    preface: tuple[str, ...] | None = None
    """The comments of a variation that has no move yet."""
    tokens, index, plies = raw.tokens, 0, 0
    while index < len(tokens):
        kind, text, offset = tokens[index]
        taken = 1
        if kind is Kind.CELLS:
            cells, taken = _next_move(tokens, index, node)
            try:
                node = node.add(node.position.read_move(cells, reading.notation))
            except IllegalMoveError as error:
                raise _MisreadError(node, tokens[index : index + taken], error.refusal) from None
            node.preface, preface, plies = preface or (), None, plies + 1
            if plies > MAX_PLIES:
                raise raw.fault(too_long(), offset)
        elif kind is Kind.OPEN:
            if preface is not None or not node.parent:
                raise raw.fault(_("a variation must follow the move that it replaces"), offset)
            branches.append(node)
            node, preface = node.parent, ()
        elif kind is Kind.CLOSE:
            node = branches.pop()
            node.comments, preface = node.comments + (preface or ()), None
        elif preface is not None:
            preface += (text,)
        elif kind is Kind.COMMENT:
            node.comments += (text,)
        else:
            node.annotations += (text,)
        index += taken
    return root


def _next_move(tokens: list[Token], index: int, node: Node) -> tuple[tuple[Cell, ...], int]:
    """Return the cells of the move at an index, and how many words it was written in."""
    first = _cells(tokens[index].text)
    following = tokens[index + 1 : index + 3]
    if len(first) > 1 and (not following or len(following[0].text) > 2):
        return first, 1
    runs = [first]
    for token in following:
        if token.kind is not Kind.CELLS:
            break
        runs.append(runs[-1] + _cells(token.text))
    length = node.position.move_length(runs[-1])
    return next(((run, i + 1) for i, run in enumerate(runs) if len(run) == length), (first, 1))
