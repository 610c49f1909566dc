"""The dialog where a game's title, players, event, date and result are edited."""

import datetime
import re
from collections.abc import Callable
from functools import partial

from game import words
from game.i18n import _
from game.records import Node
from game.records.tree import RESULTS, UNFINISHED, UNKNOWN_PLAYER
from game.rules import Side
from game.study.study import Study
from game.ui.art import theme
from game.ui.views.study import captions
from game.ui.widgets.buttons import Button, button, choices
from game.ui.widgets.controls import Controls
from game.ui.widgets.overlays import paint_dialog_box
from game.ui.widgets.text_field import TITLED_HEIGHT, TextField


def record_date(text: str) -> str | None:
    """Spell a date as a record does. The year comes first, and what is unknown may be left out."""
    found = re.fullmatch(r"(\d{4})(?:[-./ ](\d\d?|\?\?))?(?:[-./ ](\d\d?|\?\?))?", text, re.ASCII)
    if not found:
        return None
    parts = [(part or "??").zfill(2) for part in found.groups()]
    try:
        datetime.date(*(int(part.replace("??", "1")) for part in parts))
    except ValueError:
        return None
    return ".".join(parts)


class DetailsDialog:
    """What is typed is saved as it is typed, so there is nothing to confirm."""

    def __init__(self, study: Study, at: Node) -> None:
        record = study.record
        self._study, self._at = study, at
        self._close: Callable[[], None] | None = None
        self._bad_date = False
        self._players = [
            TextField(name * (name != UNKNOWN_PLAYER), partial(study.rename, at, side), self._done)
            for side, name in enumerate(record.players)
        ]
        self._title, self._event = (
            TextField(record.tags.get(tag, ""), partial(study.tag, at, tag), self._done)
            for tag in ("Title", "Event")
        )
        self._date = TextField(record.tags.get("Date", ""), self._dated, self._done, limit=40)

    def paint(self, controls: Controls, close: Callable[[], None]) -> None:
        """Paint the fields."""
        if not self._close:
            self._players[0].focus(controls)
        canvas, record, self._close = controls.canvas, self._study.record, close
        title, rest = paint_dialog_box(canvas, 600, 4 * TITLED_HEIGHT + 136).cut_top(28, gap=12)
        rows = [rest._replace(top=rest.top + 78 * i, height=TITLED_HEIGHT) for i in range(4)]
        canvas.text(_("Game details"), title, theme.HEADING)
        for side, field, box in zip(Side, self._players, rows[0].columns(2), strict=True):
            field.paint_titled(controls, box, words.side_name(record.game, side))
        date, event = rows[1].cut_right(170)
        self._event.paint_titled(controls, event, _("Event"))
        self._date.paint_titled(controls, date, _("Date"), "2017-03-04")
        self._title.paint_titled(controls, rows[2], _("Title"), _("Shown in place of the players"))
        results = {text: captions.result(text) for text in RESULTS.values()}
        declare = None if record.end.position.outcome() else partial(self._study.declare, self._at)
        results[UNFINISHED] = _("No result")
        choices(controls, rows[3], _("Result"), results, record.result, declare)
        done, notice = rest.cut_bottom(theme.BUTTON_HEIGHT)[0].cut_right(140)
        if self._bad_date:
            text = _("A date is a year, then perhaps a month and a day")
            canvas.text(text, notice, theme.SMALL, theme.DANGER)
        button(controls, done, Button(_("Done"), None if self._bad_date else close, primary=True))

    def _dated(self, text: str) -> None:
        """Take a date as soon as it is one."""
        date = record_date(text.strip()) if text.strip() else ""
        self._bad_date = date is None
        if date is not None:
            self._study.tag(self._at, "Date", date)

    def _done(self) -> None:
        """Take Enter in a field."""
        if self._close and not self._bad_date:
            self._close()
