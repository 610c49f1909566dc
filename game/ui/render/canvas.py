"""Immediate-mode painting: a screen lists its pictures in order, afresh each frame."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, Literal, NamedTuple, ParamSpec

import arcade
from pyglet.math import Vec2

from game.ui.art import icons, lettering, shapes, theme
from game.ui.art.theme import Colour, Font
from game.ui.render.atlas import Picture, SizedPicture
from game.ui.render.box import Box
from game.ui.render.quads import Placement
from game.ui.render.renderer import Renderer

Align = Literal["left", "centre", "right"]
P = ParamSpec("P")


class TextLine(NamedTuple):
    """A line of text that was painted, recorded for tests and tools."""

    text: str
    box: Box
    colour: Colour
    alpha: float
    shortened: bool


def cached_paint(
    paint: Callable[Concatenate["Canvas", P], None],
) -> Callable[Concatenate["Canvas", P], None]:
    """Skip a function and reuse last frame's output while its arguments stay the same."""

    @wraps(paint)
    def repaint(canvas: "Canvas", /, *args: P.args, **kwargs: P.kwargs) -> None:
        key, frame, text_lines = (paint, args, *kwargs.items()), canvas._frame, canvas.text_lines
        if part := canvas._last_cache.get(key):
            frame += part[0]
            text_lines += part[1]
        else:
            placed, written = len(frame), len(text_lines)
            paint(canvas, *args, **kwargs)
            part = frame[placed:], text_lines[written:]
        canvas._cache[key] = part

    return repaint


