"""Buttons, and rows of exclusive choices."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from game.ui import theme
from game.ui.box import Box
from game.ui.theme import mix
from game.ui.widgets.controls import Action, Control, Controls

T = TypeVar("T")
CHOICE_HEIGHT = 68
_TITLE_HEIGHT = 22

Icon = Callable[[Box, theme.Colour], None]


class Button(NamedTuple):
    """A button. Without an action it is shown disabled."""

    label: str
    action: Action | None
    primary: bool = False
    icon: Icon | None = None
    """Painted in place of the label."""
    lit: bool = False
    """A switch that is on."""
    shortcut: str = ""


def button(controls: Controls, box: Box, spec: Button) -> None:
    """Paint a button."""
    face, ink = (theme.ACCENT, theme.BACKGROUND) if spec.primary else (theme.BUTTON, theme.TEXT)
    if spec.lit:
        face, ink = theme.TEXT, theme.BACKGROUND
    if spec.action:
        control = Control(
            spec.label, box, spec.action, preferred=spec.primary, shortcut=spec.shortcut
        )
        face = mix(face, theme.WHITE, controls.add(control))
    else:
        face, ink = theme.PANEL, theme.DISABLED
    controls.canvas.panel(box, face, radius=10)
    if spec.icon:
        spec.icon(box, ink)
    else:
        controls.canvas.text(spec.label, box.inset(2), _font(box), ink, "centre")


def button_row(controls: Controls, box: Box, specs: Sequence[Button]) -> None:
    """Paint buttons side by side: equally wide, but for those whose labels need more."""
    canvas, gap = controls.canvas, 8
    needs = [0 if s.icon else canvas.text_width(s.label, _font(box)) + 18 for s in specs]
    room = box.width - gap * (len(specs) - 1)
    widest = sorted(needs, reverse=True)
    share = min((room - sum(widest[:count])) / (len(specs) - count) for count in range(len(specs)))
    widths = [max(need, share) for need in needs]
    for width, spec in zip(widths, specs, strict=True):
        column, box = box.cut_left(width * room / sum(widths), gap)
        button(controls, column, spec)


def _font(box: Box) -> theme.Font:
    """Return the font of a button's label."""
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
    canvas = controls.canvas
    heading, track = box.cut_top(_TITLE_HEIGHT, gap=3)
    canvas.text(title, heading, theme.SMALL, theme.MUTED if choose else theme.DISABLED)
    canvas.panel(track, theme.PANEL, radius=10)
    for column, (option, label) in zip(
        option_boxes(box, len(options)), options.items(), strict=True
    ):
        light = 0.0
        if choose:
            click, group = partial(choose, option), f"choice {box.left:.0f} {box.top:.0f}"
            light = controls.add(
                Control(label, column, click, group=group, preferred=option == chosen)
            )
        ink = theme.MUTED if choose else theme.DISABLED
        if option == chosen:
            canvas.panel(column, theme.TEXT if choose else theme.BUTTON, radius=8)
            ink = theme.BACKGROUND if choose else theme.MUTED
        elif light:
            canvas.panel(column, mix(theme.PANEL, theme.WHITE, light), radius=8)
        if picture:
            picture(option, column)
        else:
            canvas.text(label, column, theme.LABEL, ink, "centre")
