"""The rated games whose results are not yet in `progress.json`.

Each has a copy of its record here. Deleting, damaging or replacing its file in the library
therefore changes nothing, and a result waits here until it can be counted.
"""

import datetime
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import filterfalse
from pathlib import Path
from typing import Self

from game.records import Record, read_text, write_record
from game.records.identity import game_id
from game.records.tree import UNFINISHED
from game.session.seats import lone_player, seats_of
from game.storage.json_store import JsonStore

FORMAT = 1


@lru_cache(maxsize=4)
def _parsed(text: str) -> Record | None:
    """Return the record of a text, unless it is damaged."""
    entry = next(read_text(text))
    if isinstance(entry, Record) and lone_player(seats_of(entry)) is not None:
        return entry
    return None


def _moves(record: Record) -> str:
    """Spell a record's main line."""
    return " ".join(node.move for node in record.end.path()[1:])


@dataclass(frozen=True)
class RatedGame:
    """A game in which each side has moved."""

    game_id: str
    game: str
    file: str
    """The name of its file among the saved games."""
    moves: str
    """Its main line, which shows a running copy whether another has played since."""
    text: str
    ended: datetime.date | None = None

    @property
    def record(self) -> Record:
        """A new copy of its record."""
        record = _parsed(self.text)
        assert record
        return record.copy()

    @classmethod
    def of(cls, record: Record, file: str) -> Self:
        """Describe a record as it now stands."""
        ended = None if record.result == UNFINISHED else datetime.date.today()
        return cls(game_id(record), record.game, file, _moves(record), write_record(record), ended)


@dataclass(frozen=True)
class _Content:
    """The content of `rated.json`."""

    games: tuple[RatedGame, ...] = ()
    """In the order of play."""
    helped: frozenset[str] = frozenset()
    """The ids of the unfinished games in which the player has had help."""


class RatedGames(JsonStore[_Content]):
    """Stores the rated games. At most one of Blocus and one of Abalone is unfinished."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "rated.json", FORMAT, _Content)

    def games(self, *, ended: bool) -> dict[str, RatedGame]:
        """Return the finished games or the open ones, by their ids, as the file now has them."""
        self.reload()
        games = (game for game in self.value.games if bool(game.ended) == ended)
        return {game.game_id: game for game in games if _parsed(game.text)}

    def open_game(self, game: str) -> RatedGame | None:
        """Return the unfinished rated game of Blocus, or of Abalone."""
        return next((g for g in self.games(ended=False).values() if g.game == game), None)

    def keep(self, new: RatedGame, last_moves: str | None) -> bool:
        """Store a game's new state, and say whether that was allowed.

        `last_moves` is the main line that the caller last saw here, or None for a game that it is
        opening. It is refused if another running copy has since played on, or opened a game.
        """

        def kept(old: _Content) -> _Content:
            same = [game for game in old.games if game.game_id == new.game_id]
            others = [game for game in old.games if game not in same]
            if last_moves is None:
                rivals = (game for game in others if game.game == new.game and not game.ended)
                allowed = not any(_parsed(game.text) for game in (*same, *rivals))
            else:
                allowed = any(game.moves == last_moves and not game.ended for game in same)
            return replace(old, games=(*others, new)) if allowed else old

        self.update(kept)
        return any(game is new for game in self.value.games)

    def merge(
        self, other: _Content, files: Mapping[str, str], counted: Callable[[str], bool]
    ) -> None:
        """Add another copy's games that are not counted, under their files' names here.

        A game takes the place of an earlier state of itself. One that would be a second open
        game stays out, and can only be continued unrated.
        """

        def merged(own: _Content) -> _Content:
            games = {game.game_id: game for game in own.games}
            for new in (game for game in other.games if not counted(game.game_id)):
                if old := games.get(new.game_id):
                    wanted = not old.ended and f"{new.moves} ".startswith(f"{old.moves} ")
                    wanted = wanted and (new.moves, new.ended) != (old.moves, old.ended)
                else:
                    rivals = (g for g in games.values() if not (g.ended or counted(g.game_id)))
                    wanted = bool(new.ended) or all(game.game != new.game for game in rivals)
                if wanted:
                    games[new.game_id] = replace(new, file=files.get(new.file, new.file))
            return _Content((*games.values(),), own.helped | {*filterfalse(counted, other.helped)})

        self.update(merged)

    def note_help(self, ids: Collection[str]) -> None:
        """Remember that the player has had help in some games."""
        if not self.value.helped.issuperset(ids):
            self.update(lambda old: replace(old, helped=old.helped.union(ids)))

    def forget(self, key: str) -> None:
        """Drop a game that has been counted, by its id."""

        def without(old: _Content) -> _Content:
            games = tuple(game for game in old.games if game.game_id != key)
            return _Content(games, old.helped - {key})

        self.update(without)
