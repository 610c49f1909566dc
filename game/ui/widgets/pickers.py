"""A stepper and a slider, for choices with too many values for a row of buttons."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from pyglet.math import Vec2

from game.i18n import _
from game.ui.art import shapes, theme
from game.ui.render.box import Box
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.controls import Control, Controls

T = TypeVar("T")


def stepper(
    controls: Controls,
    box: Box,
    title: str,
    options: Mapping[T, str],
    chosen: T,
    choose: Callable[[T], object],
) -> None:
    """Paint the chosen option between arrows that cycle through the others."""
    values, (left, rest) = [*options], box.cut_left(box.height + 6, gap=0)
    right, label = rest.cut_right(left.width, gap=0)
    controls.canvas.panel(box, theme.BUTTON, radius=10)
    controls.canvas.text(options[chosen], label, theme.LABEL, align="centre")
    for place, step, name, icon in (
        (left, -1, _("{option}: previous"), "chevron-left"),
        (right, 1, _("{option}: next"), "chevron-right"),
    ):
        click = partial(choose, values[(values.index(chosen) + step) % len(values)])
        button(controls, place, Button(name.format(option=title), click, icon=icon))


def slider(
    controls: Controls, box: Box, name: str, share: float, slide: Callable[[float], None]
) -> None:
    """Paint a knob at a share of its track. The keyboard cannot move it, so add buttons."""
    canvas, track = controls.canvas, box.inset(12, box.height / 2 - 2)

    def drag(point: Vec2) -> None:
        slide(min(1, max(0, (point.x - track.left) / track.width)))

    light = controls.add(Control(name, box, drag=drag))
    filled = track._replace(width=share * track.width)
    canvas.rectangle(track, theme.CHOSEN)
    canvas.rectangle(filled, theme.ACCENT)
    knob = theme.mix(theme.ACCENT, theme.WHITE, 3 * light)
    canvas.picture_at(shapes.disc, Vec2(filled.right, track.centre.y), 22, tint=knob)
