"""Scrolls a long list of rows, with a bar that can be dragged."""

from collections.abc import Iterator

from pyglet.math import Vec2

from game.ui.art import theme
from game.ui.render.box import Box
from game.ui.widgets.controls import Control, Controls

BAR_WIDTH = 16
_SHORTEST_THUMB = 36
_NOTCH = 60  # How far one notch of the wheel scrolls.


class Scroller:
    """Tracks which rows are in view."""

    def __init__(self, row_height: float) -> None:
        self.first = 0
        self.shown = 1
        self._row_height = row_height
        self._wanted: int | None = None
        self._remainder = 0.0

    def scroll(self, rows: float) -> None:
        """Move down the list. A touchpad's fractions add up."""
        whole, self._remainder = divmod(self._remainder + rows, 1)
        self.first += int(whole)

    def reveal(self, row: int) -> None:
        """Bring a row into view."""
        self._wanted = row

    def rows(self, controls: Controls, box: Box, count: int) -> Iterator[tuple[int, Box]]:
        """Paint the bar, and yield the index and the place of each row in view."""
        self.shown = max(1, int(box.height / self._row_height))
        if self._wanted is not None:
            self.first = min(max(self.first, self._wanted - self.shown + 1), self._wanted)
            self._wanted = None
        hidden = max(0, count - self.shown)
        self.first = min(max(self.first, 0), hidden)
        if hidden:
            controls.add(Control("list", box, wheel=self._on_wheel))
        track, box = box.cut_right(BAR_WIDTH, gap=0)
        if hidden:
            self._paint_bar(
                controls, track, hidden, max(_SHORTEST_THUMB, track.height * self.shown / count)
            )
        for index in range(self.first, min(count, self.first + self.shown)):
            row, box = box.cut_top(self._row_height, gap=0)
            yield index, row

    def _on_wheel(self, notches: float) -> None:
        """Scroll for the wheel or a page key, by less than a page so that no row is skipped."""
        most = max(1, 0.8 * self.shown)
        self.scroll(min(most, max(-most, notches * max(1, _NOTCH / self._row_height))))

    def _paint_bar(self, controls: Controls, track: Box, hidden: int, length: float) -> None:
        """Paint the thumb. Pressing anywhere on the track brings it there."""
        travel = max(1, track.height - length)

        def drag(point: Vec2) -> None:
            self.first = round(hidden * (point.y - track.top - length / 2) / travel)

        light = controls.add(Control("scroll", track, drag=drag))
        thumb = Box(track.centre.x - 2, track.top + travel * self.first / hidden, 6, length)
        controls.canvas.panel(thumb, theme.mix(theme.TILE_LIT, theme.WHITE, 3 * light), radius=3)
