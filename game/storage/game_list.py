"""A list of games to replay. Each is read when it is first looked at, so any list opens at once."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Self

from game.records import Entry, Hints
from game.records.reader import NO_HINTS, read_game
from game.records.splitting import split_games
from game.storage.saved_games import SavedGames

_KEPT = 64


class Library:
    """The saved games, or those of one text."""

    def __init__(self, size: int, read: Callable[[int], Entry], paths: Sequence[Path] = ()) -> None:
        self.size = size
        self.entry = lru_cache(_KEPT)(read)
        self.paths = paths
        """The file of each game, when they are saved games."""

    @classmethod
    def saved(cls, store: SavedGames) -> Self:
        """List the saved games, the last played first."""
        paths = list(store.paths())
        return cls(len(paths), lambda index: store.load(paths[index]), paths)

    @classmethod
    def of_text(cls, text: str, source: str = "", hints: Hints = NO_HINTS) -> Self:
        """List the games of a file's text or of the clipboard's."""
        games = list(split_games([text.replace("\r\n", "\n")]))
        return cls(len(games), lambda index: read_game(games[index], hints, source))
