"""Buttons, and rows of exclusive choices."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from pyglet.math import Vec2

from game.ui.art import shapes, theme
from game.ui.art.theme import mix
from game.ui.platform.desktop import key_name
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.widgets.controls import Callback, Control, Controls

T = TypeVar("T")
CHOICE_HEIGHT = 68
_TITLE_HEIGHT = 22
_ICON_GAP = 9


class Button(NamedTuple):
    """A button. Without an action it is shown disabled."""

    label: str
    action: Callback | None
    primary: bool = False
    icon: str | Callable[[Box, theme.Colour], None] = ""
    """Painted in place of the label, which becomes a tooltip."""
    lit: bool = False
    """A switch that is on."""
    shortcut: str = ""
    captioned: bool = False
    """Whether the label is written beside the icon, and not in a tooltip."""
    group: str = ""
    """Tab stops only once in a group."""

    @property
    def worded(self) -> bool:
        """Whether the label is on the button."""
        return self.captioned or not self.icon


def button(controls: Controls, box: Box, spec: Button) -> None:
    """Paint a button."""
    canvas, light = controls.canvas, 0.0
    face, ink = (theme.TEXT, theme.BACKGROUND) if spec.lit else (theme.BUTTON, theme.TEXT)
    if spec.action:
        control = Control(spec.label, box, spec.action, preferred=spec.primary, group=spec.group)
        light = controls.add(control._replace(shortcut=spec.shortcut))
    else:
        face, ink = theme.PANEL, theme.DISABLED
    if spec.primary and spec.action:
        _paint_primary(canvas, box, light)
        ink = theme.INK
    else:
        canvas.panel(box, mix(face, theme.WHITE if spec.lit else theme.TILE_LIT, 4 * light), 10)
    _paint_content(canvas, box, spec, ink)
    if not spec.worded:
        tooltip(controls, box, spec.label, spec.shortcut)


def tooltip(controls: Controls, box: Box, label: str, shortcut: str = "") -> None:
    """Show a label for a box while the pointer or the keyboard's focus is on it."""
    if not (controls.enabled and box.holds(controls.pointer)):
        return
    canvas, label, key = controls.canvas, key_name(label), shortcut.upper()
    label_width = canvas.text_width(label, theme.LABEL) + 2
    width = label_width + (canvas.text_width(key, theme.LABEL) + 10 if key else 0) + 28
    left = max(6, min(box.centre.x - width / 2, canvas.bounds.right - width - 6))
    tip = Box(left, box.top - 38 if box.top > 60 else box.bottom + 8, width, 30)
    words, rest = tip.inset(14, 0).cut_left(label_width, gap=8)
    with canvas.above():
        canvas.panel(tip, theme.TEXT, radius=8)
        canvas.text(label, words, theme.LABEL, theme.BACKGROUND)
        if key:
            canvas.text(key, rest, theme.LABEL, theme.TRAY)


def _paint_primary(canvas: Canvas, box: Box, light: float) -> None:
    """Paint a primary button's background. A big one also has a glow and a raised edge."""
    radius = 10
    if box.height >= theme.BIG_BUTTON_HEIGHT:
        radius, halo = 13, (1.5 * box.width / 64, 2.2 * box.height / 64)
        below = box.centre + Vec2(0, 10)
        canvas.picture_at(shapes.glow, below, 64, tint=theme.ACCENT, alpha=0.16 + light, zoom=halo)
        canvas.panel(box._replace(top=box.top + 4), theme.ACCENT_SHADE, radius)
    canvas.panel(box, mix(theme.ACCENT, theme.WHITE, light), radius)
    top = mix(theme.ACCENT_LIT, theme.WHITE, 2 * light)
    canvas.picture(shapes.sheen, box, round(radius * canvas.scale), tint=top)


