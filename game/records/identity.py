"""The id that a game keeps, whatever its file or its title becomes."""

import re
import secrets
from hashlib import blake2b

from game.records.tree import Record

ID_TAG = "GameId"
_ID_BYTES = 8
OUR_ID = re.compile("[0-9a-f]{16}")


def new_id() -> str:
    """Return a random id for a new game."""
    return secrets.token_hex(_ID_BYTES)


def game_id(record: Record) -> str:
    """Return a game's id. It is always 16 hexadecimal digits, so it is safe in a file's name.

    A record without such a tag gets a digest of its start, main line, players, date and round.
    Another program's `GameId` only joins that digest, since two files may both have a game "1".
    """
    tags = record.tags
    if OUR_ID.fullmatch(tag := tags.get(ID_TAG, "")):
        return tag
    moves = (node.move for node in record.root.main_line())
    details = (tag, *record.players, tags.get("Date", ""), tags.get("Round", ""))
    return digest(record.root.position.fen(), *details, *moves)


def digest(*parts: str) -> str:
    """Return 16 hexadecimal digits that stand for some texts."""
    text = "\n".join(parts)
    return blake2b(text.encode(errors="replace"), digest_size=_ID_BYTES).hexdigest()
