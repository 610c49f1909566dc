"""The screen that offers the next puzzle, the daily one, the rush and the themes."""

from game.app import routes
from game.app.exercise.overview import PuzzleOverview
from game.career.puzzles.themes import Theme, wording
from game.i18n import _
from game.records import Node
from game.rules import parse_position
from game.ui.art import theme
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.exercises import emblems
from game.ui.views.exercises.base import facing_solver
from game.ui.views.exercises.menu import GAP, MenuScreen
from game.ui.widgets import cards
from game.ui.widgets.buttons import Button, button

_THEMES_A_ROW = 4


class PuzzleOverviewView(MenuScreen):
    """One click solves the next puzzle at the player's level."""

    def choose(self, game: str) -> None:
        self.game, self.state = game, PuzzleOverview.of(self.services.profile, game)
        self._board = facing_solver(Node(parse_position(self.state.next_puzzle.fen)))

    def paint(self, canvas: Canvas) -> None:
        header, page = self.paint_header(canvas, _("Puzzles"))
        self._paint_rating(canvas, header)
        top, page = page.cut_top(336, gap=18)
        side, main = top.cut_right(2 * (top.width - 3 * GAP) / 6 - 20, GAP)
        self._paint_next(canvas, main)
        daily, rush = side.cut_top(188, GAP)
        self._paint_daily(canvas, daily)
        self._paint_rush(canvas, rush)
        title, page = page.cut_top(24, gap=8)
        canvas.text(_("Themes").upper(), title, theme.SMALL, theme.MUTED)
        rows = page.cut_top((page.height - GAP) / 2, GAP)
        boxes = [box for row in rows for box in row.columns(_THEMES_A_ROW, GAP)]
        for topic, box in zip(self.state.themes, boxes, strict=True):
            self._paint_theme(canvas, box, topic)

    def _paint_rating(self, canvas: Canvas, box: Box) -> None:
        """Paint the puzzle rating at the right of a row."""
        label, rating = _("Puzzle rating"), str(self.state.rating)
        widths = canvas.text_width(rating, theme.HEADING), canvas.text_width(label, theme.SMALL)
        pill = box.cut_right(sum(widths) + 80)[0]
        canvas.card(pill)
        icon, rest = pill.inset(16, 0).cut_left(theme.ICON_SIZE)
        figure, rest = rest.cut_left(widths[0] + 2)
        canvas.icon("trending-up", icon.centre, colour=theme.GOOD)
        canvas.text(rating, figure, theme.HEADING)
        canvas.text(label, rest, theme.SMALL, theme.MUTED)

    def _paint_next(self, canvas: Canvas, box: Box) -> None:
        """Paint the next puzzle, and the button that starts on it."""
        name, count = self.state.title, self.state.solved
        canvas.card(box, gradient=emblems.LEVEL.colour)
        picture, text = box.inset(18).cut_right(min(330, 0.45 * box.width), gap=12)
        self._board.paint(canvas, picture, bare=True)
        line, text = text.inset(12, 10).cut_top(20, gap=2)
        canvas.text(_("Next at your level").upper(), line, theme.SMALL, theme.MUTED)
        title, text = text.cut_top(50, gap=4)
        fits = canvas.text_width(name, theme.DISPLAY) < title.width - 2
        canvas.text(name, title, theme.DISPLAY if fits else theme.TITLE)
        bar, text = text._replace(width=min(text.width, 320)).cut_bottom(6, gap=6)
        line, text = text.cut_bottom(20, gap=22)
        start, text = text.cut_bottom(theme.BIG_BUTTON_HEIGHT, gap=8)
        canvas.paragraph(self.state.instruction, text, theme.LEAD)
        solve = self.opener(self.state.next_puzzle)
        spec = Button(_("Solve"), solve, primary=True, icon="play", captioned=True)
        button(self.controls, start._replace(width=220), spec)
        canvas.text(count.text(), line, theme.SMALL, theme.MUTED)
        cards.paint_meter(canvas, bar, count.solved / count.total, emblems.LEVEL.colour)

    def _paint_daily(self, canvas: Canvas, box: Box) -> None:
        """Paint the streak, on a card that opens the day's puzzle."""
        state, name = self.state, _("Daily puzzle")
        click = self.opener(routes.Puzzles(state.game, daily=True))
        header, rest = self.paint_card(box, name, click, emblems.DAILY.colour).cut_top(48, gap=16)
        header = cards.paint_emblem(canvas, header, *emblems.DAILY)
        cards.paint_label(canvas, header, name, state.streak.text)
        line, week = rest.cut_bottom(20, gap=6)
        emblems.paint_week(canvas, week._replace(height=emblems.WEEK_HEIGHT), state.streak)
        ink = theme.GOOD if state.daily_solved else theme.MUTED
        canvas.text(state.daily_note, line, theme.SMALL, ink, "centre")

    def _paint_rush(self, canvas: Canvas, box: Box) -> None:
        """Paint the best score, on a card that starts a rush."""
        click = self.opener(routes.Rush(self.state.game))
        header, rest = self.paint_card(box, _("Rush"), click, emblems.RUSH.colour).cut_top(
            48, gap=12
        )
        header = cards.paint_emblem(canvas, header, *emblems.RUSH)
        cards.paint_label(canvas, header, _("Rush"), self.state.rush_note)
        rule = _("Solve all you can in three minutes. Three misses end the run.")
        canvas.paragraph(rule, rest._replace(height=rest.height + 4), theme.SMALL)

    def _paint_theme(self, canvas: Canvas, box: Box, topic: Theme) -> None:
        """Paint a theme, on a card that starts on its next puzzle."""
        (name, idea), emblem, count = (
            wording(topic),
            emblems.THEMES[topic],
            self.state.themes[topic],
        )
        click = self.opener(routes.Puzzles(self.state.game, topic))
        inside = self.paint_card(box, name, click, group="themes")
        header, rest = inside.inset(-4).cut_top(36, gap=4)
        canvas.text(name, cards.paint_emblem(canvas, header, *emblem, size=36), theme.STRONG)
        foot, line = rest.cut_bottom(16, gap=0)
        canvas.text(idea, line, theme.CAPTION, theme.MUTED)
        figure, bar = foot.cut_right(62, gap=4)
        cards.paint_meter(canvas, bar.inset(0, 5), count.solved / count.total, emblem.colour)
        canvas.text(f"{count.solved} / {count.total}", figure, theme.CAPTION, theme.MUTED, "right")
