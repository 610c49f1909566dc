"""A game in progress: whose turn it is, what each side may do, and saving it after every change."""

import datetime
from pathlib import Path
from typing import Self

from game.engine.levels import LEVELS, SECONDS_PER_MOVE
from game.i18n import _
from game.records import Node, Record
from game.records.commands import HINT, add_command
from game.records.tree import LEVEL_TAGS
from game.rules import (
    GAMES,
    Ending,
    IllegalMoveError,
    Move,
    Outcome,
    Position,
    Refusal,
    Side,
    judge,
)
from game.session.clock import CONTROL_TAG, Clock, TimeControl
from game.session.setup import Levels, Names, Setup
from game.storage.progress import DRAW, LOSS, WIN, Progress
from game.storage.saved_games import SavedGames
from game.words import os_error

BORROWED_TAG = "FromPly"
"""How many plies a game took over from another."""


def _players(levels: Levels, names: Names) -> Names:
    """Name the sides. The stand-ins are stored in English, and translated when shown."""
    names = names[0].strip(), names[1].strip()
    if not any(levels):
        return names[0] or "Player 1", names[1] or "Player 2"
    first, second = ("Computer" if level else names[0] or "Player" for level in levels)
    return first, second


def levels_of(record: Record) -> Levels:
    """Return the levels that a record's tags give."""
    named = {str(level): level for level in LEVELS}
    first, second = (named.get(record.tags.get(tag, "").strip()) for tag in LEVEL_TAGS)
    return first, second


class LiveGame:
    """A record that is being played, and its file."""

    def __init__(self, record: Record, store: SavedGames, path: Path | None = None) -> None:
        self.record = record
        self.levels = levels_of(record)
        self.node = record.end
        self.outcome = record.outcome() or judge(self.node.history())
        self.clock = Clock.of(record)
        self.notice: str | None = None
        """Why the game or its result was not saved, for the interface to show and clear."""
        self.saved = True
        self._hints: set[tuple[Node, Move]] = set()
        self._store = store
        self._path = path or store.new_path()
        self._warned = False

    @classmethod
    def start(
        cls,
        node: Node,
        levels: Levels,
        store: SavedGames,
        names: Names = ("", ""),
        clock: TimeControl | None = None,
    ) -> Self:
        """Begin a game, in a file of its own, after the moves that lead to a node."""
        first, *played = node.path()
        root = end = Node(first.position)
        for step in played:
            end = end.add(step.move)
        tags = {"Date": datetime.date.today().strftime("%Y.%m.%d")}
        tags |= {tag: str(level) for tag, level in zip(LEVEL_TAGS, levels, strict=True) if level}
        if clock:
            tags[CONTROL_TAG] = str(clock)
        if played:
            tags[BORROWED_TAG] = str(len(played))
        game = cls(Record(root, _players(levels, names), tags=tags), store)
        if played:
            game._changed()
        return game

    @classmethod
    def from_setup(cls, setup: Setup, store: SavedGames, names: Names) -> Self:
        """Begin the game that the menu or the command line describes."""
        return cls.start(Node(setup.start), setup.levels(), store, names, setup.clock)

    @classmethod
    def resume(cls, path: Path, store: SavedGames) -> Self:
        """Continue a saved game, or raise `RecordError`."""
        claimed, record = store.claim(path)
        return cls(record, store, claimed)

    def rematch(self, level: int | None = None) -> Self:
        """Begin the same game again with the sides swapped, perhaps against another level."""
        first, second = (old and (level or old) for old in reversed(self.levels))
        clock = self.clock.control if self.clock else None
        game = self.start(self.record.root, (first, second), self._store, clock=clock)
        game.record.players = self.record.players[1], self.record.players[0]
        return game

    @property
    def position(self) -> Position:
        """The position on the board."""
        return self.node.position

    @property
    def level_to_move(self) -> int | None:
        """The computer's level, when the game waits for its move."""
        return None if self.outcome else self.levels[self.position.side]

    @property
    def thinking_time(self) -> float:
        """The most that the computer may take over its move."""
        return self.clock.thinking_time(self.position.side) if self.clock else SECONDS_PER_MOVE

    @property
    def person(self) -> Side:
        """Who is at the controls: the side to move, unless the computer plays it."""
        side = self.position.side
        return side.other if self.levels[side] else side

    @property
    def rated_level(self) -> int | None:
        """The level that the result counts against: one person plays it from a usual start."""
        record, levels = self.record, list(filter(None, self.levels))
        usual = GAMES[record.game].variant_of(record.root.position)
        return levels[0] if len(levels) == 1 and usual and BORROWED_TAG not in record.tags else None

    @property
    def can_undo(self) -> bool:
        """Whether a person has a move to take back."""
        return self._before_last_own_move() is not None

    def play(self, move: Move) -> None:
        """Make a move, or raise `IllegalMoveError`."""
        if self.outcome:
            raise IllegalMoveError(Refusal.GAME_OVER)
        hinted, self.node = (self.node, move) in self._hints, self.node.add(move)
        if hinted:
            add_command(self.node, HINT)
        if self.clock:
            self.clock.punch(self.node)
        self.outcome = judge(self.node.history())
        self._changed()

    def spend(self, seconds: float) -> None:
        """Take time from the side to move, which loses if it runs out."""
        side = self.position.side
        if self.clock and not self.outcome and self.clock.spend(side, seconds):
            self._end(Outcome(side.other, Ending.TIME))

    def suspend(self) -> None:
        """Save before leaving: the clocks have run since the last move."""
        if self.node.ply and not self.outcome and (self.clock or not self.saved):
            self._changed()

    def note_hint(self, move: Move) -> None:
        """Remember that the hint gave a move here, so that the record says so if it is played."""
        self._hints.add((self.node, move))

    def undo(self) -> None:
        """Take back a person's last move, and any reply to it."""
        if node := self._before_last_own_move():
            node.children.clear()
            self.node = node
            if self.clock:
                self.clock.rewind(node)
            self._changed()

    def resign(self) -> None:
        """Give the game up, for the person at the controls."""
        self._end(Outcome(self.person.other, Ending.RESIGNATION))

    def agree_draw(self) -> None:
        """End the game as a draw."""
        self._end(Outcome(None, Ending.AGREEMENT))

    def _end(self, outcome: Outcome) -> None:
        """End the game for a reason that is not on the board."""
        if not self.outcome:
            self.outcome = outcome
            self._changed()

    def _before_last_own_move(self) -> Node | None:
        """Return the latest earlier node where a person was to move."""
        earlier = () if self.outcome else reversed(self.node.path()[:-1])
        return next((node for node in earlier if not self.levels[node.position.side]), None)

    def _count(self, outcome: Outcome) -> None:
        """Add the result to the person's record."""
        if level := self.rated_level:
            result = {None: DRAW, self.person: WIN}.get(outcome.winner, LOSS)
            progress = Progress(self._store.folder)
            progress.add_result(self.record.game, level, result)
            self.notice = self.notice or progress.notice

    def _changed(self) -> None:
        """Save. A failure is noticed once, and each later change tries again."""
        if self.outcome:
            self.record.finish(self.outcome)
            self._count(self.outcome)
        if self.clock:
            self.clock.note(finished=bool(self.outcome))
        try:
            self._store.save(self._path, self.record)
            self.saved = True
        except OSError as error:
            self.saved = False
            if not self._warned:
                self._warned = True
                self.notice = _("This game cannot be saved: {why}").format(why=os_error(error))
