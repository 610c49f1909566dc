"""The dialog where a game's title, players, event, date and result are edited."""

from collections.abc import Callable
from functools import partial

from game import words
from game.app.review import captions
from game.app.study.commands import Detail, SetDetail
from game.app.study.details import record_date
from game.i18n import _
from game.records.tree import RESULTS, UNFINISHED
from game.rules import Side
from game.ui.art import theme
from game.ui.views.study.base import StudyScreen
from game.ui.widgets.buttons import Button, button, choices
from game.ui.widgets.controls import Controls
from game.ui.widgets.overlays import paint_dialog_box
from game.ui.widgets.text_field import TITLED_HEIGHT, TextField


class DetailsDialog:
    """What is typed is saved as it is typed, so there is nothing to confirm."""

    def __init__(self, screen: StudyScreen) -> None:
        self._screen = screen
        self._close: Callable[[], None] | None = None
        self._bad_date = False
        names: tuple[Detail, ...] = "First", "Second", "Title", "Event"
        details = screen.state.details
        *self._players, self._title, self._event = (
            TextField(details[name], partial(self._set, name), self._done) for name in names
        )
        self._date = TextField(details["Date"], partial(self._set, "Date"), self._done, limit=40)

    def paint(self, controls: Controls, close: Callable[[], None]) -> None:
        """Paint the fields."""
        if not self._close:
            self._players[0].focus(controls)
        canvas, state, self._close = controls.canvas, self._screen.state, close
        title, rest = paint_dialog_box(canvas, 600, 4 * TITLED_HEIGHT + 136).cut_top(28, gap=12)
        rows = [rest._replace(top=rest.top + 78 * i, height=TITLED_HEIGHT) for i in range(4)]
        canvas.text(_("Game details"), title, theme.HEADING)
        for side, field, box in zip(Side, self._players, rows[0].columns(2), strict=True):
            field.paint_titled(controls, box, words.side_name(self._screen.record.game, side))
        date, event = rows[1].cut_right(170)
        self._event.paint_titled(controls, event, _("Event"))
        self._date.paint_titled(controls, date, _("Date"), "2017-03-04")
        self._title.paint_titled(controls, rows[2], _("Title"), _("Shown in place of the players"))
        results = {text: captions.result(text) for text in RESULTS.values()}
        declare = None if state.result_is_fixed else partial(self._set, "Result")
        results[UNFINISHED] = _("No result")
        choices(controls, rows[3], _("Result"), results, state.details["Result"], declare)
        done, notice = rest.cut_bottom(theme.BUTTON_HEIGHT)[0].cut_right(140)
        if self._bad_date:
            text = _("A date is a year, then perhaps a month and a day")
            canvas.text(text, notice, theme.SMALL, theme.DANGER)
        button(controls, done, Button(_("Done"), None if self._bad_date else close, primary=True))

    def _set(self, name: Detail, text: str) -> None:
        """Send a detail as it is typed."""
        if name == "Date":
            self._bad_date = record_date(text) is None
        self._screen.send(SetDetail(name, text))

    def _done(self) -> None:
        """Close on Enter, unless the date cannot be read."""
        if self._close and not self._bad_date:
            self._close()
