"""The studies that the player has marked as a repertoire, and the positions to learn in them."""

import contextlib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from game import words
from game.career.exercises import Exercise, Feedback
from game.i18n import _
from game.records import Node, Record, read_file
from game.records.commands import mark_of, prose
from game.rules import Move, Side
from game.study.game_insights import merit
from game.study.study import Study

TAG = "Repertoire"
_SIDES = {side.name.lower(): side for side in Side}
_BAD_MARKS = {"?", "??"}
_LONGEST_NAME, _LONGEST_COMMENT = 40, 160


class Choice(NamedTuple):
    """A move that a repertoire gives for its own side."""

    node: Node
    """The position after the move."""
    title: str
    """Its study's."""


def side_of(record: Record) -> Side | None:
    """Return the side for which a study is a repertoire, if it is one."""
    return _SIDES.get(record.tags.get(TAG, "").strip().lower())


def mark(study: Study, at: Node, side: Side | None) -> None:
    """Make a study a repertoire for a side, or for neither. It is an edit like any other."""
    study.tag(at, TAG, "" if side is None else side.name.lower())


def choices(folder: Path, game: str) -> dict[int, list[Choice]]:
    """Return the moves of a game's repertoires by the key of their position, in reading order."""
    found: dict[int, list[Choice]] = {}
    for path in sorted((folder / "studies").glob("*.pgn")):
        with contextlib.suppress(OSError):  # Another running copy has just deleted it.
            stat = path.stat()
            for key, choice in _read(path, (stat.st_mtime_ns, stat.st_size)):
                if choice.node.position.game == game:
                    found.setdefault(key, []).append(choice)
    return found


@lru_cache(maxsize=4096)
def _read(path: Path, _stamp: object) -> list[tuple[int, Choice]]:
    """Return a study's choices. The stamp is there so that a changed file is read again."""
    record = next(read_file(path)) if TAG.encode() in path.read_bytes() else None
    return list(_choices_in(record)) if isinstance(record, Record) else []


def _choices_in(record: Record) -> Iterator[tuple[int, Choice]]:
    """Yield a side's moves, except those marked as bad and whatever follows them."""
    side, title, rejected = side_of(record), record.tags.get("Title", ""), set[Node]()
    for node in record.root.walk():
        if parent := node.parent:
            own = parent.position.side == side
            if parent in rejected or (own and _BAD_MARKS.intersection(mark_of(node).split())):
                rejected.add(node)
            elif own:
                yield parent.position.key(), Choice(node, title)


class RepertoireExercise(Exercise):
    """A position of a repertoire. Any move that a study gives there is right."""

    def __init__(self, given: list[Choice]) -> None:
        self._first = given[0]
        assert self._first.node.parent
        super().__init__(self._first.node.parent)
        self._answers = {choice.node.position.key(): choice.node for choice in reversed(given)}

    def title(self) -> str:
        return _shortened(self._first.title, _LONGEST_NAME) or _("Your repertoire")

    def instruction(self, node: Node) -> str:
        if not node.move:
            return _("Play the first move of your repertoire.")
        opponent = words.side_name(node.position.game, node.position.side.other)
        text = _("{side} has played {move}. Answer with the move of your repertoire.")
        return text.format(side=opponent, move=node.move)

    def solution(self, node: Node) -> Move:
        return self._first.node.move

    def judge(self, attempt: Node) -> Feedback:
        if answer := self._answers.get(attempt.position.key()):
            why = _shortened(prose(answer), _LONGEST_COMMENT)
            why = why or merit(self.start.position, attempt.move)
            return Feedback(True, " ".join((_("That is in your repertoire."), why)).strip())
        text = _("{move} is not in your repertoire, which plays {right} here.")
        return Feedback(False, text.format(move=attempt.move, right=self.solution(self.start)))


def _shortened(text: str, length: int) -> str:
    """Return a player's own text, made printable and cut to a length."""
    return words.printable(text if len(text) <= length else f"{text[: length - 1]}…")
