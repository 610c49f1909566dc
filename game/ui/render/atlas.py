"""One texture that holds every picture in use, each drawn the first time that it is shown."""

from collections.abc import Callable, Collection, Hashable
from typing import NamedTuple

import arcade
from arcade.gl import Texture2D
from PIL import Image, ImageChops
from pyglet import gl

Picture = Callable[..., Image.Image]
_BGRA = gl.GL_BGRA, gl.GL_UNSIGNED_BYTE
_HEIGHT_STEP = 8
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


def new_texture(context: arcade.ArcadeContext, width: int, height: int) -> Texture2D:
    """Return an empty BGRA texture. Mesa stores it in the channel order that it is first given."""
    edge = context.CLAMP_TO_EDGE
    texture = context.texture((width, height), wrap_x=edge, wrap_y=edge)
    gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, width, height, 0, *_BGRA, None)
    return texture


class Atlas:
    """Packs pictures by guillotine cuts. Colours are premultiplied."""

    def __init__(self, context: arcade.ArcadeContext, side: int) -> None:
        self._context = context
        self.texture = new_texture(context, side, side)
        self._images: dict[SizedPicture, Image.Image] = {}
        """Untinted pictures that need not be drawn again, the most recently added last."""
        self.empty(needed=())

    @property
    def half_full(self) -> bool:
        """Whether half of the texture is taken."""
        free = sum(height * width for height, width, _left, _top in self._free)
        return 2 * free < self.texture.width**2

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
        self.texture.use()
        pixels = image.tobytes("raw", "BGRa")
        gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, left, top, *image.size, *_BGRA, pixels)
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
            self.texture = new_texture(self._context, 2 * side, 2 * side)
        self.corners: dict[SizedPicture, tuple[int, int]] = {}
        """Where each picture starts in the texture."""
        self._free = [(self.texture.height, self.texture.width, 0, 0)]
        """The height, width, left and top of each free rectangle."""

    def _allocate(self, width: int, height: int) -> tuple[int, int]:
        """Cut a rectangle from the corner of the least tall free one that holds it."""
        height += -height % _HEIGHT_STEP
        fitting = [free for free in self._free if free[0] >= height and free[1] >= width]
        if not fitting:
            raise AtlasFullError
        self._free.remove(best := min(fitting))
        free_height, free_width, left, top = best
        beside = height, free_width - width, left + width, top
        below = free_height - height, free_width, left, top + height
        self._free += [free for free in (beside, below) if free[0] and free[1]]
        return left, top
