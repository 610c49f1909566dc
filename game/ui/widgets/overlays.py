"""What is painted over a screen: a question, a page to read, or a passing message."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from arcade.easing import ease_out
from pyglet.math import Vec2

from game.i18n import _
from game.ui.art import theme
from game.ui.platform.desktop import key_name
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.render.motion import progress
from game.ui.widgets.buttons import Button, button, button_row
from game.ui.widgets.controls import Controls

_WIDTH = 500
_GLOSSARY_WIDTH = 720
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
        title, rest = paint_dialog_box(canvas, _WIDTH, height + 102).cut_top(28)
        canvas.text(self.title, title, theme.HEADING)
        canvas.paragraph(self.text, rest.cut_top(height)[0])

        answers = [_closing(spec, close) for spec in self.answers]
        button_row(controls, rest.cut_bottom(theme.BUTTON_HEIGHT)[0], answers)


class MenuDialog(NamedTuple):
    """A dialog that lists the commands that have no button on the screen."""

    options: Sequence[Button]

    def paint(self, controls: Controls, close: Callable[[], None]) -> None:
        """Paint the list. Any option closes it first."""
        options = [*filter(lambda spec: spec.action, self.options), Button(_("Close"), None, True)]
        rest = paint_dialog_box(controls.canvas, 340, len(options) * (theme.BUTTON_HEIGHT + 8) - 8)
        for spec in options:
            row, rest = rest.cut_top(theme.BUTTON_HEIGHT, gap=8)
            button(controls, row, _closing(spec, close))


class Glossary(NamedTuple):
    """A dialog with a table of terms and their explanations."""

    title: str
    rows: Sequence[tuple[str, str]]
    name_width: float = 130

    def paint(self, controls: Controls, close: Callable[[], None]) -> None:
        """Paint the page, and the button that closes it."""
        canvas, leading = controls.canvas, theme.BODY.size * theme.LEADING
        width = _GLOSSARY_WIDTH - 2 * _PADDING - self.name_width - theme.GAP
        heights = [leading * len(canvas.wrap(text, width, theme.BODY, 6)) for _n, text in self.rows]
        rest = paint_dialog_box(
            canvas, _GLOSSARY_WIDTH, sum(heights) + theme.GAP * len(heights) + 100
        )
        title, rest = rest.cut_top(28, gap=18)
        canvas.text(self.title, title, theme.HEADING)
        for (name, text), height in zip(self.rows, heights, strict=True):
            row, rest = rest.cut_top(height)
            left, right = row.cut_left(self.name_width)
            canvas.text(key_name(name), left.cut_top(leading)[0], theme.LABEL, theme.ACCENT)
            canvas.paragraph(text, right, colour=theme.TEXT)
        place = rest.cut_bottom(theme.BUTTON_HEIGHT)[0].cut_right(140)[0]
        button(controls, place, Button(_("Close"), close, primary=True))


class Modal(Protocol):
    """A dialog: it covers a screen and takes all its input."""

    def paint(self, controls: Controls, close: Callable[[], None]) -> None:
        """Paint the dialog, which calls `close` to dismiss itself."""


def paint_dialog_box(canvas: Canvas, width: float, inner_height: float) -> Box:
    """Darken the screen, paint a card in its middle, and return the card's inside."""
    box = Box.around(canvas.bounds.centre, width, inner_height + 2 * _PADDING)
    canvas.dim(0.72)
    canvas.panel(box, theme.PANEL, radius=18)
    return box.inset(_PADDING)


def _closing(spec: Button, close: Callable[[], None]) -> Button:
    """Return a button that closes its dialog before it acts."""

    def answer() -> None:
        close()
        if spec.action:
            spec.action()

    return spec._replace(action=answer)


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
