"""A game's tags, whatever their spelling: who played, the result, and the rest."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple, TypeVar

from game.i18n import _
from game.records.errors import RecordError, excerpt
from game.records.scanner import RawGame
from game.records.tokens import result_of
from game.records.tree import LEVEL_TAGS, UNFINISHED, UNKNOWN_DATE, UNKNOWN_PLAYER, Node, Record
from game.rules import Position, PositionError

FORMAT = 1
"""The version of the saved games that this release writes, and the latest that it reads."""

T = TypeVar("T")

_PLAYERS = (("first", "black", "p1", "noir"), ("second", "white", "p2", "blanc"))
_DERIVED = {"game", "fen", "setup", "result"}
_KNOWN = {name.lower(): name for name in ("Event", "Date", "Termination", "Format", *LEVEL_TAGS)}
_BLANKS = ("", "?", "-", UNKNOWN_DATE)


class Hints(NamedTuple):
    """What the user says about records that lack the tag. A tag always wins."""

    size: str | None = None
    layout: str | None = None
    notation: str | None = None


class Reading(NamedTuple):
    """One way to read a game's moves."""

    start: Position
    notation: str


class Tags:
    """A game's tags, by their names in lower case. A blank one counts as missing."""

    def __init__(self, raw: RawGame) -> None:
        self._raw = raw
        self._values = {
            name.lower(): value for name, value in raw.tags.items() if value.strip() not in _BLANKS
        }
        version = self.get("format")
        if re.fullmatch("[0-9]{1,9}", version) and int(version) > FORMAT:
            raise self.fault(
                "format",
                _("format {number} needs a later release of Blocus").format(number=version),
            )

    def get(self, *names: str) -> str:
        """Return the value of the first of some tags that is there, or else nothing."""
        return next((self._values[name] for name in names if name in self._values), "")

    def read(self, name: str, recognise: Callable[[str], T | None], choices: str) -> T | None:
        """Return what a tag means, None if it is missing, or refuse its value."""
        if not (value := self.get(name)):
            return None
        if (meaning := recognise(value)) is None:
            raise self.fault(
                name,
                _('unknown {tag} "{value}": expected {choices}').format(
                    tag=name, value=excerpt(value), choices=choices
                ),
            )
        return meaning

    def position(self, name: str, parse: Callable[[str], Position]) -> Position | None:
        """Return the start position that a tag spells out, if it is there."""
        try:
            return parse(text) if (text := self.get(name)) else None
        except PositionError as error:
            raise self.fault(name, _("bad start position: {why}").format(why=error)) from error

    def fault(self, name: str, reason: str) -> RecordError:
        """Return an error on the line of a tag."""
        return self._raw.fault(reason, self._raw.tag_offsets.get(name))

    def record(self, root: Node, derived: Collection[str]) -> Record:
        """Return the record of a tree of moves, without the tags that are derived from it."""
        written = {name.lower(): value for name, value in self._raw.tags.items()}
        seats = [next((name for name in names if name in written), "") for names in _PLAYERS]
        first, second = (written.get(name, UNKNOWN_PLAYER) for name in seats)
        dropped = {*_DERIVED, *derived, *seats, *(_KNOWN.keys() - self._values.keys())}
        others = {
            _KNOWN.get(name.lower(), name): value
            for name, value in self._raw.tags.items()
            if name.lower() not in dropped
        }
        return Record(root, (first, second), self._result(), others)

    def _result(self) -> str:
        """Return the declared result, which the tag and the moves must agree on."""
        tagged, final = self.read("result", result_of, "1-0, 0-1, 1/2-1/2, *"), self._raw.result
        if tagged and final and tagged != final:
            reason = _("the moves end with {final}, but the Result tag says {tagged}").format(
                final=final, tagged=tagged
            )
            raise self._raw.fault(reason, self._raw.result_offset)
        return tagged or final or UNFINISHED
