"""A game that is being studied: every edit can be undone, and is saved as it is made."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from game.i18n import _
from game.records import Node, Record
from game.records.commands import Drawing, set_drawings, toggle_drawing
from game.records.errors import MAX_NESTING, MAX_PLIES, too_long
from game.records.tree import UNFINISHED, UNKNOWN_PLAYER
from game.rules import Move
from game.session.clock import CLOCKS_TAG
from game.storage.study_file import NAME_TAG, ORIGIN_TAG, StudyFile
from game.words import os_error


class TooLargeError(ValueError):
    """An edit that is refused, because the file could not be read again."""


class _Snapshot(NamedTuple):
    """What an edit changed, as it was before. Restoring it undoes the edit, or redoes it."""

    nodes: Sequence[Node]
    restore: Sequence[Callable[[], None]]
    header: tuple[tuple[str, str], str, dict[str, str]]
    cursors: tuple[Node, Node]
    """The node to show once it is restored, and the one to show once that is reversed."""


class Study:
    """Works on its own copy of a record, which reaches the disk at the first edit."""

    def __init__(self, record: Record, folder: Path, *, resume: bool = True) -> None:
        self.file = StudyFile(folder)
        stored = self.file.find(record) if resume else None
        self.record = stored or record.copy()
        self.original = record if stored and stored.tags != record.tags else None
        """The record that was asked for, when an earlier study of it is shown in its place."""
        for tag in (NAME_TAG, ORIGIN_TAG):
            self.record.tags.pop(tag, None)
        if stored:
            _bring_up_to_date(stored, record, moves_too=self.file.game_went_on)
        self.revision = 0
        """Goes up whenever the record changes."""
        self.problem: str | None = None
        """Why the last edit is not on disk."""
        self._resumed = bool(stored)
        self._past: list[_Snapshot] = []
        self._future: list[_Snapshot] = []
        self._group: object = None
        self._changed_at: dict[Node, int] = {}
        played = self.record.declared != UNFINISHED or set(self.record.players) != {UNKNOWN_PLAYER}
        self._last_played = self.record.end if played and self.record.root.next else None

    @property
    def can_undo(self) -> bool:
        """Whether there is an edit to take back."""
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        """Whether one has been taken back."""
        return bool(self._future)

    def changed_at(self, node: Node) -> int:
        """Return the revision that last changed a node, or anything that follows it."""
        return self._changed_at.get(node, 0)

    def counterpart(self, node: Node | None) -> Node:
        """Return the node that another tree's moves lead to, as far as this one has them."""
        here = self.record.root
        for step in node.path()[1:] if node else ():
            if not (found := here.find(step.move)):
                break
            here = found
        return here

    def play(self, node: Node, line: Sequence[Move]) -> list[Node]:
        """Return the nodes of some legal moves, adding those that are new.

        Moves after the end of a played game form a variation, which repeats the game's last move.
        """
        start, nodes = node, list[Node]()
        node = self._repeat(node) or node
        while len(nodes) < len(line) and (found := node.find(line[len(nodes)])):
            nodes.append(node := found)
        if len(nodes) < len(line):
            with self._editing(start, [node, node.parent or node]):
                if node is self._last_played and node.parent and not node.next:
                    node = node.parent.add(node.move)
                for move in line[len(nodes) :]:
                    nodes.append(node := node.add(move))
            self._set_redo_node(nodes[0])
        return nodes

    def promote(self, node: Node, *, to_main_line: bool = False) -> None:
        """Put a node's variation before the line that it leaves, or before all of them."""
        forks = [step for step in node.path() if step.parent and step.parent.next is not step]
        forks = forks if to_main_line else forks[-1:]
        parents = [fork.parent for fork in forks if fork.parent]
        if forks:
            with self._editing(node, [n for p in parents for n in (p, p.next, *p.variations) if n]):
                for fork, parent in zip(forks, parents, strict=True):
                    fork.promote()
                    if (leaf := self._last_played) and self._repeated(fork, parent) is leaf:
                        parent.merge_repeats()

    def delete(self, node: Node) -> Node:
        """Remove a move and what follows it, and return the node before."""
        parent = node.parent
        assert parent
        with self._editing(node, [parent, parent.parent or parent]):
            node.delete()
            bare = not (parent.next or parent.comments or parent.annotations)
            if bare and parent.parent and (same_move := self._repeated(parent, parent.parent)):
                parent.delete()
                parent = same_move
        self._set_redo_node(parent)
        return parent

    def mark(self, node: Node, mark: str) -> None:
        """Give a move a mark such as `!?`, or none."""
        with self._editing(node, [node]):
            node.mark(mark)

    def comment(self, node: Node, text: str) -> None:
        """Replace a comment. What is typed in a row is undone as one."""
        with self._editing(node, [node], group=node):
            node.comment(text)

    def draw(self, node: Node, drawing: Drawing | None) -> None:
        """Draw an arrow or a circle, or erase it if it is there. None erases all."""
        with self._editing(node, [node]):
            if drawing:
                toggle_drawing(node, drawing)
            else:
                set_drawings(node, ())

    def rename(self, at: Node, side: int, name: str) -> None:
        """Name a player."""
        with self._editing(at, [], group=side):
            first, second = self.record.players
            name = name.strip() or UNKNOWN_PLAYER
            self.record.players = (first, name) if side else (name, second)

    def tag(self, at: Node, name: str, value: str) -> None:
        """Set a tag, or remove it."""
        with self._editing(at, [], group=name):
            self.record.tags[name] = value.strip()
            if not value.strip():
                del self.record.tags[name]

    def declare(self, at: Node, result: str) -> None:
        """State the result."""
        with self._editing(at, []):
            self.record.declared = result

    def undo(self) -> Node:
        """Take the last edit back, and return the node to look at."""
        return self._reverse_last(self._past, self._future)

    def redo(self) -> Node:
        """Make the last undone edit again, and return the node to look at."""
        return self._reverse_last(self._future, self._past)

    def save(self) -> None:
        """Bring the file up to date. A new study whose every edit is undone needs none."""
        try:
            if self._past or self._resumed:
                self.file.save(self.record)
            elif self.file.exists:
                self.file.remove()
            self.problem = None
        except OSError as error:
            self.problem = os_error(error)

    @staticmethod
    def _repeated(node: Node, parent: Node) -> Node | None:
        """Return a sibling of a node that has the same move."""
        others = (parent.next, *parent.variations)
        return next((n for n in others if n and n is not node and n.move == node.move), None)

    def _repeat(self, node: Node) -> Node | None:
        """Return the variation that goes on after the end of a line, by repeating its last move."""
        return self._repeated(node, node.parent) if node.parent and not node.next else None

    @contextmanager
    def _editing(self, at: Node, nodes: Sequence[Node], group: object = None) -> Iterator[None]:
        """Edit some nodes or the header. Consecutive edits of one group are undone together."""
        before = self._snapshot(nodes, (at, at))
        yield
        if group is None and (excess := _exceeded_limit(self.record.root)):
            self._restore(before)
            raise TooLargeError(excess)
        if group is None or group != self._group:
            self._past.append(before)
        self._future, self._group = [], group
        self._changed(nodes)

    def _set_redo_node(self, node: Node) -> None:
        """Set the node to show when the last edit is redone."""
        last = self._past[-1]
        self._past[-1] = last._replace(cursors=(last.cursors[0], node))

    def _snapshot(self, nodes: Sequence[Node], cursors: tuple[Node, Node]) -> _Snapshot:
        header = self.record.players, self.record.declared, dict(self.record.tags)
        return _Snapshot(nodes, [node.snapshot() for node in nodes], header, cursors)

    def _restore(self, edit: _Snapshot) -> None:
        self.record.players, self.record.declared, self.record.tags = edit.header
        for restore in edit.restore:
            restore()

    def _reverse_last(self, source: list[_Snapshot], target: list[_Snapshot]) -> Node:
        """Restore the last snapshot of one list, and push its reverse onto the other."""
        edit, self._group = source.pop(), None
        target.append(self._snapshot(edit.nodes, edit.cursors[::-1]))
        self._restore(edit)
        self._changed(edit.nodes)
        return edit.cursors[0]

    def _changed(self, nodes: Sequence[Node]) -> None:
        self.revision += 1
        for node in nodes:
            self._changed_at |= dict.fromkeys(node.path(), self.revision)
        self.save()


def _bring_up_to_date(study: Record, game: Record, *, moves_too: bool) -> None:
    """Give a study the title that its game has gained, and the moves played since."""
    if "Title" in game.tags:
        study.tags.setdefault("Title", game.tags["Title"])
    if not moves_too:
        return
    node = study.root
    for played in game.end.path()[1:]:
        if not (found := node.find(played.move)):
            found = node.add(played.move)
            found.comments = played.comments
        found.promote()
        if node.parent:
            node.parent.merge_repeats()  # What was tried after the last move is now a variation.
        node = found
    node.end_here(keep=True)
    study.declared = game.declared
    study.tags.pop(CLOCKS_TAG, None)
    study.tags |= {name: text for name, text in game.tags.items() if name not in study.tags}


def _exceeded_limit(root: Node) -> str | None:
    """Say which of the reader's limits a tree is past, if any."""
    depths = {root: 0}
    for node in root.walk():
        if node.parent:
            depths[node] = depths[node.parent] + (node.parent.next is not node)
    if len(depths) - 1 > MAX_PLIES:
        return too_long()
    deep = _("variations may be nested {count} deep at most").format(count=MAX_NESTING)
    return deep if max(depths.values()) > MAX_NESTING else None
