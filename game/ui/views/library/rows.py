"""Paints one game of the list."""

from collections.abc import Sequence
from functools import partial

from game.i18n import _
from game.storage.library import Source
from game.ui.art import theme
from game.ui.render.box import Box
from game.ui.views.library.results import GameRow
from game.ui.widgets.buttons import Button, tooltip
from game.ui.widgets.controls import Callback, Control, Controls
from game.ui.widgets.focus import LIST

ROW_HEIGHT = 72
_ACTION = 34


def paint_row(
    controls: Controls,
    box: Box,
    name: str,
    row: GameRow,
    click: Callback,
    actions: Sequence[Button],
) -> None:
    """Paint a game, with its actions as icons."""
    canvas, listing = controls.canvas, row.listing
    light = controls.add(Control(name, box, click, group=LIST))
    canvas.panel(box, theme.mix(theme.PANEL, theme.WHITE, light / 2))
    picture, rest = box.inset(10, 5).cut_left(box.height - 6, gap=12)
    strip, rest = rest.cut_right(len(actions) * _ACTION, gap=10)
    for place, spec in zip(
        strip.columns(len(actions), gap=0) if actions else (), actions, strict=True
    ):
        _paint_action(controls, Box.around(place.centre, _ACTION, _ACTION), spec, lit=bool(light))
    rest = rest.inset(0, 6)
    if listing.damaged:
        canvas.icon("triangle-alert", picture.centre, 26, theme.DANGER)
        above, below = rest.cut_top(23, gap=0)
        canvas.text(_("This game cannot be read"), above, theme.STRONG, theme.DANGER)
        canvas.text(row.fault, below, theme.SMALL, theme.MUTED)
        return
    row.board.paint(canvas, picture, bare=True)
    (result, reason), (above, below) = row.ending, rest.cut_top(23, gap=0)
    width = partial(canvas.text_width, font=theme.SMALL)
    if listing.outcome and width(row.details[1]) + width(reason) + 20 > below.width:
        reason = ""  # The result says enough.
    right, above = above.cut_right(canvas.text_width(result, theme.LABEL) + 2, gap=16)
    ink = theme.TEXT if listing.outcome else theme.MUTED
    canvas.text(
        result, right if reason else right._replace(height=rest.height), theme.LABEL, ink, "right"
    )
    if reason:
        right, below = below.cut_right(min(width(reason) + 2, below.width / 2), gap=16)
        canvas.text(reason, right, theme.SMALL, theme.MUTED, "right")
    else:
        below = below._replace(width=above.width)
    details = next((text for text in row.details if width(text) < below.width), row.details[-1])
    if listing.source is Source.STUDY:
        badge, above = above.cut_left(16, gap=7)
        canvas.icon("book-open", badge.centre, 16, theme.GOOD)
    canvas.text(row.name, above, theme.STRONG)
    canvas.text(details, below, theme.SMALL, theme.MUTED)


def _paint_action(controls: Controls, box: Box, spec: Button, *, lit: bool) -> None:
    """Paint an action's icon, with a background only while the pointer is over it."""
    if not spec.action:
        return
    assert isinstance(spec.icon, str)
    light = controls.add(Control(spec.label, box, spec.action, group="actions"))
    if light:
        controls.canvas.panel(box, theme.CHOSEN, radius=9)
    ink = theme.ACCENT if spec.primary else theme.TEXT if lit else theme.DISABLED
    controls.canvas.icon(spec.icon, box.centre, 17, ink)
    tooltip(controls, box, spec.label)
