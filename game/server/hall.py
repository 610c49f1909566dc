"""All of a server's games. One is in memory only while somebody is there or its clock runs."""

from game.i18n import _
from game.server.limits import ServerLimits
from game.server.messages import GONE, RESTARTING, RefusedError
from game.server.room import Room
from game.server.sheet import Sheet
from game.server.sheet_file import Keys, SheetFile


class Hall:
    """Finds a room by a key. Its methods raise `OSError`, as the file's do."""

    def __init__(self, sheets: SheetFile, limits: ServerLimits) -> None:
        self.limits = limits
        self._sheets = sheets
        self._rooms: dict[str, Room] = {}

    def open(self, keys: Keys, sheet: Sheet) -> None:
        """Make a game, or raise `RefusedError` when there are too many."""
        if self._sheets.unfinished() >= self.limits.games:
            raise RefusedError(_("This server has too many games: try again later"))
        self._sheets.add(keys, sheet)

    def find(self, key: str) -> Room | None:
        """Return the room that a key opens."""
        if key not in self._rooms and (found := self._sheets.find(key)):
            room = Room(*found, self._sheets, self.limits)
            self._rooms.update(dict.fromkeys(room.keys, room))
        return self._rooms.get(key)

    def replace(self, keys: Keys, sheet: Sheet) -> None:
        """Put a new game in place of one that has not begun. Its readers come back to it."""
        if (found := self._sheets.find(keys.watch)) and not found[1].moves:
            self._clear(keys, RESTARTING)
            self._sheets.add(keys, sheet)

    def forget(self, keys: Keys) -> None:
        """Make a game's links open nothing."""
        self._clear(keys, GONE)
        self._sheets.remove(keys)

    def sweep(self) -> None:
        """Forget the games that have expired, and put away those where nothing is happening."""
        for keys in self._sheets.expired(self.limits):
            self.forget(keys)
        self._rooms = {key: room for key, room in self._rooms.items() if not room.asleep}

    def close(self) -> None:
        """Send everyone away."""
        for room in set(self._rooms.values()):
            room.close(RESTARTING)

    def _clear(self, keys: Keys, code: int) -> None:
        """Empty a game's room, and put it away."""
        if room := self._rooms.get(keys.watch):
            room.close(code)
        for key in keys:
            self._rooms.pop(key, None)
