"""The animation of a cell being condemned."""

import math

from arcade.easing import ease_in
from pyglet.math import Vec2

from game.ui.art import pieces, theme
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.render.motion import arch, burst, dust, progress

_SHARD_CENTRES = [
    sum((Vec2(x - 0.5, y - 0.5) for x, y in shard), Vec2()) / len(shard) for shard in pieces.SHARDS
]


def paint_collapse(canvas: Canvas, box: Box, age: float, seed: int) -> None:
    """Paint a tile that shudders, splits and sinks into the dark, in dust and debris."""
    if not 0 <= age < theme.CRACK + theme.DUST:
        return
    cracked = progress(age, theme.CRACK)
    shudder = Vec2(0.018 * math.sin(90 * age) * arch(cracked), 0)
    for index, centre in enumerate(_SHARD_CENTRES):
        fallen = ease_in(progress(age - theme.CRACK - 0.025 * index, theme.FALL - 0.1))
        offset = shudder + centre * (0.1 * cracked + 0.45 * fallen) + Vec2(0, 0.14 * fallen)
        canvas.picture(
            pieces.shard,
            Box.around(box.centre + offset * box.width, box.width, box.height),
            index,
            tint=theme.mix(theme.WHITE, theme.HOLE, 0.15 * cracked + 0.7 * fallen),
            alpha=3 * (1 - fallen),
            zoom=1 - 0.06 * cracked - 0.7 * fallen,
            angle=(-1) ** index * (25 + 9 * index) * fallen,
        )
    dust(canvas, box.centre, 0.8 * box.width, progress(age - theme.CRACK, theme.DUST), theme.MUTED)
    flown = progress(age - theme.CRACK / 2, theme.FALL)
    burst(canvas, box.centre, 0.95 * box.width, flown, (theme.TILE_LIT, theme.MUTED), seed)
