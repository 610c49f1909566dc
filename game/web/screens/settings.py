"""The backup, and the settings that the window has too.

The page keeps two of its own: the sound, and tap to confirm.
"""

from msgspec import Struct

from game import __version__
from game.app.interface import Notice
from game.i18n import LANGUAGES, SYSTEM, _, set_language
from game.storage import backup
from game.storage.settings import LONGEST_NAME
from game.web import routes
from game.web.screens.base import Download, Screen, Services, State


class ChooseLanguage(Struct, tag="language"):
    """A command: speak one of `LANGUAGES`, or the browser's."""

    code: str


class Rename(Struct, tag="rename"):
    """A command: name the player, or with index 1 the second player."""

    index: int
    name: str


class ShowRemarks(Struct, tag="remarks"):
    """A command: let the characters speak, or not."""

    shown: bool


class BackUp(Struct, tag="back-up"):
    """A command: save a backup as a file."""


class Restore(Struct, tag="restore"):
    """A command: merge a backup in."""

    data: bytes


Command = ChooseLanguage | Rename | ShowRemarks | BackUp | Restore


class SettingsScreen(Screen):
    """Changes `settings.json`."""

    name, commands = "settings", Command

    def __init__(self, services: Services) -> None:
        super().__init__(services, routes.Settings())

    def handle(self, command: Command) -> None:
        settings = self.profile.settings
        match command:
            case ChooseLanguage(code) if code in (SYSTEM, *LANGUAGES):
                settings.change(language=code)
            case Rename(index, name):
                first, second = settings.value.names
                name = name.strip()[:LONGEST_NAME]
                settings.change(names=(first, name) if index else (name, second))
            case ShowRemarks(shown):
                settings.change(remarks=shown)
            case BackUp() | Restore():
                self.events.append(self._backup(command))
        set_language(settings.value.language)

    def state(self) -> State:
        settings = self.profile.settings.value
        return {
            "language": settings.language,
            "languages": {SYSTEM: _("The system's"), **LANGUAGES},
            "names": settings.names,
            "longest_name": LONGEST_NAME,
            "remarks": settings.remarks,
            "largest_backup": backup.LARGEST,
            "too_large": backup.too_large(),
            "version": __version__,
        }

    def _backup(self, command: BackUp | Restore) -> Download | Notice:
        """Make a backup or restore one, and return the file or what to say."""
        try:
            if isinstance(command, BackUp):
                return Download(backup.file_name(), backup.export(self.profile).decode())
            return Notice(backup.restore(self.profile, command.data), "good", important=True)
        except backup.BackupError as error:
            return Notice(str(error), important=True)
