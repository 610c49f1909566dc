"""An opponent's face, and the stars won against it."""

import math

from arcade.easing import ease_out_back
from pyglet.math import Vec2

from game.app.faces.looks import COMPUTER, GUEST_ENGINE, LOOKS
from game.career.ladder import STARS
from game.career.opponents.character import Mood
from game.session.seats import Seat
from game.ui.art import faces, shapes, theme
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.render.motion import progress

HOP = 0.45
"""How many seconds a face bounces when its mood or its remark changes."""


def _look_of(seat: Seat) -> str:
    """Return the key in `LOOKS` of a computer's seat."""
    if seat.engine:
        return GUEST_ENGINE
    return seat.name if seat.name in LOOKS else COMPUTER


def colour_of(seat: Seat) -> theme.Colour:
    """Return the colour of a computer's face."""
    return LOOKS[_look_of(seat)].colour


def paint_face(
    canvas: Canvas, box: Box, seat: Seat, mood: Mood | None = Mood.CALM, age: float = math.inf
) -> None:
    """Paint a face to fit a box, locked if it has no mood. `age` times its bounce."""
    size, name, share = min(box.width, box.height), _look_of(seat), progress(age, HOP)
    stretch = 0.1 * math.sin(1.5 * math.tau * share) * (1 - share)
    centre, zoom = box.centre - Vec2(0, 0.45 * size * stretch), (1 - stretch / 2, 1 + stretch)
    if mood is None:
        canvas.picture_at(faces.locked, centre, size, name, zoom=zoom)
    else:
        canvas.picture_at(faces.head, centre, size, name, zoom=zoom)
        canvas.picture_at(faces.expression, centre, size, name, mood, zoom=zoom)


def paint_stars(canvas: Canvas, centre: Vec2, size: float, won: float) -> None:
    """Paint the stars. A fractional `won` animates the last one's arrival."""
    for index in range(STARS):
        place = centre + Vec2(1.12 * size * (index - (STARS - 1) / 2), 0)
        canvas.picture_at(shapes.star, place, size, tint=theme.CHOSEN)
        if share := progress(won - index, 1):
            zoom, angle = 2.4 - 1.4 * ease_out_back(share), -90 * (1 - share) ** 2
            canvas.picture_at(
                shapes.star, place, size, tint=theme.ACCENT, alpha=3 * share, zoom=zoom, angle=angle
            )
