"""The screen for solving puzzles without a clock."""

from game.app.exercise.puzzles import PuzzlePanel
from game.i18n import _
from game.ui.art import theme
from game.ui.platform.sound import Sound
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.render.motion import confetti
from game.ui.views.exercises import emblems
from game.ui.views.exercises.base import ExerciseScreen
from game.ui.widgets import cards
from game.ui.widgets.rating_graph import rating_change

_RATING_LINE = 30


class PuzzleView(ExerciseScreen[PuzzlePanel]):
    """A puzzle, under a banner that shows the puzzle rating."""

    _celebrated_for = 0.0
    """The seconds since the daily puzzle was solved."""

    def tick(self, seconds: float) -> bool:
        changed, before = super().tick(seconds), self._celebrated_for
        if not self.state.panel.celebrating:
            return changed
        if not before:
            self.board.schedule_sound(Sound.WIN)
        self._celebrated_for += seconds
        return changed or bool(self.services.speed and before < theme.CONFETTI_FALL)

    def paint(self, canvas: Canvas) -> None:
        state = self.state
        self.paint_board(canvas)
        column = self._paint_banner(canvas, self.paint_tools(), state.panel)
        if state.feedback and state.feedback.solved:
            self._paint_themes(canvas, self.paint_feedback(canvas, column), state.panel)
        else:
            self.paint_feedback(canvas, cards.paint_instruction(canvas, column, self.board, state))
        if state.panel.celebrating and self.services.speed:
            with canvas.above():
                confetti(canvas, canvas.bounds, self._celebrated_for)

    def _paint_banner(self, canvas: Canvas, column: Box, panel: PuzzlePanel) -> Box:
        """Paint which puzzles these are, with any streak and the rating. Return the rest."""
        streak, topic = panel.streak, panel.theme
        emblem = emblems.DAILY if streak else emblems.THEMES[topic] if topic else emblems.LEVEL
        card, column = column.cut_top(
            cards.BANNER_HEIGHT + emblems.WEEK_HEIGHT + 12 + _RATING_LINE * bool(streak)
        )
        canvas.card(card, gradient=emblem.colour)
        line, rest = card.inset(cards.PADDING).cut_bottom(_RATING_LINE * bool(streak), gap=0)
        foot, header = rest.cut_bottom(emblems.WEEK_HEIGHT, gap=12)
        header = cards.paint_emblem(canvas, header, *emblem)
        cards.paint_label(canvas, header, panel.name, panel.caption)
        if streak:
            emblems.paint_week(canvas, foot._replace(top=foot.top + 4), streak)
            self._paint_rating_line(canvas, line.cut_bottom(18)[0], panel.rating, panel.change)
        else:
            self._paint_rating(canvas, foot, panel.rating, panel.change)
        return column

    def _paint_rating(self, canvas: Canvas, box: Box, rating: int, change: int) -> None:
        """Paint the rating, which counts up to its new value when a puzzle is solved."""
        figure = str(rating - round((1 - self.feedback_progress) * max(0, change)))
        place, rest = box.cut_left(canvas.text_width("0" * len(figure), theme.DISPLAY) + 4)
        canvas.text(figure, place, theme.DISPLAY)
        above, below = rest.inset(0, 4).cut_top(22, gap=0)
        if change:
            text, colour = rating_change(change)
            canvas.text(text, above, theme.STRONG, colour)
        canvas.text(_("Puzzle rating"), below, theme.SMALL, theme.MUTED)

    def _paint_rating_line(self, canvas: Canvas, box: Box, rating: int, change: int) -> None:
        """Paint the rating and its change in one line."""
        canvas.text(_("Puzzle rating"), box, theme.SMALL, theme.MUTED)
        if change:
            text, colour = rating_change(change)
            place, box = box.cut_right(canvas.text_width(text, theme.LABEL) + 2, gap=8)
            canvas.text(text, place, theme.LABEL, colour, "right")
        canvas.text(str(rating), box, theme.LABEL, align="right")

    def _paint_themes(self, canvas: Canvas, column: Box, panel: PuzzlePanel) -> None:
        """Paint as many of a solved puzzle's themes as there is room for."""
        themes = [*panel.themes.items()][: max(0, int(column.height - 50) // 52)]
        card = column.cut_top(52 * len(themes) + 50)[0]
        canvas.card(card)
        line, rest = card.inset(cards.PADDING, 14).cut_top(22, gap=6)
        canvas.text(panel.note, line, theme.SMALL, theme.MUTED)
        for topic, wording in themes:
            row, rest = rest.cut_top(46, gap=6)
            row = cards.paint_emblem(canvas, row, *emblems.THEMES[topic], size=38)
            cards.paint_label(canvas, row, *wording)
