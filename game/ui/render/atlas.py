"""One texture that holds every picture in use, each drawn the first time that it is shown."""

from collections.abc import Callable, Collection, Hashable
from typing import NamedTuple

import arcade
from arcade.gl import Texture2D
from PIL import Image, ImageChops
from pyglet import gl

Picture = Callable[..., Image.Image]
_SHELF_STEP = 8
_CACHED_PIXELS = 6_000_000
"""How much of what has been drawn is kept when the texture is emptied."""


class SizedPicture(NamedTuple):
    """A picture at a size in pixels."""

    picture: Picture
    width: int
    height: int
    arguments: tuple[Hashable, ...]
    """What the picture's function takes after the size."""
    tint: tuple[int, int, int, int] | None = None
    """The colour and the opacity that it is multiplied by."""


class AtlasFullError(Exception):
    """There is no room for a picture."""


def new_texture(context: arcade.ArcadeContext, width: int, height: int, *, bgra: bool) -> Texture2D:
    """Return an empty texture. Mesa stores it in the channel order that it is first given."""
    edge = context.CLAMP_TO_EDGE
    texture = context.texture((width, height), wrap_x=edge, wrap_y=edge)
    if bgra:
        layout = gl.GL_RGBA, width, height, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, *layout, None)
    return texture


class Atlas:
    """Packs pictures in shelves, which are rows of one height. Colours are premultiplied."""

    def __init__(self, context: arcade.ArcadeContext, side: int, *, bgra: bool) -> None:
        self._context, self._bgra = context, bgra
        self.texture = new_texture(context, side, side, bgra=bgra)
        self._images: dict[SizedPicture, Image.Image] = {}
        """Untinted pictures that need not be drawn again, the most recently added last."""
        self.empty(needed=())

    @property
    def half_full(self) -> bool:
        """Whether shelves cover half of the texture."""
        return 2 * self._used_height > self.texture.height

    def add(self, sized: SizedPicture) -> tuple[int, int]:
        """Put a picture in the texture and return its corner, or raise `AtlasFullError`."""
        picture, width, height, arguments, tint = sized
        left, top = self._allocate(width + 2, height + 2)
        if not (image := self._images.pop(untinted := sized._replace(tint=None), None)):
            # A clear pixel all round keeps the edges smooth when it is turned or zoomed.
            image = picture(width, height, *arguments).convert("RGBa")
            image = image.crop((-1, -1, width + 1, height + 1))
        self._images[untinted] = image
        if tint:
            factors = (*(round(channel * tint[3] / 255) for channel in tint[:3]), tint[3])
            image = ImageChops.multiply(image, Image.new("RGBa", image.size, factors))
        self.texture.write(image.tobytes(), viewport=(left, top, *image.size))
        self.corners[sized] = left + 1, top + 1
        return left + 1, top + 1

    def empty(self, needed: Collection[SizedPicture], *, grow: bool = False) -> None:
        """Free the whole texture. The pictures needed and the latest others stay drawn."""
        wanted, pixels = {sized._replace(tint=None) for sized in needed}, 0
        for sized in reversed([*self._images]):
            pixels += sized.width * sized.height
            if pixels > _CACHED_PIXELS and sized not in wanted:
                del self._images[sized]
        side = self.texture.width
        # If the pictures needed take half of it, it would soon be full again.
        if grow or 2 * sum(sized.width * sized.height for sized in needed) > side * side:
            self.texture = new_texture(self._context, 2 * side, 2 * side, bgra=self._bgra)
        self.corners: dict[SizedPicture, tuple[int, int]] = {}
        """Where each picture starts in the texture."""
        self._shelves: dict[int, tuple[int, int]] = {}
        """For each height, the first free corner on its shelf."""
        self._used_height = 0

    def _allocate(self, width: int, height: int) -> tuple[int, int]:
        """Reserve a rectangle on the shelf for its height, or on a new one."""
        side, height = self.texture.width, height + -height % _SHELF_STEP
        left, top = self._shelves.get(height, (side, 0))
        if left + width > side:
            if width > side or self._used_height + height > side:
                raise AtlasFullError
            left, top = 0, self._used_height
            self._used_height += height
        self._shelves[height] = left + width, top
        return left, top
