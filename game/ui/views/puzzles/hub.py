"""The screen that offers the next puzzle, the day's, the rush and the themes."""

from datetime import date
from functools import partial

from game import words
from game.career.puzzles import training
from game.career.puzzles.exercise import PuzzleExercise
from game.career.puzzles.themes import Theme, wording
from game.i18n import _
from game.rules import GAMES
from game.ui.art import theme
from game.ui.context.navigator import Navigator
from game.ui.context.services import Services
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.puzzles import looks
from game.ui.views.screen import Screen
from game.ui.views.task import facing_solver
from game.ui.widgets import cards
from game.ui.widgets.buttons import Button, button, segments
from game.ui.widgets.controls import Callback, Control

_GAP = 14
_ACROSS = 4


class PuzzlesView(Screen):
    """One click solves the next puzzle at the player's level."""

    def __init__(self, services: Services, navigator: Navigator, game: str) -> None:
        super().__init__(services, navigator)
        self._book = services.profile.puzzles
        self._here = partial(navigator.go, self)
        self._choose(game)

    def on_show_view(self) -> None:
        self._book.reload()
        self.services.profile.progress.reload()
        self._choose(self.game)

    def paint(self, canvas: Canvas) -> None:
        bounds = canvas.bounds
        page = Box.around(bounds.centre, min(bounds.width - 2 * theme.MARGIN, 1096), 690)
        header, page = page.cut_top(48, gap=22)
        self._paint_header(canvas, header)
        top, page = page.cut_top(336, gap=18)
        side, hero = top.cut_right(2 * (top.width - 3 * _GAP) / 6 - 20, _GAP)
        self._paint_next(canvas, hero)
        daily, rush = side.cut_top(188, _GAP)
        self._paint_daily(canvas, daily)
        self._paint_rush(canvas, rush)
        title, page = page.cut_top(24, gap=8)
        canvas.text(_("Themes").upper(), title, theme.SMALL, theme.MUTED)
        rows = page.cut_top((page.height - _GAP) / 2, _GAP)
        boxes = [box for row in rows for box in row.columns(_ACROSS, _GAP)]
        for topic, box in zip(filter(None, self._tallies), boxes, strict=True):
            self._paint_theme(canvas, box, topic)

    def _choose(self, game: str) -> None:
        """Show a game's puzzles as they stand."""
        profile, self.game = self.services.profile, game
        self._next = PuzzleExercise(training.next_puzzle(profile, game))
        self._board = facing_solver(self._next)
        self._tallies = {
            topic: training.tally(training.of_theme(game, topic), profile.progress.value.solved)
            for topic in (None, *training.themes_of(game))
        }

    def _paint_header(self, canvas: Canvas, box: Box) -> None:
        """Paint the way back, the choice of game, and the rating."""
        back, title = box.cut_left(box.height, gap=16)
        button(self.controls, back, Button(_("Back"), self.escape, icon="arrow-left"))
        canvas.text(_("Puzzles"), title, theme.TITLE)
        names = {game: words.of(game).name() for game in GAMES}
        switch = Box.around(box.centre, 290, box.height)
        segments(self.controls, switch, names, self.game, self._choose)
        label, rating = _("Puzzle rating"), str(self._book.rating(self.game))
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
        exercise, count = self._next, self._tallies[None]
        canvas.card(box, gradient=looks.LEVEL.colour)
        picture, text = box.inset(18).cut_right(min(330, 0.45 * box.width), gap=12)
        self._board.paint(canvas, picture, bare=True)
        line, text = text.inset(12, 10).cut_top(20, gap=2)
        canvas.text(_("Next at your level").upper(), line, theme.SMALL, theme.MUTED)
        title, text = text.cut_top(50, gap=4)
        name = exercise.title()
        fits = canvas.text_width(name, theme.DISPLAY) < title.width - 2
        canvas.text(name, title, theme.DISPLAY if fits else theme.TITLE)
        bar, text = text._replace(width=min(text.width, 320)).cut_bottom(6, gap=6)
        line, text = text.cut_bottom(20, gap=22)
        start, text = text.cut_bottom(theme.BIG_BUTTON_HEIGHT, gap=8)
        canvas.paragraph(exercise.instruction(exercise.start), text, theme.LEAD)
        solve = partial(self.navigator.open_puzzle, exercise.puzzle, self._here)
        spec = Button(_("Solve"), solve, primary=True, icon="play", captioned=True)
        button(self.controls, start._replace(width=220), spec)
        canvas.text(count.text(), line, theme.SMALL, theme.MUTED)
        cards.paint_meter(canvas, bar, count.solved / count.total, looks.LEVEL.colour)

    def _paint_daily(self, canvas: Canvas, box: Box) -> None:
        """Paint the streak, on a card that opens the day's puzzle."""
        today, book, name = date.today(), self._book, _("Daily puzzle")
        click = partial(self.navigator.open_daily, self.game, self._here)
        header, rest = self._tile(box, name, click, looks.DAILY.colour).cut_top(48, gap=16)
        header = cards.paint_emblem(canvas, header, *looks.DAILY)
        cards.paint_label(canvas, header, name, looks.streak_text(book, today))
        line, week = rest.cut_bottom(20, gap=6)
        looks.paint_week(canvas, week._replace(height=looks.WEEK_HEIGHT), book, today)
        if book.daily_done(self.game, today):
            canvas.text(_("Solved. Come back tomorrow"), line, theme.SMALL, theme.GOOD, "centre")
        else:
            text = _("The same for everyone")
            if best := book.best_streak():
                text = _("Longest streak: {count}").format(count=best)
            canvas.text(text, line, theme.SMALL, theme.MUTED, "centre")

    def _paint_rush(self, canvas: Canvas, box: Box) -> None:
        """Paint the best score, on a card that starts a rush."""
        click = partial(self.navigator.open_rush, self.game, self._here)
        header, rest = self._tile(box, _("Rush"), click, looks.RUSH.colour).cut_top(48, gap=12)
        best = self._book.best_rush(self.game)
        caption = _("Best: {score}").format(score=best) if best else _("No score yet")
        header = cards.paint_emblem(canvas, header, *looks.RUSH)
        cards.paint_label(canvas, header, _("Rush"), caption)
        rule = _("Solve all you can in three minutes. Three misses end the run.")
        canvas.paragraph(rule, rest._replace(height=rest.height + 4), theme.SMALL)

    def _paint_theme(self, canvas: Canvas, box: Box, topic: Theme) -> None:
        """Paint a theme, on a card that starts on its next puzzle."""
        (name, idea), emblem, count = wording(topic), looks.THEMES[topic], self._tallies[topic]
        inside = self._tile(box, name, partial(self._open_theme, topic), group="themes")
        header, rest = inside.inset(-4).cut_top(36, gap=4)
        canvas.text(name, cards.paint_emblem(canvas, header, *emblem, size=36), theme.STRONG)
        foot, line = rest.cut_bottom(16, gap=0)
        canvas.text(idea, line, theme.CAPTION, theme.MUTED)
        figure, bar = foot.cut_right(62, gap=4)
        cards.paint_meter(canvas, bar.inset(0, 5), count.solved / count.total, emblem.colour)
        canvas.text(f"{count.solved} / {count.total}", figure, theme.CAPTION, theme.MUTED, "right")

    def _tile(
        self,
        box: Box,
        name: str,
        click: Callback,
        gradient: theme.Colour | None = None,
        group: str = "",
    ) -> Box:
        """Paint a card that can be clicked, and return its inside."""
        light = self.controls.add(Control(name, box, click, group=group))
        self.controls.canvas.card(box, gradient, light)
        return box.inset(cards.PADDING)

    def _open_theme(self, topic: Theme) -> None:
        """Start on a theme."""
        puzzle = training.next_puzzle(self.services.profile, self.game, topic)
        self.navigator.open_puzzle(puzzle, self._here, topic)
