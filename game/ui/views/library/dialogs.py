"""The library's dialogs: a game's title, and what an import could not read."""

import os
from collections.abc import Callable

from game.i18n import _
from game.storage.library import LibraryJob
from game.ui.art import theme
from game.ui.widgets.buttons import Button, button, button_row
from game.ui.widgets.controls import Callback, Controls
from game.ui.widgets.overlays import paint_dialog_box
from game.ui.widgets.scroller import Scroller
from game.ui.widgets.text_field import FIELD_HEIGHT, TextField
from game.words import printable

_MESSAGE_HEIGHT = 66
_MESSAGES_SHOWN = 7


class RenameDialog:
    """Asks for a title. An empty one gives the players' names back."""

    def __init__(self, title: str, players: str, rename: Callable[[str], None]) -> None:
        self._field = TextField(title, entered=self._accept)
        self._players, self._rename = players, rename
        self._close: Callback | None = None

    def paint(self, controls: Controls, close: Callable[[], None]) -> None:
        """Paint the field and its buttons."""
        if not self._close:
            self._field.focus(controls)
        self._close = close
        heading, rest = paint_dialog_box(controls.canvas, 520, 146).cut_top(28, gap=14)
        controls.canvas.text(_("Rename"), heading, theme.HEADING)
        self._field.paint(controls, rest.cut_top(FIELD_HEIGHT)[0], _("Title"), self._players)
        answers = [Button(_("Cancel"), close), Button(_("Rename"), self._accept, primary=True)]
        button_row(controls, rest.cut_bottom(theme.BUTTON_HEIGHT)[0], answers)

    def _accept(self) -> None:
        """Close, and rename the game."""
        assert self._close
        self._close()
        self._rename(self._field.text)


class ReportDialog:
    """Lists an import's errors, then its warnings."""

    def __init__(self, job: LibraryJob, copy: Callable[[str], None]) -> None:
        self._job, self._copy = job, copy
        self._scroller = Scroller(_MESSAGE_HEIGHT)

    def paint(self, controls: Controls, close: Callable[[], None]) -> None:
        """Paint the messages that are in view."""
        canvas, report = controls.canvas, self._job.report
        messages = report.faults + report.warnings
        height = _MESSAGE_HEIGHT * min(len(messages), _MESSAGES_SHOWN)
        heading, rest = paint_dialog_box(canvas, 760, height + 122).cut_top(28, gap=0)
        caption, rest = rest.cut_top(24, gap=12)
        canvas.text(_("What could not be read"), heading, theme.HEADING)
        canvas.text(report.remarks, caption, theme.SMALL, theme.MUTED)
        done, others = rest.cut_bottom(theme.BUTTON_HEIGHT)[0].cut_right(140)
        button(controls, done, Button(_("Close"), close, primary=True))
        copy = Button(
            _("Copy"), lambda: self._copy("\n".join(messages)), icon="copy", captioned=True
        )
        button(controls, others.cut_right(140)[0], copy)
        for index, row in self._scroller.rows(controls, rest.cut_top(height + 1)[0], len(messages)):
            canvas.panel(row := row.cut_bottom(0, gap=6)[1], theme.BACKGROUND, radius=9)
            picture, text = row.inset(12, 0).cut_left(20, gap=12)
            fault = index < len(report.faults)
            icon, colour = ("circle-x", theme.DANGER) if fault else ("triangle-alert", theme.DOUBT)
            canvas.icon(icon, picture.centre, 18, colour)
            message = self._briefly(messages[index])
            lines = len(canvas.wrap(message, text.width, theme.SMALL, most=3))
            spare = text.height - lines * theme.SMALL.size * theme.LEADING - 1
            canvas.paragraph(message, text.inset(0, spare / 2), theme.SMALL, theme.TEXT)

    def _briefly(self, message: str) -> str:
        """Leave a file's folder out of a message."""
        for path in self._job.paths:
            message = message.removeprefix(printable(f"{path.parent}{os.sep}"))
        return message
