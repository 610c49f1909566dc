"""The screen for a rush."""

import math
from functools import partial

from game.career.exercises import Feedback
from game.career.puzzles.exercise import PuzzleExercise
from game.career.puzzles.rush import MAX_MISSES, SECONDS, Rush
from game.i18n import _
from game.ui.art import shapes, theme
from game.ui.context.navigator import Back, Navigator
from game.ui.context.services import Services
from game.ui.platform.sound import Sound
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.render.motion import arch, confetti, progress
from game.ui.views.puzzles import looks
from game.ui.views.task import TaskScreen
from game.ui.widgets import cards
from game.ui.widgets.buttons import Button
from game.ui.widgets.controls import Control

_HUGE = theme.Font(120, bold=True)
_PAUSE = 0.35
"""The seconds between the end of a puzzle's last move and the next puzzle."""
_HURRY = 10
"""The last seconds, which tick."""
_ACROSS = 8


class RushView(TaskScreen):
    """A countdown, puzzles against the clock, then the score. A miss is not explained."""

    lingers = False

    def __init__(self, services: Services, navigator: Navigator, game: str, back: Back) -> None:
        self.rush = Rush(services.profile, game, lambda: services.time)
        super().__init__(services, navigator, self._exercise(), back)
        self._second = 0
        self._ended_at: float | None = None

    @property
    def may_move(self) -> bool:
        return super().may_move and not (self.rush.countdown or self.rush.over)

    @property
    def _record(self) -> bool:
        """Whether the score beats the best before this run."""
        return self.rush.score > self.rush.to_beat

    def ruled(self, feedback: Feedback) -> None:
        if self.solved or not feedback.correct:
            self.rush.answer(right=feedback.correct)

    def escape(self) -> None:
        if self.rush.over or self.rush.countdown or self.board.begun:
            super().escape()
        else:
            self.rush.stop()

    def lead_button(self) -> Button:
        if self._ended_at is None:
            return Button(_("Stop"), self.rush.stop, icon="flag", captioned=True)
        # A key or a click meant for the last puzzle must not wipe the score off the screen.
        again = partial(self.navigator.open_rush, self.rush.game, self.back)
        ready = self.services.time - self._ended_at > theme.FINALE / 2
        return Button(_("Play again"), again if ready else None, True, "zap", captioned=True)

    def tick(self, seconds: float) -> bool:
        changed, rush = super().tick(seconds), self.rush
        if self._ended_at is not None:
            moving = theme.CONFETTI_FALL if self._record and self.services.speed else theme.FINALE
            return changed or self.services.time - seconds - self._ended_at < moving
        answered = self.solved or self.astray
        if rush.over and not (answered and self.board.rest < _PAUSE):
            self._ended_at = self.services.time
            self.try_again()
            self.services.sound(Sound.WIN if self._record else Sound.DRAW)
            return True
        if answered and self.board.rest >= _PAUSE:
            self.set_task(self._exercise())
            changed = True
        if (second := math.ceil(rush.countdown + rush.seconds_left)) != self._second:
            self._second, changed = second, True
            if second >= SECONDS or second <= _HURRY:
                self.services.sound(Sound.TICK)
        return changed

    def paint(self, canvas: Canvas) -> None:
        stage, column = self.areas
        if self.rush.countdown:
            self._paint_countdown(canvas, stage)
        elif self._ended_at is None:
            self.paint_board(canvas)
        else:
            self._paint_score(canvas, stage, self.services.time - self._ended_at)
        column = self.paint_foot(column, [self.rules_button()._replace(icon="book-open")])
        card, column = column.cut_top(176)
        self._paint_clock(canvas, card)
        if self._ended_at is None and not self.rush.countdown:
            column = self.paint_task(canvas, column)
        self._paint_results(canvas, column)

    def _exercise(self) -> PuzzleExercise:
        """Return the puzzle that is due."""
        return PuzzleExercise(self.rush.puzzle, refuting=False)

    def _paint_countdown(self, canvas: Canvas, stage: Box) -> None:
        """Paint the seconds to the start, in place of the board."""
        rest = self._paint_medal(canvas, stage, str(math.ceil(self.rush.countdown)))
        title, text = rest.cut_top(40)
        canvas.text(_("Get ready"), title, theme.TITLE, align="centre")
        rule = _("Solve all you can in three minutes. Three misses end the run.")
        canvas.paragraph(rule, text, theme.LEAD, align="centre")

    def _paint_score(self, canvas: Canvas, stage: Box, age: float) -> None:
        """Paint how the run ended, in place of the board."""
        rush = self.rush
        title, text = self._paint_medal(canvas, stage, str(rush.score)).cut_top(40)
        heading = _("Time is up") if not rush.seconds_left else _("The run is over")
        if self._record:
            heading = _("A new best score")
        canvas.text(heading, title, theme.TITLE, align="centre")
        if rush.results:
            advice = _("Choose a tick or a cross to look at that puzzle again.")
            canvas.paragraph(advice, text, theme.LEAD, align="centre")
        if self._record and self.services.speed:
            confetti(canvas, stage, age)

    def _paint_medal(self, canvas: Canvas, stage: Box, figure: str) -> Box:
        """Paint a large number in a ring, and return the room under it."""
        medal, rest = Box.around(stage.centre, 460, 400).cut_top(240, gap=32)
        colour = looks.RUSH.colour
        canvas.picture_at(shapes.glow, medal.centre, 64, tint=colour, alpha=0.14, zoom=7)
        canvas.picture_at(shapes.disc, medal.centre, 240, tint=theme.PANEL)
        canvas.picture_at(shapes.ring, medal.centre, 240, 0.025, tint=colour)
        canvas.text(figure, medal, _HUGE, align="centre")
        return rest

    def _paint_clock(self, canvas: Canvas, card: Box) -> None:
        """Paint the time that is left, the score and the misses."""
        rush, left = self.rush, math.ceil(self.rush.seconds_left)
        colour = theme.DANGER if left <= _HURRY else looks.RUSH.colour
        canvas.card(card, gradient=colour)
        header, rest = card.inset(cards.PADDING).cut_top(48, gap=14)
        clock, header = header.cut_right(76, gap=4)
        best = _("Best: {score}").format(score=max(rush.to_beat, rush.score))
        cards.paint_label(canvas, cards.paint_emblem(canvas, header, *looks.RUSH), _("Rush"), best)
        canvas.text(f"{left // 60}:{left % 60:02}", clock, theme.TITLE, colour, "right")
        bar, rest = rest.cut_top(6, gap=14)
        cards.paint_meter(canvas, bar, left / SECONDS, colour)
        misses, score = rest.cut_right(38 * MAX_MISSES)
        canvas.text(str(rush.score), score, theme.LOGO)
        for number, place in enumerate(misses.columns(MAX_MISSES, gap=0)):
            if number < rush.misses:
                cards.paint_mark(canvas, place.centre, 30, right=False)
            else:
                canvas.picture_at(shapes.ring, place.centre, 30, 0.07, tint=theme.CHOSEN)

    def _paint_results(self, canvas: Canvas, box: Box) -> None:
        """Paint a mark for each of the latest puzzles. After the run, each opens its puzzle."""
        pitch, results = box.width / _ACROSS, list(enumerate(self.rush.results, start=1))
        results = results[-_ACROSS * max(1, int(box.height / pitch)) :]
        for place, (number, (puzzle, right)) in enumerate(results):
            row, column = divmod(place, _ACROSS)
            tile, zoom = Box(box.left + column * pitch, box.top + row * pitch, pitch, pitch), 1.0
            if self._ended_at is not None:
                back = partial(self.navigator.go, self)
                click = partial(self.navigator.open_puzzle, puzzle, back)
                zoom += self.controls.add(Control(f"puzzle {number}", tile, click, group="results"))
            elif number == len(self.rush.results) and (self.solved or self.astray):
                zoom += 0.4 * arch(progress(self.cheer, 0.4))
            cards.paint_mark(canvas, tile.centre, 30, right=right, zoom=zoom)
