"""Cuts a text into games, and each game into tags and tokens. It knows no rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from game.i18n import _
from game.records import tokens
from game.records.errors import MAX_NESTING, MAX_PLIES, RecordError, excerpt, too_long
from game.records.tokens import Kind, Token
from game.records.tree import UNFINISHED

MAX_TOKENS = 20 * MAX_PLIES
MAX_TITLE_LINES = 1000


@dataclass
class RawGame:
    """One game of a text, not yet checked against any rules."""

    text: str
    offset: int
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    tag_offsets: dict[str, int] = field(default_factory=dict)
    """Where each tag is, by its name in lower case."""
    tokens: list[Token] = field(default_factory=list)
    result: str | None = None
    result_offset: int = -1
    error: RecordError | None = None

    def fault(self, reason: str, offset: int | None = None) -> RecordError:
        """Return an error at an offset of the text, by default where the game starts."""
        return RecordError(reason, self.line + self.text.count("\n", self.offset, offset or 0))


class Scanner:
    """Yields the games of a text one at a time. A fault spoils only the game that holds it."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._game = RawGame(text, 0, 1)
        self._ready: list[RawGame] = []
        self._titles: list[Token] = []
        """Free text that belongs to the next game, or failing one to this."""
        self._words = self._number = self._nesting = 0

    def __iter__(self) -> Iterator[RawGame]:
        while (token := tokens.TOKEN.match(self._text, self._at)) and token.lastgroup != "end":
            self._at = token.end()
            self._take(token)
            if self._ready:
                yield self._ready.pop()
        if self._started:
            self._game.tokens += self._titles
            yield self._closed()

    @property
    def _started(self) -> bool:
        """Whether anything makes the current game a game."""
        return bool(self._words or self._game.tags or self._game.error)

    def _take(self, token: re.Match[str]) -> None:
        """Deal with one token."""
        kind = token.lastgroup or "junk"
        offset = token.start(kind)
        match kind:
            case "cells":
                self._enter(offset, new=self._game.result is not None)
                self._words += 1
                self._add(Kind.CELLS, token[kind], offset)
            case "number" if not self._nesting:
                number = int(token["digits"])
                if number == 1 < self._number and self._words and not token["second"]:
                    self._enter(offset, new=True)
                self._number = number
            case "tag":
                self._take_tag(token, offset)
            case "result" if self._started and not self._nesting and not self._game.result:
                self._game.result, self._game.result_offset = tokens.result_of(token[kind]), offset
            case "braces" if not token["closed"]:
                self._fail(_("a comment opened with { is never closed"), offset)
            case "braces" | "remark" | "aside":
                if text := tokens.comment_text(
                    token["inside"] or token["rest"] or token["prose"] or ""
                ):
                    self._add(Kind.COMMENT, text, offset)
            case "annotation" if self._words and not self._game.result:
                self._add(Kind.ANNOTATION, token[kind], offset)
            case "open" | "close" if self._words and not self._game.result:
                self._take_bracket(Kind.OPEN if kind == "open" else Kind.CLOSE, offset)
            case "junk" | "open" | "close":
                self._take_junk(token[kind], offset)

    def _take_tag(self, token: re.Match[str], offset: int) -> None:
        """Add a tag. After moves, or when it repeats one above a blank line, it starts a game."""
        name, value = token["name"], tokens.tag_value(token)
        repeated = name.lower() in self._game.tag_offsets
        apart = self._text.count("\n", token.start(), offset) > 1
        self._enter(offset, new=bool(self._words or self._game.result) or (repeated and apart))
        game = self._game
        if name.lower() in game.tag_offsets and game.tags.get(name) != value:
            self._fail(
                _("the tag {name} is given twice, with different values").format(name=name), offset
            )
        game.tags[name], game.tag_offsets[name.lower()] = value, offset

    def _take_bracket(self, kind: Kind, offset: int) -> None:
        """Open or close a variation."""
        self._nesting += 1 if kind is Kind.OPEN else -1
        if self._nesting < 0:
            self._fail(_("this ) closes no variation"), offset)
        elif self._nesting > MAX_NESTING:
            self._fail(
                _("variations may be nested {count} deep at most").format(count=MAX_NESTING), offset
            )
        else:
            self._add(kind, "", offset)

    def _take_junk(self, word: str, offset: int) -> None:
        """Keep a line of free text as a title, or refuse a word that stands among moves."""
        text, game = self._text, self._game
        start = text.rfind("\n", 0, offset) + 1
        end = text.find("\n", offset) % (len(text) + 1)
        if game.result_offset >= start and not tokens.ANY_CELL.search(text, offset, end):
            # Words after the result, such as who resigned.
            self._at = end
            self._add(Kind.COMMENT, tokens.comment_text(text[offset:end]), offset)
            return
        if not self._is_title(start, end):
            self._fail(_("cannot read {word}").format(word=excerpt(word)), offset)
            return
        while game.tokens and game.tokens[-1].offset >= start:
            self._words -= game.tokens.pop().kind is Kind.CELLS
        self._titles.append(Token(Kind.COMMENT, tokens.comment_text(text[start:end]), start))
        self._at = end
        if len(self._titles) > MAX_TITLE_LINES:
            self._titles.clear()
            self._fail(_("this is text, not a game"), offset)

    def _is_title(self, start: int, end: int) -> bool:
        """Say whether a line is free text. One that may be mistyped moves is not."""
        text, game = self._text, self._game
        line = text[start:end]
        if line.lstrip().startswith("[") or next(reversed(game.tag_offsets.values()), -1) >= start:
            return False
        if tokens.NUMBERED_MOVE.search(line):
            return False
        before_tags = tokens.TAG_AHEAD.match(text, end)
        looks_like_moves = tokens.ANY_CELL.search(line) or tokens.STARTS_NUMBERED.match(line)
        moves_above = any(t.kind is Kind.CELLS and t.offset < start for t in game.tokens)
        if moves_above and not game.result:
            set_apart = self._titles or not text[text.rfind("\n", 0, start - 1) + 1 : start].strip()
            return bool(set_apart) and not looks_like_moves
        before_moves = tokens.FIRST_MOVE_AHEAD.match(text, end)
        if game.tags and not game.result:
            return bool(before_moves or before_tags) and not looks_like_moves
        return bool(before_tags or before_moves or not looks_like_moves)

    def _enter(self, offset: int, *, new: bool) -> None:
        """Note that a game goes on at an offset, or that a new one starts there."""
        if new or not self._started:
            old = self._game
            line = old.line + self._text.count("\n", old.offset, offset)
            fresh = RawGame(self._text, offset, line)
            if self._started:
                self._ready.append(self._closed())
                self._words = self._number = self._nesting = 0
            else:
                fresh.tokens = old.tokens
            self._game = fresh
        if self._titles:
            self._game.tokens += self._titles
            self._titles = []

    def _closed(self) -> RawGame:
        """Return the current game, which is complete."""
        game = self._game
        if self._nesting and not game.error:
            game.error = game.fault(
                _("a variation opened with ( is never closed"), game.tokens[-1].offset
            )
        return game

    def _add(self, kind: Kind, text: str, offset: int) -> None:
        """Append a token to the current game."""
        self._game.tokens.append(Token(kind, text, offset))
        if self._words > 3 * MAX_PLIES or len(self._game.tokens) > MAX_TOKENS:
            self._fail(too_long(), offset)

    def _fail(self, reason: str, offset: int) -> None:
        """Spoil the current game, and skip what is left of it."""
        self._enter(offset, new=self._game.result is not None)
        game = self._game
        game.error = game.error or game.fault(reason, offset)
        game.tokens.clear()
        in_tags = not self._words and self._text.startswith("[", offset)
        if not in_tags:
            game.result = UNFINISHED
        following = (tokens.LINE_END if in_tags else tokens.NEXT_GAME).search(self._text, offset)
        self._at = following.end() if following else len(self._text)
