"""Cuts a text of any length into games, holding only a window of it at a time."""

import re
from collections.abc import Iterable, Iterator

from game.i18n import _
from game.records import dates
from game.records.errors import MAX_GAME_LENGTH, RecordError, game_too_big
from game.records.raw import RawGame
from game.records.scanner import Scanner

_WINDOW = 2 * MAX_GAME_LENGTH
_LONE_POSITION = re.compile(r"\s*+[^\s/]++(/[^\s/]++){2,}+ +[\w ]{1,30}\s*+")
_NEXT_GAME = re.compile(r'\n(?=\[\w++ "|1\.(?![.-]))')


def split_games(pieces: Iterable[str]) -> Iterator[RawGame]:
    """Yield the games of a text that comes in pieces. There is always at least one."""
    pieces = iter(pieces)
    text, line, passed, found = _filled("", pieces), 1, 0, False
    if _LONE_POSITION.fullmatch(text):  # However malformed, so that its fault can be named.
        yield RawGame(text, 0, 1, tags={"FEN": text.strip()})
        return
    orders: set[str] = set()
    while text:
        whole, done = len(text) < _WINDOW, 0
        orders |= dates.orders_in(text)
        for raw in Scanner(text, line):
            if not whole and raw.offset >= MAX_GAME_LENGTH:
                break
            if raw.end - raw.offset > MAX_GAME_LENGTH:
                raw.error = raw.fault(game_too_big())
            found, done, raw.passed = True, raw.end, passed
            raw.date_order = min(orders) if len(orders) == 1 else ""
            yield raw
        if whole:
            break
        if not done:
            found, done = True, len(text)
            yield RawGame(text, 0, line, end=done, error=RecordError(game_too_big(), line))
        if done == len(text):
            text, line = _from_next_game(pieces, line + text.count("\n"))
        else:
            text, line = text[done:], line + text.count("\n", 0, done)
        text, passed = _filled(text, pieces), passed + done
    if not found:
        yield RawGame("", 0, 1, error=RecordError(_("no game found")))


def _filled(text: str, pieces: Iterator[str]) -> str:
    """Lengthen a text until it fills the window, or there is no more."""
    parts, length = [text], len(text)
    while length < _WINDOW and (piece := next(pieces, None)) is not None:
        parts.append(piece)
        length += len(piece)
    return "".join(parts)


def _from_next_game(pieces: Iterator[str], line: int) -> tuple[str, int]:
    """Pass over the rest of a game that is too big. Return what follows, and its line."""
    tail = "\n"
    line -= 1
    for piece in pieces:
        text = tail + piece
        if start := _NEXT_GAME.search(text):
            return text[start.end() :], line + text.count("\n", 0, start.end())
        tail = text[-100:]
        line += text.count("\n", 0, len(text) - len(tail))
    return "", line
