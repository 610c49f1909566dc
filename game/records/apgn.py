"""Abalone's tags, as the APGN format wants them."""

import re

from game.i18n import _
from game.records.tree import Record
from game.rules import GAMES, Position, PositionError

UNKNOWN_EVENT = "?"
UNKNOWN_DATE = "????.??.??"
NOTATION_TAGS = {"aba-pro": "Aba-Pro", "nacre": "Nacre", "playstrategy": "PlayStrategy"}
OTHER_LAYOUTS = (
    *("alliances", "accelium", "atomouche", "centrifugeuse", "corners", "duel", "fujiyama"),
    *("snakes_variant", "star", "the_clearing"),
)
"""The layouts that APGN names and the game lacks. With a `Position`, they keep their name."""

_UNNAMED_LAYOUTS = ("infiltration", None)
_OPTIONAL_ORDER = (
    "Termination",
    "Plies",
    "Source",
    "BlackElo",
    "WhiteElo",
    "TimeControl",
    "Annotator",
)
_POSITION = re.compile(r"([bw1-9/]+)(?: ?- ?([0-6])b([0-6])w)? ([bw])")


def header(record: Record, notation: str) -> dict[str, str]:
    """Return the tags that APGN defines, in its order."""
    start, tags = record.root.position, record.tags
    layout = GAMES[record.game].variant_of(start)
    custom = layout in _UNNAMED_LAYOUTS
    return {
        "Event": tags.get("Event", UNKNOWN_EVENT),
        "Date": tags.get("Date", UNKNOWN_DATE),
        "Black": record.players[0],
        "White": record.players[1],
        "Variant": tags.get("Variant", "custom") if custom else str(layout),
        "Result": record.result,
        "Notation": NOTATION_TAGS[notation],
        **({"SetUp": "1", "Position": write_position(start)} if custom else {}),
        **{name: tags[name] for name in _OPTIONAL_ORDER if name in tags},
        **({"FEN": start.fen()} if custom else {}),
    }


def write_position(position: Position) -> str:
    """Return APGN's `Position`, which counts the marbles that each side has lost."""
    rows, black_won, white_won, side, *_counters = position.fen().split()
    lost = f"-{white_won}b{black_won}w".replace("-0b0w", "")
    return f"{rows.translate(str.maketrans('Ss', 'bw'))}{lost} {side}"


def read_position(text: str) -> Position:
    """Read APGN's `Position`."""
    fields = _POSITION.fullmatch(" ".join(text.lower().split()))
    if not fields:
        raise PositionError(_("expected rows of b and w, any losses such as -2b4w, then b or w"))
    rows = fields[1].translate(str.maketrans("bw", "Ss"))
    return GAMES["abalone"].parse(f"{rows} {fields[3] or 0} {fields[2] or 0} {fields[4]}")
