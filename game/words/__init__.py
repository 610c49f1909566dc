"""Translated text for the rules' codes and options, shared by every interface."""

import errno
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Protocol

from game.i18n import _
from game.rules import GAMES, Position, Refusal, Side
from game.words import abalone, blocus


class Wording(Protocol):
    """What each game's module in this package provides."""

    def name(self) -> str: ...
    def sides(self) -> tuple[str, str]: ...
    def standing(self, position: Position, side: Side) -> str: ...
    def move_help(self) -> str: ...
    def option_titles(self) -> Mapping[str, str]: ...
    def choice(self, option: str, value: str, /) -> str: ...
    def rules(self, position: Position, /) -> Sequence[tuple[str, str]]: ...


_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "œ": "oe", "æ": "ae", "’": "'"}
)
_WORDINGS: dict[str, Wording] = {"blocus": blocus, "abalone": abalone}


def of(game: str) -> Wording:
    """Return a game's words."""
    return _WORDINGS[game]


def refusal(code: Refusal) -> str:
    """Say why a move is illegal."""
    return {
        Refusal.MALFORMED: _("That is not how a move is written"),
        Refusal.GAME_OVER: _("The game is over"),
        Refusal.OFF_BOARD: _("That cell is not on the board"),
        Refusal.OCCUPIED: _("That cell is occupied"),
        Refusal.CONDEMNED: _("That cell is condemned"),
        Refusal.NOT_ADJACENT: _("A pawn steps to an adjacent cell"),
        Refusal.PLACE_FIRST: _("Place the pawn first: name one cell"),
        Refusal.MUST_CONDEMN: _("A turn is a step, then a cell to condemn"),
        Refusal.NOT_YOUR_MARBLE: _("You have no marble there"),
        Refusal.NOT_A_LINE: _("The marbles must form a line"),
        Refusal.ONE_CELL_ONLY: _("Marbles move by one cell"),
        Refusal.TOO_MANY_MARBLES: _("At most three marbles move"),
        Refusal.OWN_MARBLE_IN_THE_WAY: _("Your own marble is in the way"),
        Refusal.OWN_MARBLE_OFF: _("You cannot move your own marble off the board"),
        Refusal.BROADSIDE_BLOCKED: _("A broadside move cannot push"),
        Refusal.ONE_AGAINST_ONE: _("One against one cannot push"),
        Refusal.TWO_AGAINST_TWO: _("Two against two cannot push"),
        Refusal.THREE_AGAINST_THREE: _("Three against three cannot push"),
        Refusal.OUTNUMBERED: _("Pushing takes more marbles than the opponent has in the line"),
        Refusal.WRONG_LANDING: _("That is not where the line ends up"),
        Refusal.AMBIGUOUS_WAY: _("Two moves lead there: choose an arrow"),
        Refusal.OUT_OF_TURN: _("It is not your turn"),
        Refusal.NO_DRAWS: _("This game has no draws"),
        Refusal.NO_OFFER: _("There is no offer to answer"),
        Refusal.NOTHING_TO_TAKE_BACK: _("There is no move to take back"),
    }[code]


def side_name(game: str, side: Side) -> str:
    """Name a side by its colour."""
    return of(game).sides()[side]


def standing(position: Position, side: Side) -> str:
    """Say how a side is doing."""
    return of(position.game).standing(position, side)


def start_name(start: Position) -> str:
    """Name a start by its variant, and any other option that is not the default."""
    game = GAMES[start.game]
    if (chosen := game.choices_of(start)) is None:
        return _("Custom position")
    named = (o for o in game.options if o.name == game.option or chosen[o.name] != o.default)
    return " · ".join(of(game.name).choice(option.name, chosen[option.name]) for option in named)


def level_name(level: int) -> str:
    """Name one of the computer's levels."""
    names = (
        *(_("Beginner"), _("Novice"), _("Casual"), _("Keen")),
        *(_("Skilled"), _("Expert"), _("Master"), _("Champion")),
    )
    return _("Level {number}, {name}").format(number=level, name=names[level - 1])


def os_error(error: OSError) -> str:
    """Say why a file cannot be used. Python has the system's reasons in English only."""
    return {
        errno.ENOENT: _("No such file or directory"),
        errno.EISDIR: _("Is a directory"),
        errno.ENOTDIR: _("Not a directory"),
        errno.EACCES: _("Permission denied"),
        errno.EROFS: _("Read-only file system"),
        errno.ENOSPC: _("No space left on device"),
    }.get(error.errno or 0, error.strerror or str(error))


def folded(text: str) -> str:
    """Return a text without case or accents, for comparing and searching."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    return "".join(c for c in letters if not unicodedata.combining(c))


def searchable(text: str) -> str:
    """Return a text as searches compare it: folded, printable, and with single spaces."""
    return folded(printable(" ".join(text.split())))


def name_words(name: str) -> list[str]:
    """Split a name into its words, as searches compare them."""
    return searchable(name).replace(",", " ").split()


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Return what the spellings of a name share, such as `Béta, Alpha` and `alpha beta`."""
    return " ".join(sorted(name_words(name)))


def printable(text: str) -> str:
    """Spell out the characters that could steer a terminal or break a line, as `\\u001b`."""  # noqa: D301
    if text.isprintable():
        return text
    return "".join(f"\\u{ord(c):04x}" if _is_control(c) else c for c in text)


def _is_control(character: str) -> bool:
    """Say whether a character is a control, a line break, a bidi override or half a surrogate."""
    overrides = "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"
    return overrides or unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
