"""Rectangles for layout. The origin is the window's top left corner, and y grows downwards."""

from typing import NamedTuple

from pyglet.math import Vec2

from game.ui.art.theme import GAP


class Box(NamedTuple):
    """A rectangle."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Vec2, width: float, height: float) -> "Box":
        """Return the box of a size around a point."""
        return cls(centre.x - width / 2, centre.y - height / 2, width, height)

    @property
    def right(self) -> float:
        """The right edge."""
        return self.left + self.width

    @property
    def bottom(self) -> float:
        """The bottom edge."""
        return self.top + self.height

    @property
    def centre(self) -> Vec2:
        """The middle."""
        return Vec2(self.left + self.width / 2, self.top + self.height / 2)

    def holds(self, point: Vec2 | None) -> bool:
        """Say whether a point is inside."""
        return point is not None and (
            self.left <= point.x < self.right and self.top <= point.y < self.bottom
        )

    def inset(self, across: float, down: float | None = None) -> "Box":
        """Return the box within margins."""
        down = across if down is None else down
        left, top, width, height = self
        return Box(left + across, top + down, width - 2 * across, height - 2 * down)

    def cut_top(self, height: float, gap: float = GAP) -> tuple["Box", "Box"]:
        """Return a strip from the top, then the rest."""
        left, top, width, whole = self
        rest = Box(left, top + height + gap, width, whole - height - gap)
        return Box(left, top, width, height), rest

    def cut_bottom(self, height: float, gap: float = GAP) -> tuple["Box", "Box"]:
        """Return a strip from the bottom, then the rest."""
        rest, strip = self.cut_top(self.height - height - gap, gap)
        return strip, rest

    def cut_left(self, width: float, gap: float = GAP) -> tuple["Box", "Box"]:
        """Return a strip from the left, then the rest."""
        left, top, whole, height = self
        rest = Box(left + width + gap, top, whole - width - gap, height)
        return Box(left, top, width, height), rest

    def cut_right(self, width: float, gap: float = GAP) -> tuple["Box", "Box"]:
        """Return a strip from the right, then the rest."""
        rest, strip = self.cut_left(self.width - width - gap, gap)
        return strip, rest

    def columns(self, count: int, gap: float = GAP) -> list["Box"]:
        """Split into equal columns."""
        left, top, whole, height = self
        width = (whole - gap * (count - 1)) / count
        return [Box(left + i * (width + gap), top, width, height) for i in range(count)]
