"""A game's tags, whatever their spelling: who played, the result, and the rest."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import NamedTuple, TypeVar

from game.i18n import _
from game.records import terminations
from game.records.errors import RecordError, excerpt
from game.records.raw import RawGame
from game.records.tokens import DOUBLE_FORFEIT, result_of
from game.records.tree import (
    LEVEL_TAGS,
    RESULTS,
    UNFINISHED,
    UNKNOWN_DATE,
    UNKNOWN_PLAYER,
    Node,
    Record,
)
from game.rules import Position, PositionError, Side
from game.words import folded

FORMAT = 1
"""The version of the saved games that this release writes, and the latest that it reads."""

T = TypeVar("T")

_PLAYERS = (("first", "black", "p1", "player1"), ("second", "white", "p2", "player2"))
_DERIVED = {"game", "fen", "setup", "result"}
_NEVER_BLANK = ("Event", "Date", "Termination", "Format", *LEVEL_TAGS)
_KNOWN = {name.lower(): name for name in (*_NEVER_BLANK, "Site", "Round", "Title", "UTCDate")}
_SYNONYMS = {
    synonym: name
    for name, synonyms in {
        "black": "noir noirs noires joueurnoir blackplayer",
        "white": "blanc blancs blanches joueurblanc whiteplayer",
        "first": "premier premierjoueur joueur1 firstplayer",
        "second": "deuxieme deuxiemejoueur secondjoueur joueur2 secondplayer",
        "game": "jeu",
        "size": "taille tailleduplateau boardsize",
        "variant": "variante disposition",
        "result": "resultat",
        "winner": "gagnant vainqueur",
        "event": "evenement tournoi tournament",
        "site": "lieu",
        "round": "ronde",
        "title": "titre",
        "termination": "fin findepartie terminaison adjudicated",
    }.items()
    for synonym in synonyms.split()
}
_RESULT_CHOICES = "1-0, 0-1, 1/2-1/2, 0-0, *"
_BLANKS = ("", "?", "??", "-", UNKNOWN_DATE)


class Hints(NamedTuple):
    """What the user says about records that lack the tag. A tag always wins."""

    size: str | None = None
    layout: str | None = None
    notation: str | None = None


class Reading(NamedTuple):
    """A start position and a notation, under which a game's moves may be read."""

    start: Position
    notation: str


@lru_cache(maxsize=256)
def _plain_name(name: str) -> str:
    """Return a tag's name without case, accents or underscores."""
    return folded(name).replace("_", "")


def _tagged_result(text: str) -> str | None:
    """Recognise the value of a `Result` tag. A game that both sides forfeit has no result."""
    return UNFINISHED if DOUBLE_FORFEIT.fullmatch(text.strip()) else result_of(text)


class Tags:
    """A game's tags, by their English names in lower case. A blank one counts as missing."""

    def __init__(self, raw: RawGame) -> None:
        self.warnings: list[RecordError] = []
        self._raw = raw
        self._written = {name.lower(): name for name in raw.tags}
        """How the record spells each name."""
        for name in raw.tags:
            meant = _SYNONYMS.get(_plain_name(name))
            if meant and meant not in self._written and name.lower() in self._written:
                self._written[meant] = self._written.pop(name.lower())
        version = self.get("format")
        if re.fullmatch("[0-9]{1,9}", version) and int(version) > FORMAT:
            raise self.fault(
                "format",
                _("format {number} needs a later release of Blocus").format(number=version),
            )

    def get(self, *names: str) -> str:
        """Return the value of the first of some tags that is present, or else an empty string."""
        for name in names:
            if name in self._written and self._value(name).strip() not in _BLANKS:
                return self._value(name)
        return ""

    def read(self, name: str, recognise: Callable[[str], T | None], choices: str) -> T | None:
        """Return what a tag means, None if it is missing, or refuse its value."""
        if not (value := self.get(name)):
            return None
        if (meaning := recognise(value)) is None:
            reason = _('unknown {tag} "{value}": expected {choices}')
            fault = self.fault(name, reason.format(tag=name, value=excerpt(value), choices=choices))
            if (spelled := self._written[name].lower()) == name:
                raise fault
            self._written[spelled] = self._written.pop(name)  # It was no synonym after all.
            self.warnings.append(fault)
        return meaning

    def position(self, name: str, parse: Callable[[str], Position]) -> Position | None:
        """Return the start position that a tag spells out, if it does."""
        text = self.get(name)
        try:
            return None if text.strip().lower() in ("", "startpos") else parse(text)
        except PositionError as error:
            raise self.fault(name, _("bad start position: {why}").format(why=error)) from error

    def fault(self, name: str, reason: str) -> RecordError:
        """Return an error on the line of a tag."""
        return self._raw.fault(
            reason, self._raw.tag_offsets.get(self._written.get(name, "").lower())
        )

    def record(self, root: Node, derived: Collection[str]) -> Record:
        """Return the record of a tree of moves, without the tags that are derived from it."""
        result = self._result()
        seats = self._seats(result)
        first, second = (self._value(name) if name else UNKNOWN_PLAYER for name in seats)
        dropped = {*_DERIVED, *derived, *seats}
        others = {
            _KNOWN.get(name, written): self._value(name)
            for name, written in self._written.items()
            if name not in dropped and (self.get(name) or _KNOWN.get(name) not in _NEVER_BLANK)
        }
        if DOUBLE_FORFEIT.fullmatch(self.get("result").strip()):
            others.setdefault("Termination", "double forfeit")
        elif result == UNFINISHED and not self.get("study"):  # There, `*` may be the user's choice.
            result = RESULTS[None] if terminations.is_draw(self.get("termination")) else result
        record = Record(root, (first, second), result, others)
        if result != UNFINISHED and record.result != result:
            reason = _(
                "the Result tag says {stated}, which disagrees with the board: {won} is kept"
            )
            self.warnings.append(
                self.fault("result", reason.format(stated=result, won=record.result))
            )
        return record

    def _value(self, name: str) -> str:
        """Return the value of a tag that is there."""
        return self._raw.tags[self._written[name]]

    def _seats(self, result: str) -> list[str]:
        """Return the names of the tags that hold the first player and the second."""
        seats = [next((name for name in names if name in self._written), "") for names in _PLAYERS]
        if seats != ["black", "white"]:
            return seats
        if self.get("site").lower() == "cutegames":  # It lists the first player first.
            return sorted(
                seats, key=lambda name: self._raw.tag_offsets[self._written[name].lower()]
            )
        if result in ("1-0", "0-1") and (winner := self.get("winner")):
            side = Side(result == "0-1")
            if winner == self.get(seats[side.other]) != self.get(seats[side]):
                reason = _("{name} won {result}, so White is taken for the first player")
                reason = reason.format(name=excerpt(winner), result=result)
                self.warnings.append(self.fault("winner", reason))
                return seats[::-1]
        return seats

    def _result(self) -> str:
        """Return the declared result, which the tag and the moves must agree on."""
        tagged, final = self.read("result", _tagged_result, _RESULT_CHOICES), self._raw.result
        translated = self._written.get("result", "").lower() != "result"
        if tagged and final and tagged != final and not (translated and final == UNFINISHED):
            reason = _("the moves end with {final}, but the Result tag says {tagged}").format(
                final=final, tagged=tagged
            )
            raise self._raw.fault(reason, self._raw.result_offset)
        return tagged or final or UNFINISHED