def _paint_content(canvas: Canvas, box: Box, spec: Button, ink: theme.Colour) -> None:
    """Paint a button's icon, its label, or both."""
    font = _font(box, spec)
    if callable(spec.icon):
        spec.icon(box, ink)
    elif not spec.icon:
        canvas.text(spec.label, box.inset(2), font, ink, "centre")
    elif spec.captioned:
        both = Box.around(
            box.centre, min(box.width - 4, _content_width(canvas, box, spec)), box.height
        )
        icon, label = both.cut_left(_icon_size(font), _ICON_GAP)
        canvas.icon(spec.icon, icon.centre, icon.width, ink)
        canvas.text(spec.label, label, font, ink)
    else:
        canvas.icon(spec.icon, box.centre, min(theme.ICON_SIZE, 0.65 * box.height), ink)


def _content_width(canvas: Canvas, box: Box, spec: Button) -> float:
    """Return the width of a button's icon and label."""
    font = _font(box, spec)
    icon = _icon_size(font) + _ICON_GAP * spec.worded if spec.icon else 0
    return icon + (canvas.text_width(spec.label, font) + 2 if spec.worded else 0)


def _icon_size(font: theme.Font) -> float:
    """Return the size of an icon beside a label."""
    return font.size + 4


def button_row(controls: Controls, box: Box, specs: Sequence[Button]) -> None:
    """Paint buttons side by side, equally wide unless a label needs more room."""
    gap = 8
    needs = [_content_width(controls.canvas, box, spec) + 16 for spec in specs]
    room = box.width - gap * (len(specs) - 1)
    widest = sorted(needs, reverse=True)
    share = min((room - sum(widest[:count])) / (len(specs) - count) for count in range(len(specs)))
    widths = [max(need, share) for need in needs]
    for width, spec in zip(widths, specs, strict=True):
        column, box = box.cut_left(width * room / sum(widths), gap)
        button(controls, column, spec)


def _font(box: Box, spec: Button) -> theme.Font:
    """Return the font of a button's label."""
    if spec.primary and box.height >= theme.BIG_BUTTON_HEIGHT:
        return theme.HEADING
    return theme.STRONG if box.height > theme.BUTTON_HEIGHT else theme.LABEL


def option_boxes(box: Box, count: int) -> list[Box]:
    """Return where `choices` puts its options."""
    return box.cut_top(_TITLE_HEIGHT, gap=3)[1].inset(3).columns(count, gap=0)


def choices(
    controls: Controls,
    box: Box,
    title: str,
    options: Mapping[T, str],
    chosen: T,
    choose: Callable[[T], object] | None,
    picture: Callable[[T, Box], None] | None = None,
) -> None:
    """Paint a title over a row of words or pictures. Without `choose` it is disabled."""
    heading, track = box.cut_top(_TITLE_HEIGHT, gap=3)
    controls.canvas.text(title, heading, theme.SMALL, theme.MUTED if choose else theme.DISABLED)
    segments(controls, track, options, chosen, choose, picture)


def segments(
    controls: Controls,
    box: Box,
    options: Mapping[T, str],
    chosen: T,
    choose: Callable[[T], object] | None,
    picture: Callable[[T, Box], None] | None = None,
) -> None:
    """Paint a row of exclusive choices, without a title."""
    canvas, group = controls.canvas, f"choice {box.left:.0f} {box.top:.0f}"
    canvas.panel(box, theme.PANEL, radius=11)
    columns = box.inset(3).columns(len(options), gap=0)
    for column, (option, label) in zip(columns, options.items(), strict=True):
        light = 0.0
        if choose:
            click = partial(choose, option)
            light = controls.add(
                Control(label, column, click, group=group, preferred=option == chosen)
            )
        ink = theme.MUTED if choose else theme.DISABLED
        if option == chosen:
            canvas.panel(column, theme.CHOSEN if choose else theme.BUTTON, radius=8)
            ink = theme.TEXT if choose else theme.MUTED
        elif light:
            canvas.panel(column, mix(theme.PANEL, theme.WHITE, light / 2), radius=8)
        if picture:
            picture(option, column)
        else:
            canvas.text(label, column, theme.LABEL, ink, "centre")
