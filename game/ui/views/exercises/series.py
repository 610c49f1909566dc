"""The screen for a series of exercises: the lessons, or one's own mistakes."""

from game.app.exercise.series import SeriesPanel
from game.i18n import _
from game.ui.art import theme
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.exercises.base import ExerciseScreen
from game.ui.widgets import cards


class SeriesView(ExerciseScreen[SeriesPanel]):
    """An exercise, under a banner that shows the series' progress."""

    def paint(self, canvas: Canvas) -> None:
        self.paint_board(canvas)
        banner, column = self.paint_tools().cut_top(cards.BANNER_HEIGHT + 20)
        self._paint_banner(canvas, banner, self.state.panel)
        self.paint_feedback(canvas, cards.paint_instruction(canvas, column, self.board, self.state))

    def _paint_banner(self, canvas: Canvas, box: Box, series: SeriesPanel) -> None:
        """Paint the series' name, and how far along it is."""
        canvas.card(box, gradient=theme.SKY)
        bar, header = box.inset(cards.PADDING).cut_bottom(6, gap=14)
        icon = "graduation-cap" if series.kind == "lessons" else "rotate-ccw"
        header = cards.paint_emblem(canvas, header, icon, theme.SKY)
        place = _("{number} of {count}").format(number=series.index + 1, count=len(series.solved))
        cards.paint_label(canvas, header, series.name, place)
        colours = [
            theme.GOOD if solved else theme.TEXT if index == series.index else theme.BUTTON
            for index, solved in enumerate(series.solved)
        ]
        cards.paint_steps(canvas, bar, colours)
