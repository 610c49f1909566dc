"""Finds a player's games in the library: which player a text means, and their side in each game."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from game import words
from game.i18n import _
from game.records import dates
from game.records.identity import ID_TAG, OUR_ID
from game.records.tree import UNFINISHED, UNKNOWN_PLAYER
from game.rules import Side
from game.session import descriptions
from game.session.seats import own_side, seats_of
from game.storage.library import GameQuery, Listing, Source
from game.storage.library.indexed_game import EVENT_TAGS
from game.words import name_key, name_words, printable, searchable

_DEFAULT_NAMES = "Player", "Player 1", "Player 2", UNKNOWN_PLAYER
_NAMES_LISTED = 8


class PlayerError(Exception):
    """A text means no player, or several. The message says which."""

    def __init__(self, message: str, candidates: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.candidates = candidates
        """The names that it may mean, those with the most games first."""


class Rival(NamedTuple):
    """The other side of a game."""

    name: str
    search: str | None
    """The text that finds them: empty for the local player, None if they have no name."""


@dataclass(frozen=True)
class PlayedGame:
    """A game of the library, from one player's side."""

    listing: Listing
    side: Side
    my_name: str
    """The local player's, from the settings."""

    @cached_property
    def rival(self) -> Rival:
        """The opponent. The local player is one opponent, under all their names."""
        header, other = self.listing.header, self.side.other
        if own_side(header, [self.my_name], saved=self.listing.source is Source.SAVED) == other:
            return Rival(printable(self.my_name) or _("You"), "")
        if (name := header.players[other]) in _DEFAULT_NAMES or not name_key(name):
            return Rival(_("Unnamed"), None)
        if level := seats_of(header)[other].level:
            return Rival(words.level_name(level), name)
        return Rival(descriptions.player_name(header, other), name)


@dataclass
class Player:
    """Someone who has games in the library."""

    name: str
    local: bool
    """Whether it is the person at this machine."""
    games: list[PlayedGame] = field(default_factory=list)
    """The latest first."""
    unclear: list[Listing] = field(default_factory=list)
    """The other games, which have the name on both sides or do not show whose side was whose."""

    def left_out(self, game: str | None) -> int:
        """Count the unclear games of Blocus, of Abalone, or with None of both."""
        return sum(game in (None, listing.game) for listing in self.unclear)


def query_for(text: str, my_name: str) -> GameQuery:
    """Return the search for the games that `player_among` needs. No text means the local player."""
    if name_key(text) in ("", name_key(my_name)):
        return GameQuery(mine=True, my_name=my_name)
    return GameQuery(player=text, whole_names=True)


def player_among(listings: Iterable[Listing], text: str, my_name: str) -> Player:
    """Return the player that a text means, with their games. Raises `PlayerError`.

    A whole name means only that player. A part of a name will do if no other name has it. If
    a text turns out to mean the local player, ask again with no text to get all their games.
    """
    games = distinct_games(listings)
    if query_for(text, my_name).mine or _means_you(games, text):
        return _local_player(games, my_name)
    name = _only_name(games, text)
    if (key := name_key(name)) == name_key(my_name):
        return _local_player(games, my_name)
    player = Player(printable(name), local=False)
    for listing in games:
        sides = [side for side in Side if name_key(listing.players[side]) == key]
        if len(sides) == 1:
            player.games.append(PlayedGame(listing, sides[0], my_name))
        elif sides:
            player.unclear.append(listing)
    return player


def distinct_games(listings: Iterable[Listing]) -> list[Listing]:
    """Return each game once, in the same order, without studies and damaged files."""
    games = [each for each in listings if each.source is not Source.STUDY and not each.damaged]
    same_moves = Counter(game.moves for game in games)
    found: dict[Hashable, Listing] = {}
    for game in games:
        key = _identity(game, may_be_copy=same_moves[game.moves] > 1)
        found[key] = max(found[key], game, key=_completeness) if key in found else game
    return list(found.values())


def _identity(listing: Listing, *, may_be_copy: bool) -> Hashable:
    """Return what the copies of a game share, however they spell the names and the date."""
    tags = listing.tags
    if OUR_ID.fullmatch(game_id := tags.get(ID_TAG, "")):
        return game_id
    if listing.source is Source.SAVED or not may_be_copy:
        return listing.id
    written = dates.written(tags)
    when = listing.possible_dates or written, *dates.remainder(written)
    where = (searchable(tags.get(name, "")) for name in EVENT_TAGS)
    what = listing.start_fen, listing.moves, listing.result, *map(name_key, listing.players)
    return what, when, game_id, *where


def _completeness(listing: Listing) -> tuple[bool, int, bool]:
    """Rank the copies of a game: a finished one, then the longest, then the one played here."""
    return listing.result != UNFINISHED, listing.plies, listing.source is Source.SAVED


def _means_you(games: Sequence[Listing], text: str) -> bool:
    """Say whether a text is what lists call the local player, and is nobody's real name."""
    keys = (name_key(name) for game in games for name in game.players)
    return name_key(text) in ("you", name_key(_("You"))) and name_key(text) not in keys


def _only_name(games: Sequence[Listing], text: str) -> str:
    """Return the usual spelling of the one name that a text means. Raises `PlayerError`."""
    parts, spellings = name_words(text), Counter(name for game in games for name in game.players)
    names: dict[str, str] = {}
    for name, _count in spellings.most_common():
        if all(part in name_key(name) for part in parts):
            names.setdefault(name_key(name), name.strip())
    if whole := names.get(name_key(text)):
        return whole
    candidates = list(names.values())
    if not candidates:
        message = _("The library has no game of a player named “{name}”")
        raise PlayerError(message.format(name=printable(text)))
    if len(candidates) > 1:
        listed = "; ".join([*candidates[:_NAMES_LISTED], "…"][: len(candidates)])
        message = _("“{name}” matches several players: {names}")
        raise PlayerError(printable(message.format(name=text, names=listed)), candidates)
    return candidates[0]


def _local_player(games: Sequence[Listing], my_name: str) -> Player:
    """Return the local player. In the saved games, a name that they once used is theirs too."""
    saved = (game.header for game in games if game.source is Source.SAVED)
    used = (game.players[side] for game in saved if (side := own_side(game, ())) is not None)
    names = [my_name, *(name for name in dict.fromkeys(used) if name not in _DEFAULT_NAMES)]
    player = Player(printable(my_name) or _("You"), local=True)
    for listing in games:
        here = listing.source is Source.SAVED
        if (side := own_side(listing.header, names if here else [my_name], saved=here)) is None:
            player.unclear.append(listing)
        else:
            player.games.append(PlayedGame(listing, side, my_name))
    return player
