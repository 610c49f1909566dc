"""What a `Termination` tag says, as programs and people word it in English and French."""

import re

from game.rules import Ending
from game.words import folded

NAMES = {
    Ending.RESIGNATION: "resignation",
    Ending.AGREEMENT: "agreement",
    Ending.TIME: "time",
    Ending.REPETITION: "repetition",
    Ending.NO_PROGRESS: "no progress",
}
"""How Blocus writes each ending that the last position does not show."""

_WORDS = {
    Ending.RESIGNATION: re.compile(r"\b(?:resign\w*|abandon(?:ne|nent)?)\b"),
    Ending.AGREEMENT: re.compile(r"\b(?:agree(?:ment|d)|accord)\b"),
    Ending.TIME: re.compile(r"\b(?:time(?:out)?|temps|flag(?:ged)?|drapeau)\b"),
}
_DRAW = re.compile(
    r"(?:game |match |partie )?(?:drawn?|nul|nulle)(?: (?:by|par) .+| agreed)?"
    r"|(?:mutual )?agreement|accord mutuel|(?:threefold )?repetition|no progress"
)


def is_draw(text: str) -> bool:
    """Say whether a termination makes the game a draw."""
    return bool(_DRAW.fullmatch(folded(text).strip(" .")))


def ending(text: str, *, drawn: bool) -> Ending:
    """Return how a game with a result ended, if its termination says so."""
    possible = (Ending.AGREEMENT,) if drawn else (Ending.RESIGNATION, Ending.TIME)
    return next((one for one in possible if _WORDS[one].search(folded(text))), Ending.DECLARED)
