"""Clocks with an increment, and how a record keeps them."""

import math
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from game.records import Node, Record
from game.records.commands import add_command, command
from game.records.tree import UNFINISHED
from game.rules import Side
from game.session.inherited_moves import inherited_plies

Now = Callable[[], float]
"""Gives the time in seconds, from any origin."""

CONTROL_TAG = "TimeControl"
CLOCKS_TAG = "Clocks"
"""Both sides' seconds when an unfinished game was saved, which may be in the middle of a turn."""
LOW = 10
"""Below so many seconds a clock shows tenths."""


class TimeControl(NamedTuple):
    """The seconds for the game, and those added after each move."""

    seconds: float
    increment: float = 0

    @classmethod
    def read(cls, text: str) -> Self | None:
        """Read PGN's `300+3` or `300`. Its other forms give no clock."""
        found = re.fullmatch(r"([1-9][0-9]{0,5})(?:\+([0-9]{1,4}))?", text.strip())
        return cls(int(found[1]), int(found[2] or 0)) if found else None

    @classmethod
    def from_label(cls, text: str) -> Self | None:
        """Read minutes and any increment in seconds, as players say them: `5+3`."""
        found = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]+)?)(?: ?\+ ?([0-9]{1,3}))?", text.strip())
        seconds = round(60 * float(found[1])) if found else 0
        return cls(seconds, int(found[2] or 0)) if found and seconds else None

    def __str__(self) -> str:
        return f"{self.seconds:g}+{self.increment:g}"

    @property
    def label(self) -> str:
        """The control as players say it: minutes, then seconds."""
        return f"{self.seconds / 60:g}+{self.increment:g}"


USUAL_CONTROLS = (
    TimeControl(60, 2),
    TimeControl(180, 2),
    TimeControl(600, 5),
    TimeControl(1200, 10),
)


def shown(seconds: float) -> str:
    """Format a time for a clock face. It shows zero only when the time is up."""
    if (tenths := math.ceil(10 * seconds)) < 10 * LOW:
        return f"0:{tenths / 10:04.1f}"
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def spell_time(seconds: float, decimals: int = 0) -> str:
    """Spell a time as PGN's commands do: `0:04:12`."""
    minutes, seconds = divmod(round(seconds, decimals), 60)
    width = 3 + decimals if decimals else 2
    return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:0{width}.{decimals}f}"


def control_of(record: Record) -> TimeControl | None:
    """Return the time control that a record's tags give."""
    return TimeControl.read(record.tags.get(CONTROL_TAG, ""))


def times_at(record: Record, node: Node) -> list[float] | None:
    """Return what each side had left at a node, if the game has clocks."""
    if not (control := control_of(record)):
        return None
    left = [float(control.seconds)] * 2
    for step in node.path()[1:]:
        if time := re.fullmatch(r"(\d{1,4}):(\d\d):(\d\d(?:\.\d+)?)", command(step, "clk") or ""):
            left[step.position.side.other] = (
                3600 * int(time[1]) + 60 * int(time[2]) + float(time[3])
            )
    return left


class Clock:
    """Both sides' time. It has no thread: it reads the time when it is asked."""

    def __init__(self, controls: Sequence[TimeControl], now: Now, free_until: int = 0) -> None:
        self.controls = controls
        self.free_until = free_until
        """The ply at which the clocks start."""
        self.untimed: tuple[Side, ...] = ()
        """The sides whose time never changes."""
        self._now = now
        self._remaining = [float(control.seconds) for control in controls]
        self._spent = 0.0
        """Seconds that the side to move had used this turn when the clock last stopped."""
        self._mover = Side.FIRST
        self._since: float | None = None

    @classmethod
    def of(cls, record: Record, now: Now) -> Self | None:
        """Return a record's clock as it was saved. It starts once each side has moved."""
        if not (control := control_of(record)):
            return None
        clock = cls((control, control), now, inherited_plies(record) + len(Side))
        clock.rewind(record, record.end)
        kept = re.fullmatch(r"(\d{1,9}\.\d) (\d{1,9}\.\d)", record.tags.get(CLOCKS_TAG, ""))
        if kept:
            clock._remaining = [float(kept[1]), float(kept[2])]
        return clock

    @property
    def running(self) -> Side | None:
        """The side whose time is passing."""
        return None if self._since is None else self._mover

    def left(self, side: Side) -> float:
        """Return a side's seconds."""
        if side != self._mover:
            return self._remaining[side]
        running = 0 if self._since is None else self._now() - self._since
        return max(0, self._remaining[side] - self._spent - running)

    def run(self, node: Node) -> None:
        """Start the clock of the side to move at a node."""
        if (
            self._since is None
            and node.ply >= self.free_until
            and node.position.side not in self.untimed
        ):
            self._mover, self._since = node.position.side, self._now()

    def stop(self) -> None:
        """Stop the running clock."""
        if self._since is not None:
            self._spent, self._since = self._spent + self._now() - self._since, None

    def refund(self) -> None:
        """Stop, and give the side to move back what this turn has cost it."""
        self._spent, self._since = 0, None

    def punch(self, node: Node) -> None:
        """End the turn that led to a node: give the increment, and write the mover's time on it."""
        mover = node.position.side.other
        if mover not in self.untimed:
            self._remaining[mover] = self.left(mover) + self.controls[mover].increment
        self.refund()
        add_command(node, "clk", spell_time(math.ceil(self._remaining[mover])))

    def rewind(self, record: Record, node: Node) -> None:
        """Stop, with both sides' time as it was at a node."""
        self._remaining = times_at(record, node) or self._remaining
        self.refund()

    def note(self, record: Record) -> None:
        """Write both times in the record's tags, or remove them once the game is over."""
        record.tags[CLOCKS_TAG] = " ".join(f"{self.left(side):.1f}" for side in Side)
        if record.declared != UNFINISHED:
            del record.tags[CLOCKS_TAG]
