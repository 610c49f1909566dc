"""The screen for solving puzzles at leisure."""

from game.career.exercises import Feedback
from game.career.puzzles import training
from game.career.puzzles.attempt import PuzzleAttempt
from game.career.puzzles.exercise import PuzzleExercise
from game.career.puzzles.themes import Theme, wording
from game.i18n import _
from game.rules import Move
from game.rules.cell import Cell, cells_in
from game.ui.art import theme
from game.ui.boards.advice import paint_circle
from game.ui.context.navigator import Back, Navigator
from game.ui.context.services import Services
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.puzzles import looks
from game.ui.views.task import TaskScreen
from game.ui.widgets import cards
from game.ui.widgets.buttons import Button
from game.ui.widgets.rating_graph import rating_change

_RATING_LINE = 30


class SolvingView(TaskScreen):
    """A puzzle, then one after another at the player's level, of one theme if that was chosen."""

    def __init__(
        self,
        services: Services,
        navigator: Navigator,
        solving: PuzzleAttempt,
        back: Back,
        topic: Theme | None = None,
    ) -> None:
        super().__init__(services, navigator, PuzzleExercise(solving.puzzle), back)
        self.solving = solving
        self._game, self._topic = solving.puzzle.position.game, topic
        self._book = services.profile.puzzles
        self._hint: tuple[int, Cell] | None = None
        """The ply that a hint was given at, and the cell that it rings."""

    @property
    def ringed(self) -> Cell | None:
        """The cell that a hint points to in the position that is asked."""
        return self._hint[1] if self._hint and self._hint[0] == self.asked.ply else None

    def moved(self, move: Move) -> None:
        super().moved(move)
        if not (self.feedback and self.feedback.correct):
            self.solving.fail()

    def ruled(self, feedback: Feedback) -> None:
        if self.solved:
            self.solving.finish()

    def reveal(self) -> None:
        super().reveal()
        self.solving.fail(shown=True)

    def lead_button(self) -> Button:
        if self.solved:
            return Button(_("Next puzzle"), self._next, True, "arrow-right", captioned=True)
        if self.ringed:
            return self.help_button(_("Show me"), self.reveal)
        return self.help_button(_("Hint"), self._ring)

    def paint(self, canvas: Canvas) -> None:
        self.paint_board(canvas)
        if (cell := self.ringed) and self.may_move and not self.advice:
            paint_circle(canvas, self.board, cell, theme.GOOD)
        skip = Button(_("Skip"), None if self.solved else self._next, icon="skip-forward")
        study = self.study_buttons(analysable=self.solving.change is not None)
        column = self.paint_foot(self.areas[1], [skip._replace(shortcut="n"), *study])
        column = self._paint_banner(canvas, column)
        if not self.solved:
            column = self.paint_task(canvas, column)
        column = self.paint_verdict(canvas, column)
        if self.solved:
            self._paint_ideas(canvas, column)

    def _paint_banner(self, canvas: Canvas, column: Box) -> Box:
        """Paint which puzzles these are, with any streak and the rating. Return the rest."""
        day, topic = self.solving.day, self._topic
        emblem = looks.DAILY if day else looks.THEMES[topic] if topic else looks.LEVEL
        card, column = column.cut_top(
            cards.BANNER_HEIGHT + looks.WEEK_HEIGHT + 12 + _RATING_LINE * bool(day)
        )
        canvas.card(card, gradient=emblem.colour)
        line, rest = card.inset(cards.PADDING).cut_bottom(_RATING_LINE * bool(day), gap=0)
        foot, header = rest.cut_bottom(looks.WEEK_HEIGHT, gap=12)
        header = cards.paint_emblem(canvas, header, *emblem)
        if day:
            cards.paint_label(canvas, header, _("Daily puzzle"), looks.streak_text(self._book, day))
            looks.paint_week(canvas, foot._replace(top=foot.top + 4), self._book, day)
            self._paint_rating_line(canvas, line.cut_bottom(18)[0])
        else:
            solved = self.services.profile.progress.value.solved
            count = training.tally(training.of_theme(self._game, topic), solved)
            name = wording(topic).name if topic else _("At your level")
            cards.paint_label(canvas, header, name, count.text())
            self._paint_rating(canvas, foot)
        return column

    def _paint_rating(self, canvas: Canvas, box: Box) -> None:
        """Paint the rating, which rolls to its new value when a puzzle is solved."""
        change, rating = self.solving.change or 0, self._book.rating(self._game)
        figure = str(rating - round((1 - self.cheer) * max(0, change)))
        place, rest = box.cut_left(canvas.text_width("0" * len(figure), theme.DISPLAY) + 4)
        canvas.text(figure, place, theme.DISPLAY)
        above, below = rest.inset(0, 4).cut_top(22, gap=0)
        if change:
            text, colour = rating_change(change)
            canvas.text(text, above, theme.STRONG, colour)
        canvas.text(_("Puzzle rating"), below, theme.SMALL, theme.MUTED)

    def _paint_rating_line(self, canvas: Canvas, box: Box) -> None:
        """Paint the rating and its change in one line."""
        canvas.text(_("Puzzle rating"), box, theme.SMALL, theme.MUTED)
        if self.solving.change:
            text, colour = rating_change(self.solving.change)
            place, box = box.cut_right(canvas.text_width(text, theme.LABEL) + 2, gap=8)
            canvas.text(text, place, theme.LABEL, colour, "right")
        canvas.text(str(self._book.rating(self._game)), box, theme.LABEL, align="right")

    def _paint_ideas(self, canvas: Canvas, column: Box) -> None:
        """Paint the themes of a solved puzzle, which would have given it away before."""
        puzzle = self.solving.puzzle
        ideas = puzzle.themes[: max(0, int(column.height - 50) // 52)]
        card = column.cut_top(52 * len(ideas) + 50)[0]
        canvas.card(card)
        line, rest = card.inset(cards.PADDING, 14).cut_top(22, gap=6)
        note = _("Difficulty {rating}").format(rating=puzzle.rating)
        if self.solving.shown:
            note = _("You were shown a move: it will come back")
        canvas.text(note, line, theme.SMALL, theme.MUTED)
        for idea in ideas:
            row, rest = rest.cut_top(46, gap=6)
            row = cards.paint_emblem(canvas, row, *looks.THEMES[idea], size=38)
            cards.paint_label(canvas, row, *wording(idea))

    def _ring(self) -> None:
        """Point to where a right move begins, or to where it ends if all moves begin there."""
        starts = {cells_in(move)[0] for move in self.asked.position.legal_moves()}
        cells = cells_in(self.exercise.solution(self.asked))
        self._hint = self.asked.ply, cells[0 if len(starts) > 1 else -1]
        self.solving.fail()

    def _next(self) -> None:
        """Go on to the next puzzle at the player's level."""
        self.solving.skip()
        puzzle = training.next_puzzle(self.services.profile, self._game, self._topic)
        self.solving, self._hint = PuzzleAttempt(self.services.profile, puzzle), None
        self.set_task(PuzzleExercise(puzzle))
