"""The pieces that a record's text is made of. Every pattern here runs in linear time."""

import re
from enum import Enum, auto
from typing import NamedTuple

from game.words import printable


class Kind(Enum):
    """What a token of the move text is."""

    CELLS = auto()
    COMMENT = auto()
    ANNOTATION = auto()
    OPEN = auto()
    CLOSE = auto()


class Token(NamedTuple):
    """A piece of the move text, and its offset in the file."""

    kind: Kind
    text: str
    offset: int


_CELL = r"[a-wyz][0-9]{1,2}"
_DASH = r"[-‐‑–—−]"
_CELLS = rf"{_CELL}(?:(?:[ \t]*+(?:/|{_DASH}>?|→)[ \t]*+|[x×:>\\]?){_CELL}){{0,3}}+(?!\w)"
_HALF = r"(?:1/2|½|0[.,]5)"
_VERSUS = rf"[ \t]?(?:{_DASH}|:)[ \t]?"
RESULT = rf"(?:1{_VERSUS}0|0{_VERSUS}1|{_HALF}(?:{_VERSUS}{_HALF})?)(?!\w)|\*"

TOKEN = re.compile(
    rf"""
    [\s,|"\u200b]*+
    (?: (?P<cells> {_CELLS} )
      | (?P<result> {RESULT} )
      | (?P<number> (?P<digits> [0-9]{{1,6}} ) (?![0-9])
                    (?: [ ]?\.(?P<second> \.+|[ ]\.\.+|{_DASH} )? | … | [):] | (?!\w) ) )
      | (?P<tag> \[ [ \t]*+ (?P<name> \w++ )
                 (?: [ \t:=]*+ " (?P<quoted> (?:[^"\\\n]|\\.)*+ ) " [ \t]*+
                   | (?<!\[[a-i][0-9]) [ \t:=]++ (?P<loose> [^][\n]*+ ) ) \] )
      | (?P<braces> \{{ (?P<inside> (?:[^}}\n]++|\n(?!\[\w+[ ]"))*+ ) (?P<closed> \}} )? )
      | (?P<separator> ; (?= (?:[ \t,.\-*]|{_CELLS}|{RESULT}|[0-9])*+ (?:[;\n]|$) ) )
      | (?P<remark> (?: ; | // | (?<![^\n]) [%\#]+ ) (?P<rest> [^\n]*+ ) )
      | (?P<annotation> [!?]{{1,3}} | \$[0-9]{{1,3}} | \+/?- | -/?\+ | [+=\#±∓]{{1,2}} )
      | (?P<aside> \( (?P<prose> (?:(?!\b{_CELL})[^(){{}}\n])*+ ) \) )
      | (?P<open> \( )
      | (?P<close> \) )
      | (?P<filler> [.…]+ | {_DASH}+ )
      | (?P<end> \Z )
      | (?P<junk> \S{{1,60}} )
    )""",
    re.VERBOSE | re.IGNORECASE,
)
ANY_CELL = re.compile(rf"(?<![^\W\d]){_CELLS}", re.IGNORECASE)
STARTS_NUMBERED = re.compile(r"\s*[0-9]{1,4}[.)](?![0-9])")
NUMBERED_MOVE = re.compile(rf"(?<![\w.])[0-9]{{1,4}}[.)]++[ -]*+{_CELLS}", re.IGNORECASE)
TAG_AHEAD = re.compile(r"(?:\s*+[^[\n]{1,200}+\n){0,5}\s*+\[")
FIRST_MOVE_AHEAD = re.compile(r"\s*+1[.)]")
LINE_END = re.compile(r"\n")
NEXT_GAME = re.compile(r"\n[ \t]*(?=\[|1\.(?![.-]))")

_ESCAPE = re.compile(r'\\(?:(["\\])|u([0-9a-f]{4}))')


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
    """Return a comment on one line, safe to print and to put between braces."""
    if "}" in text:
        text = text.replace("{", "(").replace("}", ")")
    return printable(" ".join(text.split()))


def result_of(text: str) -> str | None:
    """Return the standard spelling of a result, if the text is one."""
    text = text.strip()
    if text.lower() in ("draw", "nulle", "="):
        return "1/2-1/2"
    if not re.fullmatch(RESULT, text):
        return None
    if text == "*":
        return text
    return {"10": "1-0", "01": "0-1"}.get(re.sub("[^0-9]", "", text), "1/2-1/2")
