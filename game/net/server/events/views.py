"""What each of an event's links is told. The part that all share is worked out once."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from msgspec import Raw, json

from game.net.links import EVENT_PATH, PATH
from game.net.server.events.event import Event, Pairing
from game.net.server.events.standings import standings
from game.records.tree import UNFINISHED

Fields = dict[str, object]


class EventView:
    """An event and the results of its games, by their ids, at one moment."""

    def __init__(self, event: Event, results: Mapping[int, str]) -> None:
        self.event, self.results = event, results
        self.roles = event.roles()
        self._names = {player.id: player.name for player in event.players}
        self._players = {player.key: player for player in event.players}
        self._current = event.current
        self._games = {player: game for game in self._current for player in game.players}
        self.in_play = any(results[game.id] == UNFINISHED for game in self._current)
        """Whether a game of the current round has no result."""

    @cached_property
    def last_round(self) -> int:
        """The round with which the event will end."""
        return self.event.last_round

    @property
    def over(self) -> bool:
        """Whether the last round has been played."""
        return not self.in_play and self.event.round >= self.last_round

    def game_path(self, key: str, game: Pairing) -> str:
        """Return the path at which a key's holder plays a game, or else watches it."""
        player = self._players.get(key)
        if player and player.id in game.players:
            return PATH.format(key=game.keys[game.players.index(player.id)])
        return PATH.format(key=game.keys.watch)

    def state(self, key: str, link: Callable[[str], str] = str, *, history: bool) -> Fields:
        """Describe the event to a key's holder, with the games of all rounds or of this one.

        `link` makes a link of a path.
        """
        event, role, player = self.event, self.roles[key], self._players.get(key)
        game = self._games.get(player.id) if player else None
        state = self._shared | {
            "role": role,
            "you": player and {"id": player.id, "name": player.name, "status": player.status},
            "seat": game and link(self.game_path(key, game)),
            "to_play": game.id if game and self.results[game.id] == UNFINISHED else None,
            "games": self._all_games if history else self._round_games,
        }
        if role == "organiser":

            def own(key: str) -> str | None:
                return link(EVENT_PATH.format(key=key)) if key else None

            state["round_limit"] = event.rounds
            state["links"] = {"join": own(event.join), "watch": own(event.watch)}
            state["players"] = [
                {"id": p.id, "name": p.name, "status": p.status, "link": own(p.key)}
                for p in event.players
            ]
        return state

    @cached_property
    def _shared(self) -> Fields:
        """The fields that every link gets."""
        event = self.event
        byes = [{"round": bye.round, "name": self._names[bye.player]} for bye in event.byes]
        return {
            "name": event.name,
            "system": event.system,
            "round": event.round,
            "rounds": self.last_round,
            "in_play": self.in_play,
            "over": self.over,
            "open": event.open,
            "standings": Raw(json.encode(standings(event, self.results))),
            "byes": Raw(json.encode(byes)),
        }

    @cached_property
    def _all_games(self) -> Raw:
        """The games of every round."""
        return self._listed(self.event.pairings)

    @cached_property
    def _round_games(self) -> Raw:
        """The games of the current round."""
        return self._listed(self._current)

    def _listed(self, games: Iterable[Pairing]) -> Raw:
        """Encode some games, each with the path at which it can be watched."""
        listed = [
            {
                "id": game.id,
                "round": game.round,
                "first": self._names[game.players[0]],
                "second": self._names[game.players[1]],
                "result": self.results[game.id],
                "watch": PATH.format(key=game.keys.watch),
            }
            for game in games
        ]
        return Raw(json.encode(listed))
