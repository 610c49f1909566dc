"""The question that comes before any help that would forfeit a rated game's gain."""

from game.app.interface import Confirmation
from game.career import rated
from game.i18n import _
from game.records import Record
from game.storage.profile import Profile


def help_confirmation() -> Confirmation:
    """Return the question."""
    title = _("Give up this game's gain?")
    return Confirmation(title, rated.help_warning(), _("Use help"), _("No thanks"))


class HelpGate:
    """Closed while the engine's opinion of a record would help in an unfinished rated game."""

    def __init__(self, profile: Profile, record: Record) -> None:
        self._profile, self._record = profile, record
        self._games: set[str] = set()

    @property
    def closed(self) -> bool:
        """Whether help would have forfeited a gain, at the last `check`."""
        return bool(self._games)

    def check(self) -> Confirmation | None:
        """Compare the record with the rated games again, and return the question if one is due."""
        self._games = rated.games_helped_by(self._profile, self._record)
        return help_confirmation() if self._games else None

    def open(self) -> None:
        """Mark those games as helped, once the player has agreed."""
        if self._games:
            self._profile.rated.note_help(self._games)
        self._games = set()
