"""The tools that a study adds to those of its review."""

from collections.abc import Iterator

from game import words
from game.app.interface import Tool
from game.app.review.commands import StartReview
from game.app.review.controller import ReviewController
from game.app.story.state import ShowStory
from game.app.study.commands import Draw, Edit, EditName, MarkRepertoire
from game.coach import repertoire
from game.i18n import _
from game.records import Record
from game.records.commands import drawings
from game.rules import Side
from game.study.study import Study


def edit_tools(study: Study, reviewer: ReviewController) -> list[Tool]:
    """Return the tools that edit, then those that show the key moments and review again."""
    node, record = reviewer.cursor.node, study.record
    in_variation = node is not reviewer.cursor.main_line_node
    edits: list[tuple[EditName, str, object]] = [
        ("undo", _("Undo"), study.can_undo),
        ("redo", _("Redo"), study.can_redo),
        ("promote", _("Promote"), in_variation),
        ("make-main-line", _("Make main line"), in_variation),
        ("delete", _("Delete from here"), node.parent),
    ]
    has_moments = record.root.next and record.outcome() and not reviewer.gate.closed
    again = StartReview(afresh=True) if reviewer.review.done else None
    return [
        *(Tool(name, label, Edit(name) if usable else None) for name, label, usable in edits),
        Tool("erase", _("Erase the drawings"), Draw(None) if drawings(node) else None),
        Tool("story", _("Key moments"), ShowStory() if has_moments else None),
        Tool("review-again", _("Review again"), again),
    ]


def repertoire_tools(record: Record) -> Iterator[Tool]:
    """Yield the tools that make a study a repertoire for a side, or no longer one."""
    marked = repertoire.side_of(record)
    for side in Side:
        label = _("Practise as {side}").format(side=words.side_name(record.game, side))
        mark = MarkRepertoire(side) if side != marked else None
        yield Tool(f"repertoire-{side.name.lower()}", label, mark)
    unmark = None if marked is None else MarkRepertoire(None)
    yield Tool("repertoire-none", _("Stop practising"), unmark)
