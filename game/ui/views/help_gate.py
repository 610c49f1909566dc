"""The question that comes before any help that would forfeit a rated game's gain."""

from game.career import rated
from game.i18n import _
from game.records import Record
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import Button
from game.ui.widgets.controls import Callback
from game.ui.widgets.overlays import Dialog


class HelpGate:
    """Stands between a record and the engine."""

    def __init__(self, screen: Screen, record: Record) -> None:
        self._screen, self._record = screen, record
        self._profile = screen.services.profile
        self._games: set[str] = set()

    @property
    def closed(self) -> bool:
        """Whether help would have forfeited a gain, at the last `check`."""
        return bool(self._games)

    def check(self) -> None:
        """Look at the record and at the open rated games again."""
        self._games = rated.games_helped_by(self._profile, self._record)

    def ask(self, give: Callback) -> None:
        """Give help at once if it costs nothing, or else once the player has agreed."""

        def accept() -> None:
            self._profile.rated.note_help(self._games)
            self._games = set()
            give()

        self.check()
        if not self.closed:
            give()
            return
        answers = [Button(_("Use help"), accept), Button(_("No thanks"), None, primary=True)]
        self._screen.dialog = Dialog(_("Give up this game's gain?"), rated.help_warning(), answers)
