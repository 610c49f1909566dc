"""The pieces that a record's text is made of. Every pattern here runs in linear time."""

import re
from enum import Enum, auto
from typing import NamedTuple

from game.words import printable


class Kind(Enum):
    """What a token of the move text is."""

    CELLS = auto()
    COMMENT = auto()
    PROSE = auto()  # Free text outside braces, which may hide a move.
    BOARD = auto()  # A board drawn in text.
    ANNOTATION = auto()
    OPEN = auto()
    CLOSE = auto()


class Token(NamedTuple):
    """A piece of the move text, and its offset in the file."""

    kind: Kind
    text: str
    offset: int
    number: int | None = None
    """The move number that is written before it."""


_GLUED = r"[1-9][0-9]{0,3}(?:\.|\)[ ]?[a-i][0-9])|1-0|0-1|1/2-"
_CELL = rf"[a-wyz](?:[0-9](?={_GLUED})|[0-9]{{1,2}})"
_DASH = r"[-‐‑–—−]"
_NEXT_CELL = rf"(?:[ \t]*+(?:/|{_DASH}>?|→)[ \t]*+|[x×:>\\]?){_CELL}"
_CELLS = rf"{_CELL}(?:{_NEXT_CELL}){{0,3}}+(?:(?!\w)|(?={_GLUED}))"
_HALF = r"(?:1/2|½|0[.,]5)"
_VERSUS = rf"[ \t]?(?:{_DASH}|:)[ \t]?"
_RESULT = rf"(?:1{_VERSUS}0|0{_VERSUS}1|{_HALF}(?:{_VERSUS}{_HALF})?)(?!\w)|\*(?!\*)"
_POSITION = r"""
    [1-9sxo*]{1,12}+ (?: /[1-9sxo*]{1,12}+ ){2,12}+ (?: [ \t]++[0-9] ){0,2}+ [ \t]++[xobw]\b
    (?: [ \t]++[0-9]{1,6}+(?![.)\w]) ){0,2}+"""
_CELL_ERROR = r"(?-i: \#N/A | \#[A-Z/0]{3,7}[!?] )"
"""What a spreadsheet puts in place of a value. It opens no comment, since moves may follow."""
_FENCE = r"(?:```++|~~~++)(?:[a-z]++(?=[ \t]*+\n))? | \[/?(?:code|pre)\] | </?(?:code|pre)>"
_SYMBOL = r"(?: [(\[] [^\n{}|] [)\]] | [^\s{}|] )"
_NEXT_SYMBOL = rf"(?: [ \t|,;]++ | (?<=[)\]]) (?=[(\[]) ) {_SYMBOL}"
_ROW = rf"{_SYMBOL} (?: {_NEXT_SYMBOL} ){{2,21}}+ [ \t|,;]*+ (?=[\n}}]|\Z)"
_BETWEEN_ROWS = r"[\s|,;]++ (?: [-+=]{5,80}+ [\s|]++ )?+"
_TIGHT_ROW = r"[.·012xobws*]{5,9}+ [ \t]*+ (?=[\n}]|\Z)"
_BOARD = rf"""
    (?: {_ROW} (?: {_BETWEEN_ROWS} {_ROW} ){{2,12}}+
      | {_TIGHT_ROW} (?: \s++ {_TIGHT_ROW} ){{4,8}}+ )
    (?: \s++ [12] \s++ 1-[0-6] \s++ 2-[0-6] (?!\S) )?"""
"""Rows of single symbols, bare or in brackets, then perhaps Aba-Pro's side to move and losses."""
_FLAGS = re.VERBOSE | re.IGNORECASE