class Canvas:
    """Takes layout units, and draws on whole pixels so that edges and text stay sharp."""

    def __init__(self, window: arcade.Window) -> None:
        self.scale = 1.0
        self.bounds = Box(0, 0, *theme.SMALLEST_LAYOUT)
        self.text_lines: list[TextLine] = []
        """The text that the last frame painted."""
        self.dimmed_lines = 0
        """How many of `text_lines` are behind a dialog."""
        self._window = window
        self.renderer = Renderer(window)
        self._pixels = (0, 0)
        self._cache: dict[Hashable, tuple[list[Placement], list[TextLine]]] = {}
        self.begin()

    def begin(self) -> None:
        """Start a frame, at the window's present size."""
        width, height = (max(1, side) for side in self._window.get_framebuffer_size())
        if (width, height) != self._pixels:
            self._pixels, least = (width, height), theme.SMALLEST_LAYOUT
            self.scale = max(0.25, min(width / least[0], height / least[1]))
            across, down = max(least[0], width / self.scale), max(least[1], height / self.scale)
            self.bounds = Box(0, 0, across, down)
            self.renderer.resize(width, height)
            self._cache = {}
        self._last_cache, self._cache = self._cache, {}
        self._frame: list[Placement] = []
        self._above: list[Placement] = []
        self.text_lines, self.dimmed_lines = [], 0

    def show(self, opacity: float) -> bool:
        """Draw the frame, and say whether it will need drawing again."""
        self._frame, self._above = self._frame + self._above, []
        return not self.renderer.show(self._frame, opacity)

    @contextmanager
    def above(self) -> Iterator[None]:
        """Put what is painted in this block on top of everything else in the frame."""
        frame, self._frame = self._frame, self._above
        yield
        self._frame = frame

    @contextmanager
    def shifted(self, offset: Vec2) -> Iterator[None]:
        """Move what is painted in this block by an offset, rounded to whole pixels."""
        (across, down), start = round(offset * self.scale), len(self._frame)
        yield
        if across or down:
            self._frame[start:] = [
                Placement(each.picture, each.left + across, each.top + down, *each[3:])
                for each in self._frame[start:]
            ]

    def point(self, x: float, y: float) -> Vec2:
        """Convert the window's mouse coordinates to layout units."""
        ratio = self._pixels[0] / max(1, self._window.width)
        return Vec2(x * ratio, self._pixels[1] - y * ratio) / self.scale

    def picture(
        self,
        picture: Picture,
        box: Box,
        *arguments: Hashable,
        tint: Colour = theme.WHITE,
        alpha: float = 1,
        zoom: float | tuple[float, float] = 1,
        angle: float = 0,
    ) -> None:
        """Paint a picture in a box. Zooming and turning, clockwise, reuse its texture."""
        if alpha <= 0:
            return
        scale, alpha = self.scale, min(1, alpha)
        x, y = round(box.left * scale), round(box.top * scale)
        width, height = max(1, round(box.width * scale)), max(1, round(box.height * scale))
        sized = SizedPicture(picture, width, height, arguments)
        wide, high = zoom if isinstance(zoom, tuple) else (zoom, zoom)
        left, top = x + width * (1 - wide) / 2, y + height * (1 - high) / 2
        self._frame.append(
            Placement(sized, left, top, width * wide, height * high, tint, alpha, angle)
        )

    def picture_at(
        self,
        picture: Picture,
        centre: Vec2,
        size: float,
        *arguments: Hashable,
        tint: Colour = theme.WHITE,
        alpha: float = 1,
        zoom: float | tuple[float, float] = 1,
        angle: float = 0,
    ) -> None:
        """Paint a square picture around a point."""
        box = Box(centre[0] - size / 2, centre[1] - size / 2, size, size)
        self.picture(picture, box, *arguments, tint=tint, alpha=alpha, zoom=zoom, angle=angle)

    @cached_paint
    def icon(
        self,
        name: str,
        centre: Vec2,
        size: float = theme.ICON_SIZE,
        colour: Colour = theme.TEXT,
        alpha: float = 1,
    ) -> None:
        """Paint an icon around a point."""
        self.picture_at(icons.glyph, centre, size, name, tint=colour, alpha=alpha)

    @cached_paint
    def card(self, box: Box, gradient: Colour | None = None, light: float = 0) -> None:
        """Paint a panel with a thin border, and optionally a gradient from its top left corner."""
        radius, face = theme.CARD_RADIUS, theme.mix(theme.PANEL, theme.WHITE, light / 2)
        self.panel(box, face, radius)
        if gradient:
            tinted = box._replace(width=min(box.width, 2 * box.height))
            self.picture(shapes.corner_gradient, tinted, round(radius * self.scale), gradient)
        self.outline(box, theme.mix(face, theme.WHITE, 0.04), radius, weight=1)

    @cached_paint
    def panel(
        self, box: Box, colour: Colour, radius: float = theme.RADIUS, alpha: float = 1
    ) -> None:
        """Paint a rounded rectangle."""
        self._add_rounded(box, colour, alpha, round(radius * self.scale), stroke=0)

    @cached_paint
    def outline(
        self, box: Box, colour: Colour, radius: float = theme.RADIUS, weight: int = 2
    ) -> None:
        """Paint the outline of a rounded rectangle."""
        stroke = max(weight, round(weight * self.scale))
        self._add_rounded(box, colour, 1, round(radius * self.scale), stroke)

    def rectangle(self, box: Box, colour: Colour) -> None:
        """Paint a plain rectangle."""
        scale = self.scale
        left, right, top, bottom = (
            round(v * scale) for v in (box.left, box.right, box.top, box.bottom)
        )
        if right > left and bottom > top:
            self._frame.append(Placement(None, left, top, right - left, bottom - top, colour))

    def dim(self, alpha: float) -> None:
        """Darken everything painted so far."""
        self.dimmed_lines = len(self.text_lines)
        self._frame.append(Placement(None, 0, 0, *self._pixels, theme.HOLE, alpha))

    def text_width(self, text: str, font: Font) -> float:
        """Measure a line of text."""
        return lettering.length(text[:400], self._font_size(font), font.bold) / self.scale

    @cached_paint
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
        self.text_lines.append(TextLine(text, place, colour, alpha, text != whole))
        self.picture(lettering.line, place, text, size, font.bold, tint=colour, alpha=alpha)

    def wrap(self, text: str, width: float, font: Font, most: int) -> tuple[str, ...]:
        """Break a text into at most `most` lines of a width."""
        return lettering.wrapped(
            text, self._font_size(font), font.bold, round(width * self.scale), most
        )

    @cached_paint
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

    def _font_size(self, font: Font) -> int:
        """Return a font's size in pixels."""
        return max(1, round(font.size * self.scale))

    def _add_rounded(
        self, box: Box, colour: Colour, alpha: float, radius: int, stroke: int
    ) -> None:
        """Add a rounded rectangle, or its outline if `stroke` is set, by stretching a small one."""
        left, top, width, height = (round(value * self.scale) for value in box)
        most = min(width, height) // 2
        if alpha > 0 and most > 0:
            radius, corner = min(radius, most), min(max(radius, stroke, 1), most)
            side = 2 * corner + 1
            picture, arguments = (
                (shapes.outline, (radius, stroke)) if stroke else (shapes.rounded, (radius,))
            )
            sized, place = SizedPicture(picture, side, side, arguments), (left, top, width, height)
            self._frame.append(
                Placement(sized, *place, colour, min(1, alpha), 0, corner, stroke > 0)
            )
