"""Recognises sizes, layouts and notations however people spell them."""

import re
import unicodedata

from game.rules import GAMES

_FILLER = re.compile(r"\b(the|le|la|daisy|marguerite|layout|variant|variante|notation)\b|daisy")
_LAYOUT_ALIASES = {
    **dict.fromkeys(("classic", "classical", "classique", "default", "normal"), "standard"),
    **dict.fromkeys(("belge", "belgium"), "belgian"),
    **dict.fromkeys(("hollandaise", "neerlandaise"), "dutch_daisy"),
    **dict.fromkeys(("mur", "thewall"), "the_wall"),
    "allemande": "german_daisy",
    "suisse": "swiss_daisy",
    "alienattack": "alien",
}


def plain(text: str) -> str:
    """Reduce a name to its distinctive letters and digits, without case or accents."""
    text = unicodedata.normalize("NFKD", text).lower().replace("_", " ")
    return re.sub(r"[^a-z0-9]", "", _FILLER.sub("", text))


def size_named(text: str) -> str | None:
    """Recognise a Blocus size: `7`, `7x7`, `7 × 7`."""
    found = re.fullmatch(
        r"0?([3-9])(?:[.,]0+)?(?:\s*(?:[x×*]|by|par)\s*0?\1)?", text.strip().lower()
    )
    return found[1] if found else None


def layout_named(text: str) -> str | None:
    """Recognise an Abalone layout: `belgian`, `Belgian Daisy`, `Marguerite belge`."""
    names = {plain(layout): layout for layout in GAMES["abalone"].starts} | _LAYOUT_ALIASES
    return names.get(plain(text))


def notation_named(text: str) -> str | None:
    """Recognise an Abalone notation: `Aba-Pro`, `abapro`, `Play Strategy`."""
    return next((name for name in GAMES["abalone"].notations if plain(name) == plain(text)), None)
