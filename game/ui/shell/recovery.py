"""What the player's window does about an unexpected error. Tests use one that lets it through."""

from typing import Any

from game.i18n import _
from game.storage import errors_log
from game.ui.shell.window import Window
from game.ui.widgets.buttons import Button
from game.ui.widgets.overlays import Dialog


class RecoveringWindow(Window):
    """Saves the game, logs the error, and says so over a fresh home."""

    _apology: Dialog | None = None

    def dispatch_event(self, *event: Any) -> Any:
        try:
            return super().dispatch_event(*event)
        except Exception as error:
            # If the apology itself cannot be shown, the command line reports the error instead.
            if (
                not self.router.shown
                or self.closed
                or (self._apology and self.router.shown.dialog is self._apology)
            ):
                raise
            self._recover(error)
            return None

    def _recover(self, error: Exception) -> None:
        """Leave the screen that failed."""
        where = errors_log.report(error)
        self.shut_down()
        home = self.router.home()
        text = _("A game in progress is saved: Continue brings it back. {where}").format(
            where=where
        )
        answers = [Button(_("Quit"), self.close), Button(_("Close"), None, primary=True)]
        home.dialog = self._apology = Dialog(_("Something went wrong"), text, answers)
        self.show_view(home)
