"""Links that carry a position or a game after their `#`, so that no server ever sees it."""

import base64
import string
import zlib
from urllib.parse import quote, unquote

from game.i18n import _
from game.records import Node, Record, RecordError, read_text, write_record
from game.rules import GAMES, Position, PositionError, parse_position

MAX_LENGTH = 16_000
"""Of a link's fragment, in characters."""
_MAX_TEXT = 64_000
"""Of the record in a link, in bytes once it is decompressed."""
_AFTER_LINK = string.punctuation.replace("-", "").replace("_", "") + "»”\u2019… \u00a0\u202f"
"""What a message may leave stuck to a link. Base64 needs the hyphen and the underscore."""
_SHARED_TAGS = ("Date", "Termination")


def position_fragment(position: Position) -> str:
    """Return the fragment that opens a position."""
    return "position=" + quote(position.fen().replace(" ", "_"), safe="/")


def game_fragment(record: Record) -> str:
    """Return the fragment that opens a game: its players, main line and result."""
    node = root = Node(record.root.position)
    for played in record.end.path()[1:]:
        node = node.add(played.move)
    tags = {name: record.tags[name] for name in _SHARED_TAGS if name in record.tags}
    text = write_record(Record(root, record.players, record.result, tags))
    packed = zlib.compress(text.encode(errors="replace"), 9)
    return "game=" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def daily_fragment(game: str) -> str:
    """Return the fragment that opens a game's daily puzzle."""
    return f"daily={game}"


def daily_game(fragment: str) -> str | None:
    """Return the game whose daily puzzle a link opens, if it opens one."""
    return next((game for game in GAMES if fragment.startswith(daily_fragment(game))), None)


def read_fragment(fragment: str) -> Record:
    """Return what a link carries, or raise `RecordError`. A position is a game without moves."""
    if len(fragment) > MAX_LENGTH:
        raise RecordError(_("This link is too long to hold a game."))
    kind, _equals, value = unquote(fragment).rstrip(_AFTER_LINK).partition("=")
    try:
        if kind == "position":
            return Record(Node(parse_position(value.replace("_", " "))))
        if kind == "game":
            unpacker = zlib.decompressobj()
            data = unpacker.decompress(base64.urlsafe_b64decode(value + "=="), _MAX_TEXT)
            if unpacker.eof and isinstance(first := next(read_text(data.decode()), None), Record):
                return first
    except (PositionError, ValueError, zlib.error):
        pass
    raise RecordError(_("This link is damaged or cut short. Ask for it again."))
