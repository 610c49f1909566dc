"""One texture that holds every picture in use, each drawn the first time that it is shown."""

from collections.abc import Callable, Collection, Hashable
from typing import NamedTuple

import arcade
from PIL import Image, ImageChops
from pyglet import gl

from game.ui.art.theme import Colour

Picture = Callable[..., Image.Image]
_SHELF_STEP = 8


class SizedPicture(NamedTuple):
    """A picture at a size in pixels."""

    picture: Picture
    width: int
    height: int
    details: tuple[Hashable, ...]
    dye: Colour | None = None
    """What its colours are multiplied by."""


class AtlasFullError(Exception):
    """There is no room for a picture."""


class Atlas:
    """Pictures of like height stand side by side on shelves. Colours are premultiplied."""

    def __init__(self, context: arcade.ArcadeContext, side: int, *, bgra: bool) -> None:
        self.texture = context.texture(
            (1, 1), wrap_x=context.CLAMP_TO_EDGE, wrap_y=context.CLAMP_TO_EDGE
        )
        self._bgra = bgra
        self._resize(side)
        self._pixels: dict[SizedPicture, bytes] = {}
        self.empty(keeping=())

    def __contains__(self, drawing: SizedPicture) -> bool:
        return drawing in self._pixels

    def add(self, drawing: SizedPicture) -> tuple[int, int]:
        """Find a picture a corner, drawing it if need be, or raise `AtlasFullError`."""
        picture, width, height, details, dye = drawing
        if drawing not in self._pixels:
            image = picture(width, height, *details).convert("RGBa")
            if dye:
                image = ImageChops.multiply(image, Image.new("RGBa", image.size, (*dye, 255)))
            # A clear pixel all round keeps the edges smooth when it is turned or zoomed.
            self._pixels[drawing] = image.crop((-1, -1, width + 1, height + 1)).tobytes()
        left, top = self._room(width + 2, height + 2)
        self.texture.write(self._pixels[drawing], viewport=(left, top, width + 2, height + 2))
        self.corners[drawing] = left + 1, top + 1
        return left + 1, top + 1

    def empty(self, keeping: Collection[SizedPicture | None], *, grow: bool = False) -> None:
        """Free all the room. The pictures kept can come back without being drawn again."""
        self._pixels = {key: data for key, data in self._pixels.items() if key in keeping}
        side = self.texture.width
        if grow or 2 * sum(key.width * key.height for key in self._pixels) > side * side:
            self._resize(2 * side)  # Or it would soon be full again.
        self.corners: dict[SizedPicture, tuple[int, int]] = {}
        """Where each picture starts in the texture."""
        self._shelves: dict[int, tuple[int, int]] = {}
        self._floor = 0

    def _resize(self, side: int) -> None:
        """Make the texture anew. The driver keeps it in the order that it is first given."""
        self.texture.resize((side, side))
        if self._bgra:
            shape = gl.GL_RGBA, side, side, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE
            gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, *shape, None)

    def _room(self, width: int, height: int) -> tuple[int, int]:
        """Take room on the shelf for a height, or on a new one."""
        side, height = self.texture.width, height + -height % _SHELF_STEP
        left, top = self._shelves.get(height, (side, 0))
        if left + width > side:
            if width > side or self._floor + height > side:
                raise AtlasFullError
            left, top, self._floor = 0, self._floor, self._floor + height
        self._shelves[height] = left + width, top
        return left, top
