"""The screen for a rush."""

import math
from functools import partial

from game.app.exercise.rush import MAX_MISSES, SECONDS, RushPanel
from game.app.exercise.state import Stop
from game.i18n import _
from game.ui.art import shapes, theme
from game.ui.platform.sound import Sound
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.render.motion import arch, confetti, progress
from game.ui.views.exercises import emblems
from game.ui.views.exercises.base import ExerciseScreen
from game.ui.widgets import cards
from game.ui.widgets.controls import Control

_HUGE = theme.Font(120, bold=True)
_LAST_SECONDS = 10
"""The clock is red and ticks for this long."""
_RESULTS_A_ROW = 8


class RushView(ExerciseScreen[RushPanel]):
    """A countdown, puzzles against the clock, then the score."""

    animates_ending = False
    _ended_at = math.inf
    _last_second = 0

    def escape(self) -> None:
        rush = self.state.panel
        if rush.ending or rush.countdown or self.board.begun:
            super().escape()
        else:
            self.send(Stop())

    def tick(self, seconds: float) -> bool:
        changed, rush, now = super().tick(seconds), self.state.panel, self.services.time
        if rush.ending and self._ended_at > now:
            self._ended_at = now
            self.board.take_back()
            self.services.sound(Sound.WIN if rush.celebrating else Sound.DRAW)
        elif not rush.ending and (second := rush.countdown + rush.seconds) != self._last_second:
            self._last_second = second
            if not _LAST_SECONDS < second < SECONDS:
                self.services.sound(Sound.TICK)
        celebrating = rush.ending and rush.celebrating and self.services.speed
        return changed or bool(celebrating and now - seconds - self._ended_at < theme.CONFETTI_FALL)

    def paint(self, canvas: Canvas) -> None:
        area, rush = self.areas[0], self.state.panel
        if rush.countdown:
            self._paint_countdown(canvas, area, rush.countdown)
        elif rush.ending:
            self._paint_score(canvas, area, rush)
        else:
            self.paint_board(canvas)
        card, column = self.paint_tools().cut_top(176)
        self._paint_clock(canvas, card, rush)
        if not (rush.ending or rush.countdown):
            column = cards.paint_instruction(canvas, column, self.board, self.state)
        self._paint_results(canvas, column, rush)

    def _paint_countdown(self, canvas: Canvas, area: Box, seconds: int) -> None:
        """Paint the seconds to the start, in place of the board."""
        rest = self._paint_number(canvas, area, str(seconds))
        title, text = rest.cut_top(40)
        canvas.text(_("Get ready"), title, theme.TITLE, align="centre")
        rule = _("Solve all you can in three minutes. Three misses end the run.")
        canvas.paragraph(rule, text, theme.LEAD, align="centre")

    def _paint_score(self, canvas: Canvas, area: Box, rush: RushPanel) -> None:
        """Paint how the run ended, in place of the board."""
        title, text = self._paint_number(canvas, area, str(rush.score)).cut_top(40)
        canvas.text(rush.ending, title, theme.TITLE, align="centre")
        if rush.results:
            advice = _("Choose a tick or a cross to look at that puzzle again.")
            canvas.paragraph(advice, text, theme.LEAD, align="centre")
        if rush.celebrating and self.services.speed:
            confetti(canvas, area, self.services.time - self._ended_at)

    def _paint_number(self, canvas: Canvas, area: Box, figure: str) -> Box:
        """Paint a large number in a ring, and return the room under it."""
        ring, rest = Box.around(area.centre, 460, 400).cut_top(240, gap=32)
        colour = emblems.RUSH.colour
        canvas.picture_at(shapes.glow, ring.centre, 64, tint=colour, alpha=0.14, zoom=7)
        canvas.picture_at(shapes.disc, ring.centre, 240, tint=theme.PANEL)
        canvas.picture_at(shapes.ring, ring.centre, 240, 0.025, tint=colour)
        canvas.text(figure, ring, _HUGE, align="centre")
        return rest

    def _paint_clock(self, canvas: Canvas, card: Box, rush: RushPanel) -> None:
        """Paint the time that is left, the score and the misses."""
        left, missed = rush.seconds, len(rush.results) - rush.score
        colour = theme.DANGER if left <= _LAST_SECONDS else emblems.RUSH.colour
        canvas.card(card, gradient=colour)
        header, rest = card.inset(cards.PADDING).cut_top(48, gap=14)
        clock, header = header.cut_right(76, gap=4)
        best = _("Best: {score}").format(score=rush.best)
        cards.paint_label(
            canvas, cards.paint_emblem(canvas, header, *emblems.RUSH), _("Rush"), best
        )
        canvas.text(f"{left // 60}:{left % 60:02}", clock, theme.TITLE, colour, "right")
        bar, rest = rest.cut_top(6, gap=14)
        cards.paint_meter(canvas, bar, left / SECONDS, colour)
        misses, score = rest.cut_right(38 * MAX_MISSES)
        canvas.text(str(rush.score), score, theme.LOGO)
        for number, place in enumerate(misses.columns(MAX_MISSES, gap=0)):
            if number < missed:
                cards.paint_mark(canvas, place.centre, 30, correct=False)
            else:
                canvas.picture_at(shapes.ring, place.centre, 30, 0.07, tint=theme.CHOSEN)

    def _paint_results(self, canvas: Canvas, box: Box, rush: RushPanel) -> None:
        """Paint a mark for each of the latest puzzles. After the run, each opens its puzzle."""
        pitch, feedback = box.width / _RESULTS_A_ROW, self.state.feedback
        room = _RESULTS_A_ROW * max(1, int(box.height / pitch))
        for place, (number, result) in enumerate([*enumerate(rush.results, start=1)][-room:]):
            row, column = divmod(place, _RESULTS_A_ROW)
            tile, zoom = Box(box.left + column * pitch, box.top + row * pitch, pitch, pitch), 1.0
            if rush.ending:
                click = partial(self.send, result.puzzle)
                zoom += self.controls.add(Control(f"puzzle {number}", tile, click, group="results"))
            elif number == len(rush.results) and feedback and not feedback.replies:
                zoom += 0.4 * arch(progress(self.feedback_progress, 0.4))
            cards.paint_mark(canvas, tile.centre, 30, correct=result.solved, zoom=zoom)
