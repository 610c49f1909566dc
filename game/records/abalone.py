"""The tags of an Abalone record, which are those of the APGN format."""

import re

from game.i18n import _
from game.records import dates
from game.records.errors import excerpt
from game.records.tags import Hints, Reading, Tags
from game.records.tree import UNKNOWN_DATE, Record
from game.rules import Position, PositionError
from game.rules.abalone import ABALONE, LAYOUT
from game.rules.abalone.notation import PLAYSTRATEGY, PLAYSTRATEGY_SWAPPED
from game.rules.abalone.position import doubt_about
from game.rules.options import plain

START_TAGS = ("Variant", "Layout", "Position", "Notation")
UNKNOWN_EVENT = "?"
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
_UNSWAPPED_SINCE = "2026-04"
_POSITION = re.compile(r"([bw1-9/]+)(?: ?- ?([0-6])b([0-6])w)? ([bw])")


def header(record: Record, notation: str) -> dict[str, str]:
    """Return the tags that APGN defines, in its order."""
    start, tags = record.root.position, record.tags
    layout = ABALONE.variant_of(start)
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
    return ABALONE.parse(f"{rows} {fields[3] or 0} {fields[2] or 0} {fields[4]}")


def notation_named(text: str) -> str | None:
    """Recognise a notation: `Aba-Pro`, `abapro`, `Play Strategy`."""
    return next((name for name in ABALONE.notations if plain(name) == plain(text)), None)


def is_meant(tags: Tags) -> bool:
    """Say whether the tags point to this game."""
    return bool(tags.get("variant", "layout", "notation"))


def is_hinted(hints: Hints) -> bool:
    """Say whether the hints point to this game."""
    return bool(hints.layout or hints.notation)


def spelled_start(tags: Tags, /) -> Position | None:
    """Return the start that `Position` spells out."""
    if plain(tags.get("variant", "layout")) == "grandabalone":
        raise tags.fault("variant", _("Grand Abalone is not supported"))
    if doubt := doubt_about(tags.get("fen")):
        tags.warnings.append(tags.fault("fen", doubt))
    return tags.position("position", read_position)


def readings(tags: Tags, start: Position | None, hints: Hints) -> list[list[Reading]]:
    """Return a reading for each layout and notation. The swapped spelling has its own tier."""
    tagged = tags.read("notation", notation_named, ", ".join(ABALONE.notations))
    notation, layout, written = tagged or hints.notation, None, tags.get("variant", "layout")
    exported = plain(written) == ABALONE.name
    if exported and not tagged:
        notation, layout = hints.notation or PLAYSTRATEGY, "belgian"
    elif written and not exported and not start and not (layout := LAYOUT.read(written)):
        raise tags.fault(
            "variant",
            _('the layout "{name}" needs a Position tag; the built-in ones are {names}').format(
                name=excerpt(written), names=LAYOUT.summary
            ),
        )
    layouts = [name] if (name := layout or hints.layout) else list(ABALONE.starts)
    starts = [start] if start else [ABALONE.starts[name] for name in layouts]
    usual = [Reading(s, n) for s in starts for n in ([notation] if notation else ABALONE.notations)]
    if tagged or start or "belgian" not in layouts or notation not in (None, PLAYSTRATEGY):
        return [usual]
    swapped = [Reading(ABALONE.starts["belgian"], PLAYSTRATEGY_SWAPPED)]
    return [swapped, usual] if exported and _is_old(tags) else [usual, swapped]


def kept_tags(tags: Tags, /) -> dict[str, str]:
    """Return a tag that keeps an unknown layout's name: `Variant` if APGN defines the name."""
    name = tags.get("variant", "layout")
    if name in OTHER_LAYOUTS:
        return {"Variant": name}
    known = LAYOUT.read(name) or plain(name) in ("", "custom", ABALONE.name)
    return {} if known else {"LayoutName": name}


def variant_missing() -> str:
    """Say that several layouts fit the moves."""
    return _("the layout is missing, and the moves fit {game} with layout {variants}")


def _is_old(tags: Tags) -> bool:
    """Say whether the game dates from when PlayStrategy swapped letters and digits."""
    found = dates.readings(tags.get("utcdate", "date"))
    return bool(found) and max(found) + "~" < _UNSWAPPED_SINCE  # A year alone counts as its end.
