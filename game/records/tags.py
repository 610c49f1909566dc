"""What a game's tags say: who played, the result, and the ways that its moves might be read."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from game.i18n import _
from game.records import apgn, spelling
from game.records.errors import RecordError, excerpt
from game.records.scanner import RawGame
from game.records.tokens import result_of
from game.records.tree import LEVEL_TAGS, UNFINISHED, UNKNOWN_PLAYER, Node, Record
from game.rules import GAMES, Position, PositionError, parse_position
from game.rules.abalone.notation import PLAYSTRATEGY, PLAYSTRATEGY_SWAPPED

FORMAT = 1
"""The version of the saved games that this release writes, and the latest that it reads."""

T = TypeVar("T")

_PLAYERS = (("first", "black", "p1", "noir"), ("second", "white", "p2", "blanc"))
_DERIVED = {"game", "size", "variant", "layout", "fen", "position", "setup", "notation", "result"}
_KNOWN = {name.lower(): name for name in ("Event", "Date", "Termination", "Format", *LEVEL_TAGS)}
_BLANKS = ("", "?", "-", apgn.UNKNOWN_DATE)
_UNSWAPPED_SINCE = (2026, 4)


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
    """A game's tags, whatever their letter case."""

    def __init__(self, raw: RawGame) -> None:
        self._raw = raw
        self._values = {
            name.lower(): value for name, value in raw.tags.items() if value.strip() not in _BLANKS
        }
        version = self._values.get("format", "")
        if re.fullmatch("[0-9]{1,9}", version) and int(version) > FORMAT:
            raise self._fault(
                "format",
                _("format {number} needs a later release of Blocus").format(number=version),
            )

    def record(self, root: Node) -> Record:
        """Return the record of these tags and a tree of moves."""
        written = {name.lower(): value for name, value in self._raw.tags.items()}
        seats = [next((name for name in names if name in written), "") for names in _PLAYERS]
        first, second = (written.get(name, UNKNOWN_PLAYER) for name in seats)
        others = {
            _KNOWN.get(name.lower(), name): value
            for name, value in self._raw.tags.items()
            if name.lower() not in {*_DERIVED, *seats}
            and not (name.lower() in _KNOWN and name.lower() not in self._values)
        }
        if (layout := self._values.get("variant")) in apgn.OTHER_LAYOUTS:
            others["Variant"] = str(layout)
        return Record(root, (first, second), self._result(), others)

    def readings(self, hints: Hints) -> list[list[Reading]]:
        """Return the possible readings in tiers. A tier counts only if none before it is legal."""
        if spelling.plain(self._layout_tag()) == "grandabalone":
            raise self._fault("variant", _("Grand Abalone is not supported"))
        start = self._start()
        games = self._games(start)
        blocus = self._blocus_readings(start, hints) if "blocus" in games else []
        abalone = self._abalone_tiers(start, hints) if "abalone" in games else [[]]
        if bool(hints.size) == bool(hints.layout or hints.notation):
            return [blocus + abalone[0], *abalone[1:]]
        return [blocus, *abalone] if hints.size else [*abalone, blocus]

    def _games(self, start: Position | None) -> set[str]:
        """Return the games that the tags leave possible."""
        named = self._read("game", lambda text: GAMES.get(spelling.plain(text)), ", ".join(GAMES))
        if start and named and named.name != start.game:
            raise self._fault(
                "game", _("the start position is not one of {game}").format(game=named.name)
            )
        if start:
            return {start.game}
        if named:
            return {named.name}
        if "size" in self._values or spelling.plain(self._layout_tag()) == "blocus":
            return {"blocus"}
        return {"abalone"} if self._layout_tag() or "notation" in self._values else set(GAMES)

    def _start(self) -> Position | None:
        """Return the start position that a tag spells out."""
        starts = []
        for name, parse in (("fen", parse_position), ("position", apgn.read_position)):
            try:
                starts += [parse(self._values[name])] if name in self._values else []
            except PositionError as error:
                raise self._fault(name, _("bad start position: {why}").format(why=error)) from error
        if len(set(starts)) > 1:
            raise self._fault("position", _("the FEN and Position tags disagree"))
        return starts[0] if starts else None

    def _blocus_readings(self, start: Position | None, hints: Hints) -> list[Reading]:
        """Return a reading for each size that is possible."""
        game = GAMES["blocus"]
        if start:
            return [Reading(start, game.notations[0])]
        size = self._read("size", spelling.size_named, "3–9") or hints.size
        return [
            Reading(game.starts[s], game.notations[0]) for s in ([size] if size else game.starts)
        ]

    def _abalone_tiers(self, start: Position | None, hints: Hints) -> list[list[Reading]]:
        """Return a reading for each possible layout and notation, the old spelling apart."""
        game = GAMES["abalone"]
        tagged = self._read("notation", spelling.notation_named, ", ".join(game.notations))
        notation, layout = tagged or hints.notation, None
        exported = spelling.plain(self._layout_tag()) == "abalone"
        if exported and not tagged:
            notation, layout = hints.notation or PLAYSTRATEGY, "belgian"
        elif self._layout_tag() and not exported and not start:
            layout = self._layout()
        layouts = [name] if (name := layout or hints.layout) else list(game.starts)
        starts = [start] if start else [game.starts[name] for name in layouts]
        usual = [
            Reading(s, n) for s in starts for n in ([notation] if notation else game.notations)
        ]
        if tagged or start or "belgian" not in layouts or notation not in (None, PLAYSTRATEGY):
            return [usual]
        swapped = [Reading(game.starts["belgian"], PLAYSTRATEGY_SWAPPED)]
        return [swapped, usual] if exported and self._is_old() else [usual, swapped]

    def _layout_tag(self) -> str:
        """Return the layout as it is written."""
        return self._values.get("variant") or self._values.get("layout", "")

    def _layout(self) -> str:
        """Return the layout that is named, or refuse one that the game lacks."""
        if layout := spelling.layout_named(self._layout_tag()):
            return layout
        raise self._fault(
            "variant",
            _('the layout "{name}" needs a Position tag; the built-in ones are {names}').format(
                name=excerpt(self._layout_tag()), names=", ".join(GAMES["abalone"].starts)
            ),
        )

    def _is_old(self) -> bool:
        """Say whether the game dates from when PlayStrategy swapped letters and digits."""
        text = self._values.get("utcdate") or self._values.get("date", "")
        date = re.match(r"([0-9]{4})\D([0-9]{1,2})", text)
        return bool(date and (int(date[1]), int(date[2])) < _UNSWAPPED_SINCE)

    def _result(self) -> str:
        """Return the declared result, which the tag and the moves must agree on."""
        tagged, final = self._read("result", result_of, "1-0, 0-1, 1/2-1/2, *"), self._raw.result
        if tagged and final and tagged != final:
            reason = _("the moves end with {final}, but the Result tag says {tagged}").format(
                final=final, tagged=tagged
            )
            raise self._raw.fault(reason, self._raw.result_offset)
        return tagged or final or UNFINISHED

    def _read(self, name: str, recognise: Callable[[str], T | None], choices: str) -> T | None:
        """Return what a tag means, None if it is missing, or refuse its value."""
        if name not in self._values:
            return None
        if (meaning := recognise(self._values[name])) is None:
            written = excerpt(self._values[name])
            raise self._fault(
                name,
                _('unknown {tag} "{value}": expected {choices}').format(
                    tag=name, value=written, choices=choices
                ),
            )
        return meaning

    def _fault(self, name: str, reason: str) -> RecordError:
        """Return an error on the line of a tag."""
        return self._raw.fault(reason, self._raw.tag_offsets.get(name))
