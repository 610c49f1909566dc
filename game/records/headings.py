"""Finds the start that the text above a game's moves gives: a board, a position, a layout, a size.

It is obeyed, or else named in an error. Text that only may mean a start, such as a comment in
braces or `Alien` among other words, counts only when neither a tag nor an option gives one.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from game.i18n import _
from game.records import abalone, tokens
from game.records.diagrams import read_diagram
from game.records.errors import RecordError, excerpt
from game.records.raw import RawGame
from game.records.start_names import named_goal, named_starts
from game.records.tags import Hints, Tags
from game.records.tokens import Kind, Token
from game.rules import GAMES, Position, PositionError, parse_position
from game.rules.abalone import ABALONE, GOAL
from game.rules.abalone.position import AbalonePosition

_LOOSE_TAGS = (
    *("setup", "start", "startfen", "board", "plateau", "depart", "départ"),
    *("startposition", "startingposition", "initialposition"),
    *("positiondedépart", "positiondedepart", "positioninitiale"),
)
"""Tags that no format defines, and in which people name the start. They are read as headings."""
_OPENING_TAGS = ("opening", "ouverture")
_GOAL_TAGS = ("goal", "objectif")
_LONGEST = 400
_APGN_POSITION = re.compile(r"(?:[1-9bw]{1,9}+/){8}[1-9bw]{1,5}+(?: ?- ?[0-6]b[0-6]w)? [bw]\b")
_IN_BRACKETS = re.compile(r'\[(?!(?i:black|white|first|second|event)\b)([^]["\n]++)\]')
"""A heading such as `[Belgian daisy]`, which the scanner takes for a tag without quotes."""
_ABOUT_ONE_GAME = re.compile(r"\b(?:vs?|contre)\b|\b(?:game|partie) \d", re.IGNORECASE)


class Heading(NamedTuple):
    """A text, and the starts that it allows."""

    token: Token
    starts: list[Position]
    """Empty if it names a start that cannot be made out."""
    spelled: bool = False
    """Whether it shows every piece, as opposed to naming a layout or a size."""


def with_shared_headings(games: Iterable[RawGame]) -> Iterator[tuple[RawGame, list[Token]]]:
    """Yield each game with the headings of earlier games that hold for it too.

    A board, layout, size or goal holds until the next one, unless its heading is about one game.
    Under a game's tags, it holds only until the next tags.
    """
    shared: list[Token] = []
    under_tags = False
    for raw in games:
        if raw.tags and under_tags:
            shared = []
        yield raw, shared
        if own := [token for token in _above_moves(raw) if _is_shared(raw, token)]:
            under_tags = any(offset < own[0].offset for offset in raw.tag_offsets.values())
            shared = [token._replace(offset=0) for token in own]  # Errors name the later game.


def _above_moves(raw: RawGame) -> Iterator[Token]:
    """Yield what comes before a game's first move."""
    return takewhile(lambda token: token.kind is not Kind.CELLS, raw.tokens)


def _is_shared(raw: RawGame, token: Token) -> bool:
    """Say whether a text above a game sets the start of the following games too."""
    text = token.text[:_LONGEST]
    if raw.text.startswith("{", token.offset) or _ABOUT_ONE_GAME.search(text):
        return False
    is_board = token.kind is Kind.BOARD
    return is_board or bool(named_goal(text)) or named_starts(text, loosely=True) is not None


class Headings:
    """What the text above one game says about its start."""

    def __init__(
        self, raw: RawGame, tags: Tags, tagged: Position | None, hints: Hints, shared: list[Token]
    ) -> None:
        """`tagged` is the start that a tag gives in full, if any. Raises `RecordError`."""
        self._raw, self._tagged = raw, tagged
        self._named_by_tag = bool(tags.get("variant", "layout", "size"))
        self._unset = not (tagged or self._named_by_tag or hints.layout or hints.size)
        texts = list(self._texts(tags))
        found = [heading for text in texts for heading in self._read(*text)]
        if not (found or tagged or self._named_by_tag):
            found = [heading for token in shared for heading in self._read(token, binding=True)]
        about_goal = [token for token, _binding in texts] + ([] if tagged else shared)
        self._goal = next(
            (token for token in about_goal if named_goal(token.text[:_LONGEST])), None
        )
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

    def with_goal(self, start: Position) -> Position | None:
        """Return the start that the text's goal needs, if it is another. Raises `RecordError`."""
        if not self._goal or not isinstance(start, AbalonePosition):
            return None
        goal = GOAL.read(named_goal(self._goal.text[:_LONGEST]))
        shortened = ABALONE.adjust(start, {GOAL.name: goal}) if goal else None
        if isinstance(shortened, AbalonePosition):
            if min(start.score) >= min(shortened.score):  # The start already has the head start.
                return None
            if not any(start.score):
                return shortened
        reason = _("cannot tell the start from {text}: put a FEN tag in its place")
        raise self._fault(reason, self._goal)

    def explained(self, error: RecordError, *, by_goal: bool = False) -> RecordError:
        """Return an error in the moves, extended to name the text that chose their start."""
        if by_goal and self._goal:
            token = self._goal
        elif not self._found or self._tagged or (self._named_by_tag and not self.start):
            return error
        else:
            token = self._found[0].token
        reason = _("{reason} (the start is taken from {text})")
        text = _described(token)
        return RecordError(reason.format(reason=error.reason, text=text), error.line)

    def _texts(self, tags: Tags) -> Iterator[tuple[Token, bool]]:
        """Yield each text that may give the start, and whether it must be obeyed or refused."""
        raw = self._raw
        for token in _above_moves(raw):
            braced = raw.text.startswith("{", token.offset)
            if braced and self._unset:
                end = raw.text.find("}", token.offset, token.offset + 2 * _LONGEST)
                if board := tokens.BOARD.search(raw.text, token.offset + 1, end):
                    yield Token(Kind.BOARD, board[0], token.offset), True
            if self._unset or not braced:
                yield token, not braced
        if not tags.get("format"):  # A game that Blocus wrote has been read from its own tags.
            for name, offset in raw.tag_offsets.items():
                for text in self._tag_texts(name, tags.get(name), offset):
                    yield Token(Kind.PROSE, text, offset), True

    def _tag_texts(self, name: str, value: str, offset: int) -> Iterator[str]:
        """Yield the headings that a tag amounts to."""
        if name in _LOOSE_TAGS or (name in _OPENING_TAGS and self._unset):
            yield value
            if value and "position" in name:
                yield f"{name}: {value}"
        elif name in _GOAL_TAGS:
            yield f"{name}: {value}"
        elif self._unset and (heading := _IN_BRACKETS.match(self._raw.text, offset)):
            yield heading[1]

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
            elif starts := named_starts(text, loosely=self._unset):
                yield Heading(token, starts)
            elif binding and starts is not None:
                yield Heading(token, [])
        except PositionError as error:
            reason = _("bad start position: {why}").format(why=error)
            raise self._raw.fault(reason, token.offset) from error

    def _fault(self, reason: str, token: Token) -> RecordError:
        """Return an error that names a text, on its line."""
        return self._raw.fault(reason.format(text=_described(token)), token.offset)


def _described(token: Token) -> str:
    """Name a text in a message."""
    if token.kind is Kind.BOARD:
        return _("the drawn board")
    return _('the text "{text}"').format(text=excerpt(token.text))
