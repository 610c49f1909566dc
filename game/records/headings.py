"""Finds the start that the text above a game's moves gives: a board, a position, a layout, a size.

It is obeyed, or else named in an error. Text that only may mean a start, such as a comment in
braces or `Alien` among other words, counts only when neither a tag nor an option gives one.
"""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from game.i18n import _
from game.records import abalone, tokens
from game.records.diagrams import read_diagram
from game.records.errors import RecordError, excerpt
from game.records.raw import RawGame
from game.records.tags import Hints, Tags
from game.records.tokens import Kind, Token
from game.rules import GAMES, Position, PositionError, parse_position
from game.rules.abalone import ABALONE, LAYOUT
from game.rules.blocus import BLOCUS
from game.rules.options import plain
from game.words import folded

_LOOSE_TAGS = (
    *("setup", "start", "startposition", "startingposition", "initialposition", "startfen"),
    *("board", "plateau", "depart", "départ", "positiondedépart", "positiondedepart"),
)
"""Tags that no format defines, and in which people name the start. They are read as headings."""
_LONGEST = 400
_APGN_POSITION = re.compile(r"(?:[1-9bw]{1,9}+/){8}[1-9bw]{1,5}+(?: ?- ?[0-6]b[0-6]w)? [bw]\b")
_SIZE = re.compile(r"\b([3-9]) ?[x×] ?\1\b|\b(?:size|taille)(?: du plateau)?[ :=]++([3-9])\b")
_NAMED = re.compile(
    r"\b(\w++)[ _-]?(?:daisy|layout|setup|variant|start(?:ing position)?)\b"
    r"|\b(?:marguerite|layout|setup|variante?|disposition|position|start|depart)"
    r"(?=[ :=]++(?:the |le |la )?(\w++))"
)
_UNKNOWN = re.compile(r"\w+ daisy|marguerite \w+|(?:layout|variante?|disposition) ?[:=].+")
_OTHER_LAYOUTS = {*map(plain, abalone.OTHER_LAYOUTS), "grandabalone"}
_PHRASE_END = re.compile(r"[,;:()|/–—]| - ")
_EVERYDAY = {"swiss", "suisse", "normal", "default", "standard", "classic", "classique", "belgium"}
"""Names of layouts that a heading more often uses for a tournament or a time control."""


class Heading(NamedTuple):
    """A text, and the starts that it allows."""

    token: Token
    starts: list[Position]
    """Empty if it names a start that cannot be made out."""
    spelled: bool = False
    """Whether it shows every piece, as opposed to naming a layout or a size."""


class Headings:
    """What the text above one game says about its start."""

    def __init__(self, raw: RawGame, tags: Tags, tagged: Position | None, hints: Hints) -> None:
        """`tagged` is the start that a tag gives in full, if any. Raises `RecordError`."""
        self._raw, self._tagged = raw, tagged
        self._named_by_tag = bool(tags.get("variant", "layout", "size"))
        self._unset = not (tagged or self._named_by_tag or hints.layout or hints.size)
        found = [heading for text in self._texts(tags) for heading in self._read(*text)]
        spelled = [heading for heading in found if heading.spelled]
        self._found = spelled if spelled or tagged else found
        for token, starts, _spelled in self._found:
            if not starts:
                reason = _(
                    "cannot tell the start from {text}: give it in a FEN, Variant or Size tag"
                )
                if token.kind is Kind.BOARD:
                    reason = _("cannot tell the start from {text}: put a FEN tag in its place")
                raise self._fault(reason, token)
        self.start = tagged or (spelled[0].starts[0] if spelled else None)
        """The start that a tag or the text spells out."""
        self.hints = hints
        """The options, or in their place the layout or size that the text names."""
        if self._found and not spelled and len(starts := self._found[0].starts) == 1:
            game = GAMES[starts[0].game]
            self.hints = hints._replace(**{game.option: game.variant_of(starts[0])})

    def check(self, start: Position) -> None:
        """Raise `RecordError` if the game was read from another start than the text gives."""
        for token, starts, spelled in self._found:
            if start not in starts and (spelled or starts[0].game == start.game):
                reason = _("{text} gives another start than the rest of the record")
                raise self._fault(reason, token)

    def explained(self, error: RecordError) -> RecordError:
        """Return an error in the moves, extended to name the text that chose their start."""
        if not self._found or self._tagged or (self._named_by_tag and not self.start):
            return error
        reason = _("{reason} (the start is taken from {text})")
        text = _described(self._found[0].token)
        return RecordError(reason.format(reason=error.reason, text=text), error.line)

    def _texts(self, tags: Tags) -> Iterator[tuple[Token, bool]]:
        """Yield each text that may give the start, and whether it must be obeyed or refused."""
        raw = self._raw
        for token in takewhile(lambda token: token.kind is not Kind.CELLS, raw.tokens):
            braced = raw.text.startswith("{", token.offset)
            if braced and self._unset:
                end = raw.text.find("}", token.offset, token.offset + 2 * _LONGEST)
                if board := tokens.BOARD.search(raw.text, token.offset + 1, end):
                    yield Token(Kind.BOARD, board[0], token.offset), True
            if self._unset or not braced:
                yield token, not braced
        if not tags.get("format"):  # A game that Blocus wrote has been read from its own tags.
            for name in _LOOSE_TAGS:
                if name in raw.tag_offsets:
                    yield Token(Kind.PROSE, tags.get(name), raw.tag_offsets[name]), True

    def _read(self, token: Token, binding: bool) -> Iterator[Heading]:
        """Yield what one text says."""
        text = token.text[:_LONGEST]
        try:
            if token.kind is Kind.BOARD:
                drawn = read_diagram(token.text, self._tagged)
                yield Heading(token, [drawn] if drawn else [], spelled=True)
            elif found := tokens.POSITION.search(text):
                yield Heading(token, [parse_position(found[0])], spelled=True)
            elif found := _APGN_POSITION.search(text):
                yield Heading(token, [abalone.read_position(found[0])], spelled=True)
            else:
                yield from self._named(token, folded(text).strip(" #*=-_.:"), binding)
        except PositionError as error:
            reason = _("bad start position: {why}").format(why=error)
            raise self._raw.fault(reason, token.offset) from error

    def _named(self, token: Token, text: str, binding: bool) -> Iterator[Heading]:
        """Yield the layouts and the sizes that a text names."""
        bare = re.sub(r"^abalone\W*", "", text)
        names = [bare, *map("".join, _NAMED.findall(text))]
        phrases = [phrase.strip() for phrase in _PHRASE_END.split(bare)] if self._unset else []
        names += (phrase for phrase in phrases if plain(phrase) not in _EVERYDAY)
        if layouts := dict.fromkeys(filter(None, map(LAYOUT.read, names))):
            yield Heading(token, [ABALONE.starts[layout] for layout in layouts])
        elif sizes := dict.fromkeys(map("".join, _SIZE.findall(text))):
            yield Heading(token, [BLOCUS.starts[size] for size in sizes])
        elif self._unset and binding:
            unknown = any(map(_UNKNOWN.fullmatch, (bare, *phrases)))
            if unknown or _OTHER_LAYOUTS.intersection(map(plain, (text, *names))):
                yield Heading(token, [])

    def _fault(self, reason: str, token: Token) -> RecordError:
        """Return an error that names a text, on its line."""
        return self._raw.fault(reason.format(text=_described(token)), token.offset)


def _described(token: Token) -> str:
    """Name a text in a message."""
    if token.kind is Kind.BOARD:
        return _("the drawn board")
    return _('the text "{text}"').format(text=excerpt(token.text))
