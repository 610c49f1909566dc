"""Distinguishes the free text round a game from its moves, even mistyped ones."""

import re
from enum import Enum, auto

from game.records.tokens import ANY_CELL, BOARD, NUMBERED_MOVE, POSITION, WHOLE_MOVE

_WORD = re.compile(r"[^\W\d_]{2}|[^\W\d_a-zA-Z]")
_MISTYPED = re.compile(r"\b(?![a-z]{4})(?=\w*[a-i][0-9])[\w/]{3,7}\b", re.IGNORECASE)
_BLANK_ABOVE = re.compile(r"\n[^\S\n]*+\n[^\S\n]*+\Z")
_STARTS_NUMBERED = re.compile(r"\s*[0-9]{1,4}[.)](?![0-9])")
_LINES_OF_TEXT = r"(?:\s*+[^[\n]{1,200}+\n){0,5}"
_TAG_AHEAD = re.compile(rf"{_LINES_OF_TEXT}\s*+\[")
_FIRST_MOVE_AHEAD = re.compile(r"\s*+1[.)]")
_BOARD_AHEAD = re.compile(rf"\s*+(?:{BOARD.pattern})", BOARD.flags)
_NUMBER_AHEAD = re.compile(r"(?:\s*+[^\W\d][^\n]{0,200}+\n){0,5}?\s*+(?:\[|[0-9]{1,4}[.);,\t ])")
_NOTHING_AHEAD = re.compile(r"(?:\s*+[^\W\d][^\n]{0,200}+){0,5}\s*+\Z")
_INSIDE = r"(?:[^(){}[\n]|\n(?!\n)|\{[^{}]{0,500}+\})"
_BRACKETED = re.compile(rf"\(((?:{_INSIDE}|\({_INSIDE}{{0,500}}+\)){{0,1000}}+)\)")
_SET_ASIDE = re.compile(r"\{[^}]*\}|\([^()]*\)|(?:;|//|^[%#]).*\n", re.MULTILINE)


class Place(Enum):
    """Where a line stands in relation to a game."""

    BETWEEN_GAMES = auto()
    UNDER_TAGS = auto()
    UNDER_MOVES = auto()
    APART_FROM_MOVES = auto()


def has_words(text: str) -> bool:
    """Say whether a text holds anything but moves, numbers and signs."""
    return bool(_WORD.search(ANY_CELL.sub(" ", text)))


def is_blank_above(text: str, start: int) -> bool:
    """Say whether a blank line comes just before an offset."""
    return bool(_BLANK_ABOVE.search(text, max(0, start - 200), start))


def in_brackets(text: str, offset: int) -> re.Match[str] | None:
    """Return the parentheses at an offset if they hold words, and so are no variation."""
    found = _BRACKETED.match(text, offset)
    return found if found and has_words(_SET_ASIDE.sub(" ", found[1])) else None


def end_of_label(text: str, start: int, end: int, *, positions: bool) -> int | None:
    """Return where a game or a position begins on a line that opens with words about it."""
    found = NUMBERED_MOVE.search(text, start, end)
    if found and found[1] == "1" and not has_words(text[found.start() : end]):
        return None if WHOLE_MOVE.search(text, start, found.start()) else found.start()
    found = POSITION.search(text, start, end) if positions else None
    return found.start() if found and not _TAG_AHEAD.match(text, end) else None


def is_text(text: str, start: int, end: int, place: Place) -> bool:
    """Say whether a line is free text. A line that may be mistyped moves is not."""
    line = text[start:end]
    if line.lstrip().startswith("[") or NUMBERED_MOVE.search(line):
        return False
    numbered = _STARTS_NUMBERED.match(line)
    like_moves = numbered or ANY_CELL.search(line)
    before_game = bool(_TAG_AHEAD.match(text, end) or _FIRST_MOVE_AHEAD.match(text, end))
    before_game |= bool(_BOARD_AHEAD.match(text, end))
    if place is Place.BETWEEN_GAMES:
        return before_game or not like_moves
    if place is Place.UNDER_TAGS:
        return before_game and not like_moves
    if place is Place.APART_FROM_MOVES and not like_moves:
        return True
    if numbered or WHOLE_MOVE.search(line) or _MISTYPED.search(line) or ANY_CELL.match(line):
        return False
    # If the next move is numbered, its number will reveal a move that is skipped here.
    if _NUMBER_AHEAD.match(text, end):
        return before_game or not like_moves
    return not like_moves and not line.strip().isalpha() and bool(_NOTHING_AHEAD.match(text, end))
