"""Clocks with an increment, and how a record keeps them."""

import math
import re
from typing import NamedTuple, Self

from game.engine.levels import SECONDS_PER_MOVE
from game.engine.ugi.parsing import allowance
from game.records import Node, Record
from game.records.commands import add_command, command
from game.rules import Side

CONTROL_TAG = "TimeControl"
CLOCKS_TAG = "Clocks"
"""Both sides' seconds when an unfinished game was saved, which may be in the middle of a turn."""
LOW = 10
"""Below so many seconds a clock shows tenths."""


class TimeControl(NamedTuple):
    """The seconds for the game, and those added after each move."""

    seconds: int
    increment: int = 0

    @classmethod
    def read(cls, text: str) -> Self | None:
        """Read PGN's `300+3` or `300`. Its other forms give no clock."""
        found = re.fullmatch(r"([1-9][0-9]{0,5})(?:\+([0-9]{1,4}))?", text.strip())
        return cls(int(found[1]), int(found[2] or 0)) if found else None

    def __str__(self) -> str:
        return f"{self.seconds}+{self.increment}"

    @property
    def label(self) -> str:
        """What players call it: minutes, then seconds."""
        return f"{self.seconds / 60:g}+{self.increment}"


USUAL_CONTROLS = (
    TimeControl(60, 2),
    TimeControl(180, 2),
    TimeControl(600, 5),
    TimeControl(1200, 10),
)


def shown(seconds: float) -> str:
    """Spell a clock. It shows zero only when the time is up."""
    if (tenths := math.ceil(10 * seconds)) < 10 * LOW:
        return f"0:{tenths / 10:04.1f}"
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def times_at(record: Record, node: Node) -> list[float] | None:
    """Return what each side had left at a node, if the game has clocks."""
    if not (control := TimeControl.read(record.tags.get(CONTROL_TAG, ""))):
        return None
    left = [float(control.seconds)] * 2
    for step in node.path()[1:]:
        if time := re.fullmatch(r"(\d{1,4}):(\d\d):(\d\d(?:\.\d+)?)", command(step, "clk") or ""):
            left[step.position.side.other] = (
                3600 * int(time[1]) + 60 * int(time[2]) + float(time[3])
            )
    return left


class Clock:
    """Both sides' time. It has no thread: whoever shows the game says when time is spent."""

    def __init__(self, record: Record, control: TimeControl) -> None:
        self.control = control
        self.left: list[float] = []
        self._record = record
        self.rewind(record.end)
        kept = re.fullmatch(r"(\d{1,9}\.\d) (\d{1,9}\.\d)", record.tags.get(CLOCKS_TAG, ""))
        if kept:
            self.left = [float(kept[1]), float(kept[2])]

    @classmethod
    def of(cls, record: Record) -> Self | None:
        """Return a record's clock as it was saved, if it has one."""
        control = TimeControl.read(record.tags.get(CONTROL_TAG, ""))
        return cls(record, control) if control else None

    def spend(self, side: Side, seconds: float) -> bool:
        """Take time from a side, and say whether it has run out."""
        self.left[side] = max(0, self.left[side] - seconds)
        return not self.left[side]

    def punch(self, node: Node) -> None:
        """Give the increment for a move, and write its mover's time on it."""
        mover = node.position.side.other
        self.left[mover] += self.control.increment
        minutes, seconds = divmod(math.ceil(self.left[mover]), 60)
        add_command(node, "clk", f"{minutes // 60}:{minutes % 60:02}:{seconds:02}")

    def rewind(self, node: Node) -> None:
        """Set both clocks back to a node."""
        self.left = times_at(self._record, node) or self.left

    def thinking_time(self, side: Side) -> float:
        """Return how long the computer may take over its move."""
        return min(SECONDS_PER_MOVE, allowance(self.left[side], self.control.increment))

    def note(self, *, finished: bool) -> None:
        """Put the times in the record, for as long as the game can be continued."""
        self._record.tags[CLOCKS_TAG] = " ".join(f"{seconds:.1f}" for seconds in self.left)
        if finished:
            del self._record.tags[CLOCKS_TAG]
