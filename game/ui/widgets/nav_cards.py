"""The home screen's cards and links, which lead to other screens."""

from typing import NamedTuple

from game.ui.art import shapes, theme
from game.ui.render.box import Box
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import paint_mark
from game.ui.widgets.controls import Callback, Control, Controls


class NavCard(NamedTuple):
    """A card that leads somewhere."""

    title: str
    detail: str
    icon: str
    colour: theme.Colour
    action: Callback
    waiting: int = 0
    """How many things wait behind it."""
    done: bool = False
    """Whether a tick replaces its icon."""


def paint_nav_card(controls: Controls, box: Box, card: NavCard) -> None:
    """Paint a card that can be clicked."""
    canvas = controls.canvas
    canvas.card(box, light=controls.add(Control(card.title, box, card.action)))
    margin = box.width / 16
    inside = Box(box.left + margin, box.top + 16, box.width - margin - 6, box.height - 18)
    header, detail = inside.cut_top(26, gap=6)
    icon, title = header.cut_left(22, gap=6)
    if card.done:
        paint_mark(canvas, icon.centre, 22, correct=True)
    else:
        canvas.icon(card.icon, icon.centre, colour=card.colour)
    if card.waiting:
        badge, title = title.cut_right(26 + margin, gap=2)
        canvas.picture_at(shapes.disc, badge.centre, 26, tint=card.colour)
        canvas.text(str(card.waiting), badge.inset(0, 5), theme.LABEL, theme.INK, "centre")
    canvas.text(card.title, title, theme.STRONG)
    canvas.paragraph(card.detail, detail, theme.CAPTION)


def link_width(controls: Controls, link: Button) -> float:
    """Return how wide a link is."""
    return controls.canvas.text_width(link.label, theme.SMALL) + 46


def paint_link(controls: Controls, box: Box, link: Button) -> None:
    """Paint an icon and a few words from the left of a box. A lit one stands out."""
    canvas, box = controls.canvas, box._replace(width=min(box.width, link_width(controls, link)))
    ink = theme.ACCENT if link.lit else theme.MUTED if link.action else theme.DISABLED
    light = controls.add(Control(link.label, box, link.action)) if link.action else 0
    if light or link.lit:
        canvas.panel(box, ink, radius=9, alpha=0.1 * link.lit + light)
    if link.lit:
        canvas.outline(box, ink, radius=9, weight=1)
    icon, label = box.inset(9, 0).cut_left(18, gap=7)
    assert isinstance(link.icon, str)
    canvas.icon(link.icon, icon.centre, 16, ink)
    canvas.text(link.label, label, theme.SMALL, ink)
