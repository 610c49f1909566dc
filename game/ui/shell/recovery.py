"""Recovers from unexpected errors. Tests use the plain `Window`, which lets them through."""

from typing import Any

from game.i18n import _
from game.storage import errors_log
from game.ui.shell.window import Window
from game.ui.widgets.buttons import Button
from game.ui.widgets.overlays import Dialog


class RecoveringWindow(Window):
    """After an error, saves the game, logs the error and shows a dialog on the home screen."""

    _error_dialog: Dialog | None = None

    def dispatch_event(self, *event: Any) -> Any:
        try:
            return super().dispatch_event(*event)
        except Exception as error:
            # If that dialog cannot be shown, the command line reports the error instead.
            if (
                not self.router.shown
                or self.closed
                or (self._error_dialog and self.router.shown.dialog is self._error_dialog)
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
        home.dialog = self._error_dialog = Dialog(_("Something went wrong"), text, answers)
        self.show_view(home)
