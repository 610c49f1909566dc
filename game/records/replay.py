"""Replays a game's tokens from one start in one notation, and warns of missed moves."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from game import words
from game.i18n import _, ngettext
from game.records.errors import MAX_PLIES, RecordError, excerpt, too_long
from game.records.raw import RawGame
from game.records.tags import Reading
from game.records.tokens import ANY_CELL, Kind, Token, comment_text
from game.records.tree import Node, Record
from game.rules import GAMES, Cell, IllegalMoveError, Move, Refusal
from game.rules.cell import cells_in

MAX_WARNINGS = 5

_WRONG_GAME = (Refusal.MALFORMED, Refusal.PLACE_FIRST, Refusal.OFF_BOARD)
_GLUED_CELL = re.compile("[a-i][1-9]", re.IGNORECASE)
_TRIED = 100
"""How many comments, and how many cells of each, are tried as moves."""
_cells = lru_cache(maxsize=16384)(cells_in)


class MisreadError(Exception):
    """The first illegal move under one reading."""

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


class _Numbered(NamedTuple):
    """A move of the main line that is written with a number."""

    number: int
    ply: int
    offset: int


class Replay:
    """A game's tree of moves. Making one raises `MisreadError` or `RecordError`."""

    def __init__(self, raw: RawGame, reading: Reading) -> None:
        self.root = Node(reading.start)
        self._raw = raw
        self.notation = reading.notation
        self._numbered: list[_Numbered] = []
        self._prose: list[tuple[Token, Node]] = []
        self._build()

    def misnumbered(self) -> list[RecordError]:
        """Return the places where the written numbers do not count the moves that were read."""
        start, numbered = self.root.position, self._numbered
        # People number pairs of plies (from either side's move), or else each ply.
        misnumberings = list(pairwise(numbered))
        for way in (start.side, 0, None):
            if misnumberings:
                misnumberings = min(
                    [p for p in pairwise(numbered) if not _fits(*p, way)], misnumberings, key=len
                )
        found = [
            self._raw.fault(_misnumbering(*pair), pair[1].offset)
            for pair in misnumberings[:MAX_WARNINGS]
        ]
        if numbered and numbered[0].number > numbered[0].ply + 1:
            number, _ply, offset = numbered[0]
            if GAMES[start.game].choices_of(start):
                reason = _("the moves start at number {number}").format(number=number)
                found.insert(0, self._raw.fault(reason, offset))
        return found

    def hidden_moves(self) -> Iterator[RecordError]:
        """Warn of comments that hold a legal next move, after the last numbered move."""
        counted = self._numbered[-1].offset if self._numbered else -1
        late = ((token, node) for token, node in self._prose if token.offset > counted)
        named = [(token, node, cells) for token, node in late if (cells := self._cells_in(token))]
        for token, node, cells in named[-_TRIED:]:
            runs = (cells[at : at + length] for at in range(len(cells)) for length in (1, 2, 3))
            if move := next(filter(None, (self._new_move(node, run) for run in runs)), None):
                reason = _("{move} could be the next move, but it is read as part of a comment")
                yield self._raw.fault(reason.format(move=move), token.offset)

    def _cells_in(self, comment: Token) -> tuple[Cell, ...]:
        """Return a comment's cells, even those glued to a word, unless it is a title: `Round1`."""
        pattern = ANY_CELL if comment.offset < self._raw.first_offset else _GLUED_CELL
        names = islice(pattern.finditer(comment.text), _TRIED)
        return cells_in(" ".join(name[0] for name in names))

    def _new_move(self, node: Node, cells: Sequence[Cell]) -> Move | None:
        """Return the move that cells spell after a node, if it is legal and not in the tree."""
        try:
            node.position.play(move := node.position.read_move(cells, self.notation))
        except IllegalMoveError:
            return None
        return None if node.find(move) else move

    def _build(self) -> None:
        """Grow the tree."""
        raw, node, notation = self._raw, self.root, self.notation
        branches: list[Node] = []
        forks: list[Node] = []
        preface: tuple[str, ...] | None = None
        """The comments of a variation that has no move yet."""
        comments: dict[Node, list[str]] = defaultdict(list)
        tokens, index, plies = raw.tokens, 0, 0
        while index < len(tokens):
            kind, text, offset, number = token = tokens[index]
            taken = 1
            if kind is Kind.CELLS:
                cells = _cells(text)
                if len(cells) == 1 or (index + 1 < len(tokens) and len(tokens[index + 1].text) < 3):
                    cells, taken = _spaced_move(tokens[index : index + 3], node)
                if number is not None and not branches:
                    self._numbered.append(_Numbered(number, node.ply, offset))
                try:
                    node = node.add(node.position.read_move(cells, notation))
                except IllegalMoveError as error:
                    raise MisreadError(node, tokens[index : index + taken], error.refusal) from None
                node.preface, preface, plies = preface or (), None, plies + 1
                if plies > MAX_PLIES:
                    raise raw.fault(too_long(), offset)
            elif kind is Kind.OPEN:
                if preface is not None or not node.parent:
                    raise raw.fault(_("a variation must follow the move that it replaces"), offset)
                branches.append(node)
                forks.append(node.parent)
                node, preface = node.parent, ()
            elif kind is Kind.CLOSE:
                node = branches.pop()
                comments[node] += preface or ()
                preface = None
            elif kind is Kind.BOARD:
                if node.parent:  # Above the moves, it is the start.
                    comments[node].append(comment_text(text))
            elif preface is not None:
                preface += (text,)
            elif kind is Kind.ANNOTATION:
                node.annotations += (text,)
            else:
                comments[node].append(text)
                if kind is Kind.PROSE and not branches:
                    self._prose.append((token, node))
            index += taken
        for commented, texts in comments.items():
            commented.comments = tuple(texts)
        for fork in sorted(dict.fromkeys(forks), key=lambda fork: -fork.ply):
            fork.merge_repeats()


def _fits(before: _Numbered, after: _Numbered, first_side: int | None) -> bool:
    """Say whether two move numbers fit. With no `first_side`, each ply has a number."""
    if first_side is None:
        return after.number - before.number == after.ply - before.ply == 1
    moves = (after.ply + first_side) // 2 - (before.ply + first_side) // 2
    return after.number - before.number == moves


def _misnumbering(before: _Numbered, after: _Numbered) -> str:
    """Say how two numbers do not fit."""
    if after.number == before.number + 1:
        return ngettext(
            "move {number} has {count} ply",
            "move {number} has {count} plies",
            after.ply - before.ply,
            number=before.number,
        )
    return _("move {after} follows move {before}").format(after=after.number, before=before.number)


def _spaced_move(tokens: list[Token], node: Node) -> tuple[tuple[Cell, ...], int]:
    """Return the cells of a move that may be written in several words, and how many it takes."""
    runs = [_cells(tokens[0].text)]
    for token in tokens[1:]:
        if token.kind is not Kind.CELLS:
            break
        runs.append(runs[-1] + _cells(token.text))
    length = node.position.move_length(runs[-1])
    return next(((run, i + 1) for i, run in enumerate(runs) if len(run) == length), (runs[0], 1))