TOKEN = re.compile(
    rf"""
    [\s,|"\u200b]*+
    (?: (?P<position> {_POSITION} )
      | (?P<cells> {_CELLS} )
      | (?P<board> {_BOARD} )
      | (?P<result> {_RESULT} )
      | (?P<score> [0-9]{{1,2}} (?: (?:{_VERSUS}|[ ]?/[ ]?|[ ](?:à|to)[ ]) [0-9]{{1,4}} ){{1,2}}
                   (?!\w|[.)][ ]?{_CELL}) )
      | (?P<number> (?P<digits> [0-9]{{1,6}} ) (?![0-9])
                    (?: \.0++(?!\w) | [ ]?\.(?P<second> \.+|[ ]\.\.+|{_DASH} )?
                      | … | [):] | (?!\w) ) )
      | (?P<fence> {_FENCE} )
      | (?P<tag> \[ [ \t]*+
                 (?P<name> \w++ (?: (?:[ '’-]\w++){{1,3}}+
                                    (?= [ \t:=]*+["“«][^\n"“«]*["”»][ \t]*+\] | [ ]'[^\n']*+'\] )
                                )? )
                 (?: [ \t:=]*+ " (?P<quoted> (?:[^"\\\n]++|\\.)*+ ) " [ \t]*+
                   | (?<!\[[a-i][0-9]) [ \t:=]++ (?P<loose> [^][\n]*+ ) ) \] )
      | (?P<brace> \{{ )
      | (?P<separator> ; (?= (?:[ \t,."\-*]|{_CELLS}|{_RESULT}|[0-9])*+ (?:[;\n]|$) ) )
      | (?P<semicolon> ; )
      | (?P<remark> (?: // | (?<![^\n]) (?!{_CELL_ERROR}) [%\#]+ ) (?P<rest> [^\n]*+ ) )
      | (?P<annotation> [!?]{{1,3}} | \$[0-9]{{1,3}} | \+/?- | -/?\+ | [+=\#±∓]{{1,2}} )
      | (?P<aside> \( (?P<prose> (?:(?!\b{_CELL})[^(){{}}\n])*+ ) \) )
      | (?P<open> \( )
      | (?P<close> \) )
      | (?P<filler> [.…]+ | {_DASH}+ | \*\*+ | `+ | (?<![^\n]) >[> ]*+ )
      | (?P<end> \Z )
      | (?P<junk> \S{{1,60}} )
    )""",
    _FLAGS,
)
PLAIN_MOVE = re.compile(
    r"[ \n](?:([2-9]|[1-9][0-9]{1,3})\.[ \n]?)?((?:[a-i][1-9]/?){1,2}[a-i][1-9])(?=[ \n]\w)"
)
"""A move after the first as programs write it, which is most of any archive."""

ANY_CELL = re.compile(rf"(?<![^\W\d]){_CELLS}", re.IGNORECASE)
WHOLE_MOVE = re.compile(rf"(?<![^\W\d]){_CELL}(?:{_NEXT_CELL}){{1,2}}(?!\w)", re.IGNORECASE)
NUMBERED_MOVE = re.compile(rf"(?<![\w.])([0-9]{{1,4}})[.)]++[ -]*+{_CELLS}", re.IGNORECASE)
POSITION = re.compile(rf"(?<![\w/*]){_POSITION}", _FLAGS)
BOARD = re.compile(_BOARD, _FLAGS)
FENCE_AHEAD = re.compile(rf"(?:\s*+[^\n`~]{{1,500}}+\n){{0,5}}?\s*+(?:{_FENCE})", _FLAGS)
COMMENT_END = re.compile(r'\}|\n\[\w++[ ]"')
LINE_END = re.compile(r"\n")
_GAME_START = r"\[(?!%) | 1\.(?![.-])"
_HEADING = rf"(?<=\n\n) [^\d\s(] [^\n.)]{{0,200}}+ \n++ (?:{_GAME_START})"
NEXT_GAME = re.compile(rf"\n [ \t]*+ (?= {_GAME_START} | {_HEADING} | {_BOARD} )", _FLAGS)
DOUBLE_FORFEIT = re.compile(rf"0{_VERSUS}0|-/-")

_ESCAPE = re.compile(r'\\(?:(["\\])|u([0-9a-f]{4}))')
_BRACE_ESCAPE = re.compile(r"\\u(007[bd]|005c)")
_SPACES = re.compile(r"\s{2,}|[^\S ]")


def tag_name(token: re.Match[str]) -> str:
    """Return a tag's name as one word: `White Elo` is `WhiteElo`."""
    first, *others = re.split(r"\W", token["name"])
    return first + "".join(word[0].upper() + word[1:] for word in others)


def tag_value(token: re.Match[str]) -> str:
    """Return a tag's value, without its quotes and escapes."""
    if token["quoted"] is not None:
        return _ESCAPE.sub(lambda escape: escape[1] or chr(int(escape[2], 16)), token["quoted"])
    value = token["loose"].strip()
    quoted = len(value) > 1 and value[0] in "\"'“”„«‘" and value[-1] in "\"'“”»’"
    return value[1:-1].strip() if quoted else value


def quote(value: str) -> str:
    """Return a tag's value as it is written, on one line whatever it holds."""
    return '"' + printable(value.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def comment_text(text: str) -> str:
    """Return a comment on one line, safe to print."""
    return printable(_SPACES.sub(" ", text).strip())


def braced(comment: str) -> str:
    """Return a comment as it is written. PGN cannot nest braces, so its own are escaped."""
    text = _BRACE_ESCAPE.sub(r"\\u005cu\1", comment_text(comment))
    if "}" in text:
        text = text.replace("{", "\\u007b").replace("}", "\\u007d")
    return f"{{{text}}}"


def unescaped(text: str) -> str:
    """Undo the escapes that `braced` writes."""
    return _BRACE_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)


def result_of(text: str) -> str | None:
    """Return the standard spelling of a result, if the text is one."""
    text = text.strip()
    if text.lower() in ("draw", "nul", "nulle", "match nul", "="):
        return "1/2-1/2"
    if not re.fullmatch(_RESULT, text):
        return None
    if text == "*":
        return text
    return {"10": "1-0", "01": "0-1"}.get(re.sub("[^0-9]", "", text), "1/2-1/2")
