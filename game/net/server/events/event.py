"""An event as it is stored, and each change that can be made to it. Its games hold the results."""

import itertools
import math
import random
import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from game.app.game.messages import RefusedError
from game.app.game.snapshot import LONGEST_GUEST_NAME, GameSnapshot
from game.career.ladder import nearest
from game.i18n import _
from game.net.links import Keys, new_key
from game.net.server.events import pairing
from game.rules import parse_position
from game.session.clock import TimeControl

System = Literal["swiss", "round-robin"]
Role = Literal["organiser", "join", "watch", "player"]
Status = Literal["playing", "waiting", "withdrawn"]
MOST_PLAYERS: Mapping[System, int] = {"swiss": 256, "round-robin": 64}
MOST_ROUNDS: Mapping[System, int] = {"swiss": 30, "round-robin": 100}


class ConflictError(RefusedError):
    """A request that is well formed, but that the event cannot take as it stands."""


class Player(Struct, frozen=True):
    """A person or a visitor's engine, who has a key, or else our engine, which has a rating."""

    id: int
    name: str
    key: str = ""
    rating: int = 0
    status: Status = "playing"


class Pairing(Struct, frozen=True):
    """A game: its number in the event, the ids of its players, and the keys of its links."""

    id: int
    round: int
    players: pairing.Pair
    keys: Keys


class Bye(Struct, frozen=True):
    """A point for a player who had no opponent in a round."""

    round: int
    player: int


