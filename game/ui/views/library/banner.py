"""The strip under the list: a job's progress, an import's outcome, or a deletion to undo."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ui.art import theme
from game.ui.render.box import Box
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.controls import Controls

BANNER_HEIGHT = 60


class Banner(NamedTuple):
    """A status message and its buttons."""

    icon: str
    colour: theme.Colour
    title: str
    text: str
    buttons: Sequence[Button]
    share: float | None = None

    def paint(self, controls: Controls, box: Box) -> None:
        """Paint the banner."""
        canvas = controls.canvas
        canvas.card(box, self.colour)
        picture, rest = box.inset(12, 11).cut_left(28, gap=10)
        canvas.icon(self.icon, picture.centre, 22, self.colour)
        places = []
        for spec in reversed(self.buttons):
            width = canvas.text_width(spec.label, theme.LABEL) + 32 if spec.worded else rest.height
            place, rest = rest.cut_right(width, gap=8)
            places.append((place, spec))
        for place, spec in reversed(places):
            button(controls, place, spec)
        above, below = (
            rest.cut_top(20, gap=0) if self.text or self.share is not None else (rest, rest)
        )
        if self.share is None:
            canvas.text(self.title, above, theme.LABEL)
            canvas.text(self.text, below, theme.SMALL, theme.MUTED)
            return
        figure, above = above.cut_right(
            min(above.width / 2, canvas.text_width(self.text, theme.SMALL) + 8)
        )
        canvas.text(self.title, above, theme.LABEL)
        canvas.text(self.text, figure, theme.SMALL, theme.MUTED)
        track = Box(below.left, below.centre.y - 1, below.width - 6, 5)
        canvas.rectangle(track, theme.HOLE)
        canvas.rectangle(track._replace(width=track.width * self.share), self.colour)
