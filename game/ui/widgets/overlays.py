"""What is painted over a screen: a question, or a passing message."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from arcade.easing import ease_out
from pyglet.math import Vec2

from game.ui import theme
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.motion import progress
from game.ui.widgets.buttons import Button, button_row
from game.ui.widgets.controls import Action, Controls

_WIDTH = 500
_PADDING = 26


class Dialog(NamedTuple):
    """A question that must be answered before anything else."""

    title: str
    text: str
    answers: Sequence[Button]

    def paint(self, controls: Controls, close: Callable[[], None]) -> None:
        """Paint the dialog. Any answer closes it first."""
        canvas, width = controls.canvas, _WIDTH - 2 * _PADDING
        lines = len(canvas.wrap(self.text, width, theme.BODY, most=12))
        height = lines * theme.BODY.size * theme.LEADING
        box = Box.around(canvas.bounds.centre, _WIDTH, height + 154)
        canvas.veil(0.72)
        canvas.panel(box, theme.PANEL, radius=18)
        title, rest = box.inset(_PADDING).cut_top(28)
        canvas.text(self.title, title, theme.HEADING)
        canvas.paragraph(self.text, rest.cut_top(height)[0])

        def closing(action: Action | None) -> Action:
            def answer() -> None:
                close()
                if action:
                    action()

            return answer

        answers = [spec._replace(action=closing(spec.action)) for spec in self.answers]
        button_row(controls, rest.cut_bottom(theme.BUTTON_HEIGHT)[0], answers)


@dataclass
class Toast:
    """A short message that goes away by itself."""

    text: str
    colour: theme.Colour
    duration: float
    age: float = 0.0

    @property
    def moving(self) -> bool:
        """Whether it is fading in or out."""
        return not theme.FADE_IN < self.age < self.duration - theme.FADE_IN

    def paint(self, canvas: Canvas, centre: Vec2) -> None:
        """Paint the message around a point."""
        alpha = ease_out(progress(min(self.age, self.duration - self.age), theme.FADE_IN))
        width = min(canvas.text_width(self.text, theme.LABEL) + 44, 2 * centre.x - 20)
        box = Box.around(centre + Vec2(0, 6 * (1 - alpha)), width, 34)
        canvas.panel(box, self.colour, radius=17, alpha=alpha)
        canvas.text(self.text, box.inset(10), theme.LABEL, theme.BACKGROUND, "centre", alpha)