class Event(Struct, frozen=True, kw_only=True):
    """Each change returns a new event, or raises `ConflictError`."""

    id: str
    """Not a secret."""
    name: str
    system: System
    rounds: int
    """A round robin ends sooner if everyone has met."""
    start: str
    control: str | None
    organiser: str
    join: str
    watch: str
    open: bool = True
    """Whether those who join are paired without waiting for the organiser to admit them."""
    entries: int = 0
    """How many have ever entered, which gives the next its id."""
    players: tuple[Player, ...] = ()
    pairings: tuple[Pairing, ...] = ()
    byes: tuple[Bye, ...] = ()

    @property
    def game(self) -> str:
        """The name of the game that is played."""
        return parse_position(self.start).game

    @property
    def round(self) -> int:
        """The last round that was started, or 0."""
        return self.pairings[-1].round if self.pairings else 0

    @property
    def current(self) -> list[Pairing]:
        """The games of that round, in the order of their boards."""
        number = self.round
        return [game for game in self.pairings if game.round == number]

    @property
    def last_round(self) -> int:
        """The round with which it will end. In a round robin, an entry can put that off."""
        if self.system == "swiss":
            return self.rounds
        unmet = pairing.unmet_pairs(playing := self._playing(), self._history())
        most_games = max(Counter(itertools.chain.from_iterable(unmet)).values(), default=0)
        needed = max(most_games, math.ceil(len(unmet) / max(1, len(playing) // 2)))
        return min(self.rounds, max(1, self.round + needed))

    def find_game(self, number: int) -> Pairing | None:
        """Return the game that has a number."""
        return self.pairings[number - 1] if 0 < number <= len(self.pairings) else None

    def roles(self) -> dict[str, Role]:
        """Return what each key is for."""
        roles: dict[str, Role] = {player.key: "player" for player in self.players if player.key}
        return roles | {self.organiser: "organiser", self.join: "join", self.watch: "watch"}

    def with_person(self, name: str, *, admitted: bool) -> Self:
        """Enter a player who gets a link."""
        if self.free_name(name) != name:
            raise ConflictError(_("That name is taken: add an initial, or choose another"))
        status: Status = "playing" if admitted else "waiting"
        return self._with_player(Player(self.entries + 1, name, new_key(), status=status))

    def with_computer(self, rating: int) -> Self:
        """Enter our engine, under the name of the nearest character."""
        name = self.free_name(nearest(self.game, rating).name)
        return self._with_player(Player(self.entries + 1, name, rating=rating))

    def free_name(self, name: str) -> str:
        """Return a name, with a number after it if it is taken."""
        stem = name[: LONGEST_GUEST_NAME - len(" 999")].rstrip()
        names = itertools.chain([name], (f"{stem} {number}" for number in itertools.count(2)))
        taken = {comparable(player.name) for player in self.players}
        return next(name for name in names if comparable(name) not in taken)

    def with_status(self, player: int, status: Status) -> Self:
        """Admit or withdraw a player. One who is withdrawn before any round is removed."""
        if not any(other.id == player for other in self.players):
            raise ConflictError(_("The event has no such player"))
        paired = any(player in game.players for game in self.pairings)
        if status == "withdrawn" and not (paired or any(b.player == player for b in self.byes)):
            return replace(self, players=tuple(p for p in self.players if p.id != player))
        players = (replace(p, status=status) if p.id == player else p for p in self.players)
        return replace(self, players=tuple(players))

    def with_next_round(self, points: Mapping[int, float]) -> Self:
        """Pair a round, and award its byes."""
        playing, history, number = self._playing(), self._history(), self.round + 1
        if len(playing) < 2:
            raise ConflictError(_("A round needs at least two players"))
        chance = random.Random(f"{self.id} {number}")
        if self.system == "swiss":
            byes = Counter(bye.player for bye in self.byes)
            scores = {player: points[player] for player in playing}
            pairs = pairing.swiss(scores, history, byes, self.rounds - number, chance)
        else:
            pairs = pairing.round_robin(playing, history, chance)
        ids = itertools.count(len(self.pairings) + 1)
        games = (Pairing(next(ids), number, pair, Keys.new()) for pair in pairs)
        paired = replace(self, pairings=(*self.pairings, *games))
        return replace(paired, byes=(*self.byes, *paired._new_byes()))

    def new_game(self, game: Pairing) -> GameSnapshot:
        """Return a pairing's game, before its first move."""
        by_id = {player.id: player for player in self.players}
        first, second = (by_id[player] for player in game.players)
        return replace(
            GameSnapshot.new(parse_position(self.start), TimeControl.read(self.control or "")),
            names=(first.name, second.name),
            ratings=(first.rating, second.rating),
            event=self.name,
            event_round=game.round,
        )

    def _with_player(self, player: Player) -> Self:
        """Add a player, if there is room."""
        if len(self.players) >= (most := MOST_PLAYERS[self.system]):
            raise ConflictError(_("The event is full: it takes {count} players").format(count=most))
        return replace(self, entries=player.id, players=(*self.players, player))

    def _new_byes(self) -> list[Bye]:
        """Return the byes that are due once a round is paired.

        In a round robin all play as many games, so all must get as many byes: one, for the first
        round without a game. A latecomer's is a round that they missed, and comes with the last.
        """
        seated = {(game.round, player) for game in self.pairings for player in game.players}
        playing, rounds = self._playing(), [self.round]
        if self.system == "round-robin":
            if not pairing.unmet_pairs(playing, self._history()):
                rounds += range(1, self.round)
            playing = [p for p in playing if all(bye.player != p for bye in self.byes)]
        free = ((p, [number for number in rounds if (number, p) not in seated]) for p in playing)
        return [Bye(numbers[0], player) for player, numbers in free if numbers]

    def _playing(self) -> list[int]:
        """Return the ids of those who are to be paired, in the order of their entry."""
        return [player.id for player in self.players if player.status == "playing"]

    def _history(self) -> list[list[pairing.Pair]]:
        """Return the pairs of each round so far."""
        rounds = itertools.groupby(self.pairings, lambda game: game.round)
        return [[game.players for game in games] for _number, games in rounds]


@lru_cache(maxsize=4096)
def comparable(name: str) -> str:
    """Return a name without its case, its spacing, its Unicode form or anything invisible."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return "".join(filter(_is_visible, folded))


def _is_visible(character: str) -> bool:
    """Say whether a character leaves a mark. Unicode's fillers and variation selectors do not."""
    blank = character in "\u034f\u115f\u1160\u2800" or "\ufe00" <= character <= "\ufe0f"
    return not (blank or character.isspace() or unicodedata.category(character) == "Cf")
