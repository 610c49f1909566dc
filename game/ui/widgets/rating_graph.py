"""The player's rating: its change, its history as a graph, and a page that shows both."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pyglet.math import Vec2

from game import words
from game.career.ladder import Opponent
from game.career.rating import Rating, spell_change
from game.i18n import _, ngettext
from game.storage.progress import DRAW, LOSS, WIN, Result
from game.ui.art import shapes, theme
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.controls import Controls
from game.ui.widgets.overlays import paint_dialog_box
from game.ui.widgets.portrait import paint_face

_MOST_POINTS = 120


def rating_change(change: int) -> tuple[str, theme.Colour]:
    """Return the text and the colour of a change of rating."""
    colour = theme.GOOD if change > 0 else theme.DANGER if change else theme.MUTED
    return spell_change(change), colour


def results_summary(results: Sequence[Result]) -> str:
    """Count wins, draws and losses."""
    won, drawn, lost = (sum(r.letter == letter for r in results) for letter in (WIN, DRAW, LOSS))
    counts = (
        ngettext("{count} win", "{count} wins", won),
        ngettext("{count} draw", "{count} draws", drawn) if drawn else "",
        ngettext("{count} loss", "{count} losses", lost),
    )
    return " · ".join(filter(None, counts))


def paint_history(canvas: Canvas, box: Box, history: Sequence[int], low: int, high: int) -> None:
    """Paint two or more ratings as a curve. The box spans the ratings `low` to `high`."""
    sampled = history[:: -(len(history) // _MOST_POINTS + 1)][::-1]
    levels, steps = (
        tuple((rating - low) / max(1, high - low) for rating in sampled),
        len(sampled) - 1,
    )
    curve = tuple((index / steps, 1 - level) for index, level in enumerate(levels))
    third = Box.around(box.centre, box.width / 3, box.height / 3)  # The line hides its soft edge.
    canvas.picture(shapes.area, third, levels, steps, tint=theme.ACCENT, alpha=0.14, zoom=3)
    canvas.picture(shapes.strokes, box, (curve,), 2.4 / box.width, tint=theme.ACCENT)
    end = Vec2(box.right, box.bottom - box.height * levels[-1])
    canvas.picture_at(shapes.disc, end, 8, tint=theme.ACCENT)


class RatingPage(NamedTuple):
    """A dialog: the rating after every game, against the strengths of the ladder."""

    game: str
    rating: Rating
    opponents: Sequence[Opponent]

    def paint(self, controls: Controls, close: Callable[[], None]) -> None:
        """Paint the page, and the button that closes it."""
        canvas, rating = controls.canvas, self.rating
        head, rest = paint_dialog_box(canvas, 720, 470).cut_top(56, gap=18)
        foot, graph = rest.cut_bottom(theme.BUTTON_HEIGHT, gap=22)
        title, counts = head.cut_top(30, gap=0)
        name = words.of(self.game).name()
        canvas.text(_("Your rating at {game}").format(game=name), title, theme.HEADING)
        canvas.text(str(rating.value), head, theme.DISPLAY, theme.ACCENT, "right")
        if rating.counted:
            best = _("best {rating}").format(rating=max(rating.history))
            canvas.text(
                f"{results_summary(rating.counted)} · {best}", counts, theme.SMALL, theme.MUTED
            )
            self._paint_graph(canvas, graph)
        else:
            empty = _("Finish a game against the computer, and your graph begins here.")
            canvas.text(empty, graph, theme.BODY, theme.MUTED, "centre")
        place, note = foot.cut_right(140, gap=20)
        rule = _("After help a win gains nothing, and a loss counts. The scale is this game's own.")
        canvas.paragraph(rule, note.inset(0, 1), theme.SMALL)
        button(controls, place, Button(_("Close"), close, primary=True))

    def _paint_graph(self, canvas: Canvas, box: Box) -> None:
        """Paint the history, with a line at each opponent's rating up to the next one above."""
        history = self.rating.history
        marks = [(opponent.seat.rating or 0, opponent) for opponent in self.opponents]
        above = next((mark for mark, _opponent in marks if mark > max(history)), max(history))
        low, high = min(history) - 50, above + 50
        legend, plot = box.cut_right(126, gap=14)
        free = plot.bottom
        for mark, opponent in marks:
            if plot.top < (y := plot.bottom - plot.height * (mark - low) / (high - low)) < free:
                free = y - 24
                canvas.rectangle(Box(plot.left, y, plot.width, 1), theme.BUTTON)
                face, label = Box(legend.left, y - 12, legend.width, 24).cut_left(24, gap=5)
                paint_face(canvas, face, opponent.seat)
                canvas.text(f"{opponent.name} {mark}", label, theme.CAPTION, theme.MUTED)
        paint_history(canvas, plot, history, low, high)
