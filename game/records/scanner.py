"""Cuts a text into games, and each game into tags and tokens. It knows no rules."""

import re
from collections.abc import Iterator

from game.i18n import _
from game.records import prose, tokens
from game.records.errors import MAX_NESTING, MAX_PLIES, excerpt, too_long
from game.records.prose import Place
from game.records.raw import RawGame
from game.records.tokens import Kind, Token, comment_text
from game.records.tree import UNFINISHED

MAX_TOKENS = 20 * MAX_PLIES
MAX_TITLE_LINES = 1000

_BLANK_BELOW = re.compile(r"[ \t]*+\n[ \t]*+\n")
_BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n)++")
_HEADING = re.compile(r"#.*|.*:[ }]*+")
_RESULT_TAG = re.compile("r[eé]sult", re.IGNORECASE)
_DATE_OR_COUNT = re.compile(r"[0-9]++ [^\W\d]{2}")
_OPENS_WITH_NUMBER = re.compile(r" *+[0-9]++[.)]")


class Scanner:
    """Yields the games of a text one at a time. A fault spoils only the game that holds it."""

    def __init__(self, text: str, line: int = 1, *, separated: bool = False) -> None:
        """Take a text that starts on some line. With `separated`, no semicolon opens a comment."""
        self._text = text
        self._separated = separated
        self._at = 0
        self._game = RawGame(text, 0, line)
        self._ready: list[RawGame] = []
        self._titles: list[Token] = []
        """Pending free text. It goes to the next game if there is one, or else to this one."""
        self._titles_offset = 0
        self._words = self._number = self._nesting = self._fences = 0
        self._unused_number: int | None = None
        self._drawn = False
        """Whether the current game holds a drawn board."""
        self._semicolon = self._comment_end = -1

    def __iter__(self) -> Iterator[RawGame]:
        while (token := tokens.TOKEN.match(self._text, self._at)) and token.lastgroup != "end":
            self._at = token.end()
            self._take(token)
            if self._ready:
                yield self._ready.pop()
        if self._started:
            self._keep_titles()
            yield self._closed(len(self._text))

    @property
    def _started(self) -> bool:
        """Whether the current game has a move, a tag, a board or an error yet."""
        return bool(self._words or self._game.tags or self._game.error or self._drawn)

    def _take(self, token: re.Match[str]) -> None:
        """Deal with one token."""
        kind, game = token.lastgroup or "junk", self._game
        offset = token.start(kind)
        match kind:
            case "cells":
                self._take_cells(token[kind], offset)
            case "number" if not self._nesting:
                self._take_number(int(token["digits"]), offset, second=bool(token["second"]))
            case "tag":
                self._take_tag(tokens.tag_name(token), tokens.tag_value(token), offset)
            case "position":
                self._take_tag("FEN", token[kind], offset, alone="fen" in game.tag_offsets)
            case "result" if self._started and not self._nesting and not game.result:
                self._keep_titles()
                game.result, game.result_offset = tokens.result_of(token[kind]), offset
            case "brace":
                self._take_braces(offset)
            case "separator":
                game.separated, self._semicolon = True, offset
            case "semicolon":
                self._take_semicolon(offset)
            case "score":
                self._take_score(token[kind], offset)
            case "board":
                self._take_board(Token(Kind.BOARD, token[kind].rstrip(), offset))
            case "aside" | "remark":
                self._comment(Kind.PROSE, token["prose"] or token["rest"] or "", offset)
            case "fence":
                self._fences += 1
            case "annotation" if self._words and not game.result:
                self._add(Token(Kind.ANNOTATION, token[kind], offset))
            case "open" if words := prose.in_brackets(self._text, offset):
                self._at = words.end()
                self._comment(Kind.PROSE, words[1], offset)
            case "open" | "close" if self._words and not game.result:
                self._take_bracket(Kind.OPEN if kind == "open" else Kind.CLOSE, offset)
            case "junk" | "open" | "close":
                self._take_junk(token[kind], offset)

    def _take_cells(self, cells: str, offset: int) -> None:
        """Add a move or a part of one, and then the plain moves that follow it."""
        number, self._unused_number = self._unused_number, None
        self._enter(offset, new=self._game.result is not None)
        found = self._game.tokens
        while not self._nesting and self._words <= MAX_PLIES:
            if not (plain := tokens.PLAIN_MOVE.match(self._text, self._at)):
                break
            found.append(Token(Kind.CELLS, cells, offset, number))
            self._words += 1
            (digits, cells), (offset, self._at) = plain.groups(), plain.span(2)
            number = int(digits) if digits else None
            self._number = number or self._number
        self._words += 1
        self._add(Token(Kind.CELLS, cells, offset, number))

    def _take_number(self, number: int, offset: int, *, second: bool) -> None:
        """Note a move's number. If the numbering restarts at 1, a new game starts."""
        if _DATE_OR_COUNT.match(self._text, offset):
            return
        if number == 1 and self._words and not second:
            apart = self._words > 1 and prose.is_blank_above(self._text, offset)
            if self._number > 1 or self._titles or (apart and self._number == 1):
                self._enter(offset, new=True)
        self._number = self._unused_number = number

    def _take_tag(self, name: str, value: str, offset: int, *, alone: bool = False) -> None:
        """Add a tag. It starts a new game after moves, or if it is repeated after a blank line."""
        repeated = name.lower() in self._game.tag_offsets
        apart = repeated and (alone or prose.is_blank_above(self._text, offset))
        self._enter(offset, new=bool(self._words or self._game.result or apart))
        game = self._game
        if name.lower() in game.tag_offsets and game.tags.get(name) != value:
            self._fail(
                _("the tag {name} is given twice, with different values").format(name=name), offset
            )
        game.tags[name], game.tag_offsets[name.lower()] = value, offset

    def _take_score(self, score: str, offset: int) -> None:
        """Keep a score with its game. `0-0` is the result, if a tag says that neither side won."""
        game = self._game
        forfeit = tokens.DOUBLE_FORFEIT.fullmatch
        tagged = any(forfeit(value) for name, value in game.tags.items() if _RESULT_TAG.match(name))
        if tagged and forfeit(score) and not game.result:
            self._keep_titles()
            game.result, game.result_offset = UNFINISHED, offset
        elif self._started and not self._titles and _BLANK_BELOW.match(self._text, self._at):
            self._add(Token(Kind.COMMENT, score, offset))
        else:
            self._comment(Kind.COMMENT, score, offset)

    def _take_board(self, board: Token) -> None:
        """Add a drawn board. After moves it is held back, since a new game may start from it."""
        if self._words or self._game.result:
            self._add_title(board)
        else:
            self._enter(board.offset, new=self._drawn)
            self._add(board)
            self._drawn = True

    def _take_braces(self, offset: int) -> None:
        """Add a comment. A blank line in it, or `{}` after another, becomes an empty comment.

        Its end is remembered, since many unclosed ones may share the search.
        """
        if self._comment_end < offset:
            end = tokens.COMMENT_END.search(self._text, offset)
            self._comment_end = end.start() if end else len(self._text)
        if not self._text.startswith("}", self._comment_end):
            self._fail(_("a comment opened with { is never closed"), offset)
            return
        inside, self._at = self._text[offset + 1 : self._comment_end], self._comment_end + 1
        kind, paragraphs = Kind.PROSE if "{" in inside else Kind.COMMENT, inside.strip()
        for index, paragraph in enumerate(_BLANK_LINES.split(tokens.unescaped(paragraphs))):
            last = self._titles[-1:] or self._game.tokens[-1:]
            if (index or not paragraph) and last and last[0].kind in (Kind.COMMENT, Kind.PROSE):
                (self._add_title if self._titles else self._add)(Token(Kind.COMMENT, "", offset))
            self._comment(kind, paragraph, offset)

    def _take_semicolon(self, offset: int) -> None:
        """Take the rest of a line for a comment, and note any sign that it may be moves."""
        self._semicolon = offset
        if self._separated:
            return
        game, self._at = self._game, self._line_end(offset)
        rest = self._text[offset + 1 : self._at]
        if tokens.ANY_CELL.search(rest):
            glued = self._text[offset - 1 : offset].strip()
            game.doubtful = True
            game.separated |= bool(glued or _OPENS_WITH_NUMBER.match(rest))
            game.separated |= not prose.has_words(rest)
        self._comment(Kind.PROSE, rest, offset)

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
            self._add(Token(kind, "", offset))

    def _take_junk(self, word: str, offset: int) -> None:
        """Keep free text as a comment, or refuse a word that stands among moves."""
        text, game = self._text, self._game
        start, end = self._line_start(offset), self._line_end(offset)
        if self._separated and self._semicolon >= start:  # A column of words.
            column = text.find(";", offset, end) % (end + 1)
            move = tokens.NUMBERED_MOVE.search(text, offset, column)
            self._at = move.start() if move and move.start() > offset else column
            self._comment(Kind.PROSE, text[offset : self._at].rstrip('"'), offset)
        elif game.result_offset >= start and not tokens.ANY_CELL.search(text, offset, end):
            self._at = end  # Words after the result, such as who resigned.
            self._comment(Kind.COMMENT, text[offset:end], offset)
        elif (title_end := self._title_end(start, end)) > offset:
            while game.tokens and game.tokens[-1].offset >= start:
                self._words -= game.tokens.pop().kind is Kind.CELLS
            while self._titles and self._titles[-1].offset >= start:
                self._titles.pop()
            self._at, self._unused_number = title_end, None
            self._add_title(Token(Kind.PROSE, comment_text(text[start:title_end]), start))
            if len(self._titles) > MAX_TITLE_LINES:
                self._titles.clear()
                self._fail(_("this is text, not a game"), offset)
        else:
            self._fail(_("cannot read {word}").format(word=excerpt(word)), offset)

    def _title_end(self, start: int, end: int) -> int:
        """Return where the free text that opens a line ends, or the line's start if none does."""
        text, game = self._text, self._game
        if next(reversed(game.tag_offsets.values()), -1) >= start:
            return start
        if self._fences % 2 == 0 and (self._fences or tokens.FENCE_AHEAD.match(text, end)):
            return end
        if label_end := prose.end_of_label(text, start, end, positions=not self._words):
            return label_end
        if game.result or not self._started:
            place = Place.BETWEEN_GAMES
        elif any(t.kind is Kind.CELLS and t.offset < start for t in game.tokens):
            apart = prose.is_blank_above(text, self._titles_offset if self._titles else start)
            place = Place.APART_FROM_MOVES if apart else Place.UNDER_MOVES
        elif game.tags and not text.startswith("[", game.first_offset):
            place = Place.BETWEEN_GAMES  # Under a bare position.
        else:
            place = Place.UNDER_TAGS if game.tags else Place.BETWEEN_GAMES
        return end if prose.is_text(text, start, end, place) else start

    def _comment(self, kind: Kind, words: str, offset: int) -> None:
        """Add a comment. One that opens a line goes to the next game, unless nearer this one."""
        if not (words := comment_text(words)):
            return
        token, text = Token(kind, words, offset), self._text
        above_next = text[offset - 1 : offset] in ("\n", "") and (
            prose.is_blank_above(text, offset)
            or not _BLANK_BELOW.match(text, self._at)
            or _HEADING.fullmatch(text, offset, self._at)
        )
        if not self._nesting and (self._titles or above_next):
            self._add_title(token)
        else:
            self._add(token)

    def _add_title(self, token: Token) -> None:
        """Hold free text for the next game. A first paragraph that touches this game stays here."""
        text = self._text
        second = self._words and self._titles and prose.is_blank_above(text, token.offset)
        if second and not prose.is_blank_above(text, self._titles_offset):
            self._keep_titles()
        if not self._titles:
            self._titles_offset = token.offset
        self._titles.append(token)
        if len(self._titles) > MAX_TOKENS:
            self._add(self._titles.pop())

    def _keep_titles(self) -> None:
        """Give the text that was held back to the current game."""
        self._game.tokens += self._titles
        self._drawn |= any(token.kind is Kind.BOARD for token in self._titles)
        self._titles = []

    def _enter(self, offset: int, *, new: bool) -> None:
        """Note that a game goes on at an offset, or that a new one starts there."""
        old = self._game
        if new and self._started:
            start = self._titles_offset if self._titles else offset
            self._ready.append(self._closed(start))
            line = old.line + self._text.count("\n", old.offset, start)
            self._game = RawGame(self._text, start, line)
            self._words = self._number = self._nesting = 0
            self._drawn = False
        if self._game.first_offset < 0:
            self._game.first_offset = offset
        if self._titles:
            self._keep_titles()

    def _closed(self, end: int) -> RawGame:
        """Return the current game, which is complete."""
        game = self._game
        game.end = end
        if self._nesting and not game.error:
            game.error = game.fault(
                _("a variation opened with ( is never closed"), game.tokens[-1].offset
            )
        return game

    def _add(self, token: Token) -> None:
        """Append a token to the current game."""
        if self._titles:
            self._keep_titles()
        self._game.tokens.append(token)
        if self._words > 3 * MAX_PLIES or len(self._game.tokens) > MAX_TOKENS:
            self._fail(too_long(), token.offset)

    def _fail(self, reason: str, offset: int) -> None:
        """Give the current game an error, and skip the rest of it."""
        self._enter(offset, new=self._game.result is not None)
        game = self._game
        game.error = game.error or game.fault(reason, offset)
        game.tokens.clear()
        in_tags = not self._words and self._text.startswith("[", offset)
        if not in_tags:
            game.result = UNFINISHED
        following = (tokens.LINE_END if in_tags else tokens.NEXT_GAME).search(self._text, offset)
        self._at = following.end() if following else len(self._text)
        self._unused_number = None

    def _line_start(self, offset: int) -> int:
        """Return where the line of an offset starts."""
        return self._text.rfind("\n", 0, offset) + 1

    def _line_end(self, offset: int) -> int:
        """Return where the line of an offset ends."""
        return self._text.find("\n", offset) % (len(self._text) + 1)
