"""The player's saved games."""

from itertools import islice
from pathlib import Path

from msgspec import Struct

from game.app import routes
from game.app.faces.svg import face_url
from game.app.interface import Tool
from game.i18n import _, ngettext
from game.records import Record
from game.records.tree import UNFINISHED
from game.rules import Side
from game.session import descriptions
from game.session.seats import lone_player, seats_of
from game.web.routes import GameList
from game.web.screens.base import Screen, Services, State
from game.web.screens.sharing import Export, exported

_PAGE = 15


class More(Struct, tag="more"):
    """A command: list some older games too."""


class DownloadGame(Struct, tag="download-game"):
    """A command: save a game as a file, by its place in the list."""

    index: int


class GameListScreen(Screen):
    """Lists the games, the last played first, and reads only those that are listed."""

    name, commands = "games", More | DownloadGame

    def __init__(self, services: Services) -> None:
        super().__init__(services, GameList())
        self._paths = [*self.profile.games.paths()]
        self._rows: list[State] = []
        self.handle(More())

    def handle(self, command: More | DownloadGame) -> None:
        if isinstance(command, More):
            listed = len(self._rows)
            page = islice(enumerate(self._paths), listed, listed + _PAGE)
            self._rows += [self._row(index, path) for index, path in page]
        elif isinstance(record := self.profile.games.load(self._paths[command.index]), Record):
            self.events.append(exported(Export("file"), record, record.end))

    def state(self) -> State:
        more = len(self._rows) < len(self._paths)
        return {
            "rows": self._rows,
            "more": Tool("more", _("Older games"), More()) if more else None,
        }

    def _row(self, index: int, path: Path) -> State:
        """Describe a game, or say why its file cannot be read."""
        record = self.profile.games.load(path)
        if not isinstance(record, Record):
            return {"title": _("This game cannot be read"), "detail": record.briefly()}
        seats, outcome = seats_of(record), record.outcome()
        you = lone_player(seats)
        moves = ngettext("{count} move", "{count} moves", (record.end.ply + 1) // 2)
        go_on = Tool("continue", _("Continue"), routes.Continue(str(path)))
        replay = Tool("replay", _("Replay"), routes.Replay(str(path)))
        return {
            "title": " – ".join(descriptions.player_name(record, side) for side in Side),
            "result": descriptions.headline(record, outcome, you),
            "won": you is not None and outcome is not None and outcome.winner == you,
            "detail": f"{descriptions.title(record)} · {moves}",
            "date": record.tags.get("Date", ""),
            "face": None if you is None else face_url(seats[you.other].name),
            "open": go_on if record.result == UNFINISHED else replay,
            "download": Tool("download", _("Download"), DownloadGame(index)),
        }
