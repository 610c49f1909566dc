"""The ladder as a row of faces."""

from collections.abc import Callable, Sequence
from functools import partial

from pyglet.math import Vec2

from game.career.ladder import Opponent
from game.career.opponents.character import Mood
from game.ui.art import shapes, theme
from game.ui.render.box import Box
from game.ui.widgets.controls import Control, Controls
from game.ui.widgets.portrait import paint_face, paint_stars

HEIGHT = 112
_PORTRAIT = 70


def paint_ladder(
    controls: Controls,
    box: Box,
    opponents: Sequence[Opponent],
    chosen: Opponent,
    choose: Callable[[Opponent], None],
) -> None:
    """Paint the opponents on a path that is lit as far as the player has come."""
    canvas, columns = controls.canvas, box.columns(len(opponents), gap=0)
    size = min(_PORTRAIT, columns[0].width - 14)
    for opponent, column in zip(opponents, columns, strict=True):
        portrait, below = column.cut_top(_PORTRAIT, gap=3)
        current, centre = opponent.number == chosen.number, portrait.centre
        click = partial(choose, opponent)
        light = controls.add(
            Control(opponent.name, column, click, group="ladder", preferred=current)
        )
        for following in opponents[opponent.number :][:1]:
            link = Box.around(Vec2(column.right, centre.y), column.width - size + 4, 3)
            canvas.rectangle(link, theme.ACCENT if following.unlocked else theme.BUTTON)
        rim = theme.ACCENT if opponent.stars else theme.MUTED if opponent.unlocked else theme.BUTTON
        rim = theme.WHITE if current else theme.mix(rim, theme.WHITE, 3 * light)
        canvas.picture_at(
            shapes.disc, centre, size - 2, tint=theme.mix(theme.PANEL, theme.WHITE, light)
        )
        canvas.picture_at(shapes.ring, centre, size, 0.045, tint=rim)
        face = Box.around(centre - Vec2(0, 1), 0.76 * size, 0.76 * size)
        paint_face(canvas, face, opponent.seat, Mood.CALM if opponent.unlocked else None)
        name, stars = below.cut_top(20, gap=0)
        ink = theme.TEXT if opponent.unlocked else theme.MUTED
        canvas.text(opponent.name, name, theme.LABEL, ink, "centre")
        if opponent.unlocked:
            paint_stars(canvas, stars.centre, 13, opponent.stars)
