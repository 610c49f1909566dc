"""The screen for a series of exercises: a lesson, a game's mistakes, or the day's practice."""

from game.app.exercise.series import SeriesPanel
from game.i18n import _
from game.ui.art import theme
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.exercises import emblems
from game.ui.views.exercises.base import ExerciseScreen
from game.ui.widgets import cards

_EMBLEMS = {
    "lessons": emblems.Emblem("graduation-cap", theme.SKY),
    "mistakes": emblems.Emblem("rotate-ccw", theme.SKY),
    "practice": emblems.PRACTICE,
}


class SeriesView(ExerciseScreen[SeriesPanel]):
    """An exercise, under a banner that shows the series' progress."""

    def paint(self, canvas: Canvas) -> None:
        self.paint_board(canvas)
        banner, column = self.paint_tools().cut_top(cards.BANNER_HEIGHT + 20)
        self._paint_banner(canvas, banner, self.state.panel)
        self.paint_feedback(canvas, cards.paint_instruction(canvas, column, self.board, self.state))

    def _paint_banner(self, canvas: Canvas, box: Box, series: SeriesPanel) -> None:
        """Paint the series' name, and how far along it is."""
        emblem = _EMBLEMS[series.kind]
        canvas.card(box, gradient=emblem.colour)
        bar, header = box.inset(cards.PADDING).cut_bottom(6, gap=14)
        header = cards.paint_emblem(canvas, header, *emblem)
        place = _("{number} of {count}").format(number=series.index + 1, count=len(series.solved))
        cards.paint_label(canvas, header, series.name, place)
        colours = [
            theme.GOOD if solved else theme.TEXT if index == series.index else theme.BUTTON
            for index, solved in enumerate(series.solved)
        ]
        cards.paint_steps(canvas, bar, colours)
