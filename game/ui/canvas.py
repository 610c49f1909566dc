"""Immediate-mode painting: a screen lists its pictures in order, afresh each frame."""

import gc
import itertools
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

import arcade
from PIL import Image
from pyglet.math import Vec2

from game.ui import theme
from game.ui.art import icons, lettering, shapes
from game.ui.box import Box
from game.ui.surface import Placement, Surface, keeps_frames
from game.ui.theme import Colour, Font

Picture = Callable[..., Image.Image]
Align = Literal["left", "centre", "right"]

_MOST_TEXTURES = 4000  # An atlas has twice as many slots.
_NAMES = map(str, itertools.count())


class Writing(NamedTuple):
    """A line of text in a frame."""

    text: str
    box: Box
    colour: Colour
    alpha: float
    shortened: bool


class Canvas:
    """Takes layout units, and draws on whole pixels so that edges and text stay sharp."""

    def __init__(self, window: arcade.Window) -> None:
        self.scale = 1.0
        self.bounds = Box(0, 0, *theme.SMALLEST_LAYOUT)
        self.writings: list[Writing] = []
        """What the last frame says."""
        self.veiled = 0
        """How many of them lie behind a dialog."""
        self._window = window
        self._partial = keeps_frames(window)
        self._pixels = (0, 0)
        self._textures: dict[Hashable, arcade.Texture] = {}
        self.begin()

    def begin(self) -> None:
        """Start a frame, at the window's present size."""
        width, height = (max(1, side) for side in self._window.get_framebuffer_size())
        if (width, height) != self._pixels:
            self._pixels, least = (width, height), theme.SMALLEST_LAYOUT
            self.scale = max(0.25, min(width / least[0], height / least[1]))
            across, down = max(least[0], width / self.scale), max(least[1], height / self.scale)
            self.bounds = Box(0, 0, across, down)
            self._atlas_side = 2048 if self.scale < 1.5 else 4096
            self._renew(())
        self._frame: list[Placement] = []
        self._above: list[Placement] = []
        self.writings, self.veiled = [], 0

    def show(self, opacity: float) -> bool:
        """Draw the frame, and say whether it will need drawing again."""
        emptied = False
        self._frame, self._above = self._frame + self._above, []
        if len(self._textures) > _MOST_TEXTURES:
            self._renew(self._frame)
        while not self._surface.show(self._frame, opacity):
            # Pictures come and go, so a full atlas is emptied. It grows only if one frame needs it.
            self._atlas_side *= 2 if emptied else 1
            self._renew(self._frame)
            emptied = True
        return not self._surface.settled

    @contextmanager
    def above(self) -> Iterator[None]:
        """Paint over the whole frame, even over what comes later."""
        frame, self._frame = self._frame, self._above
        yield
        self._frame = frame

    def point(self, x: float, y: float) -> Vec2:
        """Convert the window's mouse coordinates to layout units."""
        ratio = self._pixels[0] / max(1, self._window.width)
        return Vec2(x * ratio, self._pixels[1] - y * ratio) / self.scale

    def picture(
        self,
        picture: Picture,
        box: Box,
        *details: Hashable,
        tint: Colour = theme.WHITE,
        alpha: float = 1,
        zoom: float | tuple[float, float] = 1,
        angle: float = 0,
    ) -> None:
        """Paint a picture in a box. Zooming and turning, clockwise, reuse its texture."""
        scale = self.scale
        width, height = max(1, round(box.width * scale)), max(1, round(box.height * scale))
        texture = self._texture(picture, width, height, details)
        x, y = round(box.left * scale) + width / 2, round(box.top * scale) + height / 2
        across, down = zoom if isinstance(zoom, tuple) else (zoom, zoom)
        # arcade trims half a texel all round, so this is what maps one texel to one pixel.
        size = (texture.width - 1) * across, (texture.height - 1) * down
        colour = (*tint, round(255 * min(1, max(0, alpha))))
        self._frame.append(Placement(texture, (x, self._pixels[1] - y), size, angle, colour))

    def spot(
        self,
        picture: Picture,
        centre: Vec2,
        size: float,
        *details: Hashable,
        tint: Colour = theme.WHITE,
        alpha: float = 1,
        zoom: float | tuple[float, float] = 1,
        angle: float = 0,
    ) -> None:
        """Paint a square picture around a point."""
        box = Box(centre.x - size / 2, centre.y - size / 2, size, size)
        self.picture(picture, box, *details, tint=tint, alpha=alpha, zoom=zoom, angle=angle)

    def icon(
        self,
        name: str,
        centre: Vec2,
        size: float = theme.ICON_SIZE,
        colour: Colour = theme.TEXT,
        alpha: float = 1,
    ) -> None:
        """Paint an icon around a point."""
        self.spot(icons.glyph, centre, size, name, tint=colour, alpha=alpha)

    def card(self, box: Box, wash: Colour | None = None, light: float = 0) -> None:
        """Paint a panel with a fine edge, perhaps washed with a colour from its top left corner."""
        radius, face = theme.CARD_RADIUS, theme.mix(theme.PANEL, theme.WHITE, light / 2)
        self.panel(box, face, radius)
        if wash:
            washed = box._replace(width=min(box.width, 2 * box.height))
            self.picture(shapes.wash, washed, round(radius * self.scale), tint=wash, alpha=0.16)
        self.outline(box, theme.mix(face, theme.WHITE, 0.04), radius, weight=1)

    def panel(
        self, box: Box, colour: Colour, radius: float = theme.RADIUS, alpha: float = 1
    ) -> None:
        """Paint a rounded rectangle."""
        self.picture(shapes.rounded, box, round(radius * self.scale), tint=colour, alpha=alpha)

    def outline(
        self, box: Box, colour: Colour, radius: float = theme.RADIUS, weight: int = 2
    ) -> None:
        """Paint the outline of a rounded rectangle."""
        stroke = max(weight, round(weight * self.scale))
        self.picture(shapes.frame, box, round(radius * self.scale), stroke, tint=colour)

    def block(self, box: Box, colour: Colour) -> None:
        """Paint a plain rectangle. Its size may change every frame: all share one texture."""
        scale = self.scale
        left, right, top, bottom = (
            round(v * scale) for v in (box.left, box.right, box.top, box.bottom)
        )
        if right > left and bottom > top:
            if "block" not in self._textures:
                self._textures["block"] = _as_texture(Image.new("RGBA", (4, 4), theme.WHITE))
            centre = (left + right) / 2, self._pixels[1] - (top + bottom) / 2
            size = right - left, bottom - top
            self._frame.append(Placement(self._textures["block"], centre, size, 0, (*colour, 255)))

    def veil(self, alpha: float) -> None:
        """Darken everything painted so far."""
        self.veiled = len(self.writings)
        size = self.bounds.width / 4, self.bounds.height / 4
        self.spot(shapes.rounded, self.bounds.centre, 8, 0, tint=theme.HOLE, alpha=alpha, zoom=size)

    def text_width(self, text: str, font: Font) -> float:
        """Measure a line of text."""
        return lettering.length(text[:400], self._font_size(font), font.bold) / self.scale

    def text(
        self,
        text: str,
        box: Box,
        font: Font = theme.BODY,
        colour: Colour = theme.TEXT,
        align: Align = "left",
        alpha: float = 1,
    ) -> None:
        """Paint a line of text in the middle of a box's height, shortened to its width."""
        size, scale = self._font_size(font), self.scale
        whole, text = text, lettering.shortened(text, size, font.bold, round(box.width * scale))
        width, height = (
            (lettering.length(text, size, font.bold) + 3) / scale,
            (size + size // 2) / scale,
        )
        left = box.left + (box.width - width) * {"left": 0, "centre": 0.5, "right": 1}[align]
        place = Box(left, box.centre.y - height / 2, width, height)
        self.writings.append(Writing(text, place, colour, alpha, text != whole))
        self.picture(lettering.line, place, text, size, font.bold, tint=colour, alpha=alpha)

    def wrap(self, text: str, width: float, font: Font, most: int) -> tuple[str, ...]:
        """Break a text into lines of a width."""
        return lettering.wrapped(
            text, self._font_size(font), font.bold, round(width * self.scale), most
        )

    def paragraph(
        self,
        text: str,
        box: Box,
        font: Font = theme.BODY,
        colour: Colour = theme.MUTED,
        align: Align = "left",
        alpha: float = 1,
    ) -> None:
        """Paint as many lines of a text as fit, from the top of a box."""
        leading = font.size * theme.LEADING
        for line in self.wrap(text, box.width, font, max(1, int(box.height / leading + 0.01))):
            strip, box = box.cut_top(leading, gap=0)
            self.text(line, strip, font, colour, align, alpha)

    def _renew(self, frame: Sequence[Placement]) -> None:
        """Start a new atlas, and forget every texture but those of a frame."""
        kept = {placement.texture for placement in frame}
        self._textures = {key: t for key, t in self._textures.items() if t in kept}
        self._surface = Surface(self._window, self._pixels, self._atlas_side, partial=self._partial)
        gc.collect()  # Sprites and their list hold each other, and with them the old atlas.

    def _font_size(self, font: Font) -> int:
        """Return a font's size in pixels."""
        return max(1, round(font.size * self.scale))

    def _texture(
        self, picture: Picture, width: int, height: int, details: tuple[Hashable, ...]
    ) -> arcade.Texture:
        """Return a picture's texture, drawing it the first time."""
        key = (picture, width, height, details)
        if key not in self._textures:
            image = shapes.bordered(picture(width, height, *details))
            self._textures[key] = _as_texture(image)
        return self._textures[key]


def _as_texture(image: Image.Image) -> arcade.Texture:
    """Wrap an image, sparing arcade the work of hashing it and tracing its outline."""
    return arcade.Texture(
        image, hit_box_algorithm=arcade.hitbox.algo_bounding_box, hash=next(_NAMES)
    )
