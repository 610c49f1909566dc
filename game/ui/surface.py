"""Gets a frame's pictures onto the screen quickly, even with software rendering.

The pictures land in a pool of sprites, drawn in one call. Where the last frame is still in
the back buffer, only the region that differs from it is drawn again.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import arcade
from arcade.texture_atlas import DefaultTextureAtlas
from pyglet import gl
from pyglet.image.atlas import AllocatorException

from game.ui import theme

_Region = tuple[int, int, int, int]
"""Left, bottom, right and top."""
_PIXELS_PER_DRAW_CALL = 70_000
"""Redrawing this many pixels needlessly costs as much as one more region does."""


class Placement(NamedTuple):
    """A texture on screen, in pixels from the bottom left corner."""

    texture: arcade.Texture
    centre: tuple[float, float]
    size: tuple[float, float]
    angle: float
    colour: tuple[int, int, int, int]


def keeps_frames(window: arcade.Window) -> bool:
    """Say whether a swap leaves the back buffer as it was. Only software renderers may."""
    if not any(name in window.ctx.info.RENDERER for name in ("llvmpipe", "softpipe")):
        return False
    red, green, blue = theme.BACKGROUND
    for shade in (1, 2, 3):
        window.clear((red + shade, green, blue))
        window.flip()
        if window.ctx.screen.read(viewport=(0, 0, 1, 1))[0] != red + shade:
            return False
    return True


class Surface:
    """The drawing resources for one size of the window."""

    def __init__(
        self, window: arcade.Window, pixels: tuple[int, int], atlas_side: int, *, partial: bool
    ) -> None:
        self._context = context = window.ctx
        self._camera = arcade.Camera2D(
            arcade.LBWH(0, 0, *window.size), position=(0, 0), projection=arcade.LBWH(0, 0, *pixels)
        )
        self._whole: _Region = (0, 0, *pixels)
        self._partial = partial
        self._frames = 0
        atlas = DefaultTextureAtlas((atlas_side, atlas_side), auto_resize=False, ctx=context)
        self._sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(
            atlas=atlas, capacity=512
        )
        self._shown: Sequence[Placement] = ()
        self._opacity = -1.0

    def show(self, frame: Sequence[Placement], opacity: float) -> bool:
        """Bring the window's back buffer up to date. False means that the atlas is full."""
        regions = [self._whole]
        if self._partial and self.settled and opacity == self._opacity:
            regions = _regions(set(frame).symmetric_difference(self._shown))
        self._frames += 1
        try:
            self._update_sprites(frame)
        except AllocatorException:
            return False
        self._sprites.alpha_normalized = self._opacity = opacity
        self._camera.use()
        context = self._context
        # The buffer stays opaque, or a compositor could show the desktop through it.
        blend = context.SRC_ALPHA, context.ONE_MINUS_SRC_ALPHA, context.ZERO, context.ONE
        red, green, blue = (channel / 255 for channel in theme.BACKGROUND)
        gl.glClearColor(red, green, blue, 1)
        for left, bottom, right, top in regions:
            # arcade's own clear also wipes the depth buffer, which costs as much again.
            gl.glScissor(left, bottom, right - left, top - bottom)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            self._sprites.draw(blend_function=blend)
        gl.glScissor(*self._whole)
        return True

    @property
    def settled(self) -> bool:
        """Whether the buffer has its size: after a resize, it only changes at the next swap."""
        return self._frames >= 2

    def _update_sprites(self, frame: Sequence[Placement]) -> None:
        """Touch only the sprites that differ from the last frame's."""
        sprites, shown = self._sprites, self._shown
        for index, placement in enumerate(frame):
            if index == len(sprites):
                sprites.append(arcade.Sprite(placement.texture))
            if index >= len(shown) or shown[index] != placement:
                sprite = sprites[index]
                sprite.texture, sprite.position, sprite.size, sprite.angle, sprite.color = placement
        for index in range(len(frame), len(shown)):
            sprites[index].size = (0, 0)
        self._shown = frame


def _regions(placements: Iterable[Placement]) -> list[_Region]:
    """Cover some placements with a few regions."""
    regions: list[_Region] = []
    for _, (x, y), size, angle, _ in placements:
        across, down = (side / 2 + 2 for side in ((math.hypot(*size),) * 2 if angle else size))
        region = int(x - across), int(y - down), int(x + across), int(y + down)
        while other := next((r for r in regions if _worth_merging(r, region)), None):
            regions.remove(other)
            region = _union(region, other)
        regions.append(region)
    return regions


def _union(one: _Region, other: _Region) -> _Region:
    """Return the smallest region that holds two."""
    return (
        min(one[0], other[0]),
        min(one[1], other[1]),
        max(one[2], other[2]),
        max(one[3], other[3]),
    )


def _worth_merging(one: _Region, other: _Region) -> bool:
    """Say whether two regions are quicker to draw as one."""
    both, first, second = ((r[2] - r[0]) * (r[3] - r[1]) for r in (_union(one, other), one, other))
    return both < first + second + _PIXELS_PER_DRAW_CALL
