"""The screen for a series of exercises: the lessons, or one's own mistakes."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.career.exercises import Exercise, Feedback
from game.i18n import _
from game.ui.art import theme
from game.ui.context.navigator import Back, Navigator
from game.ui.context.services import Services
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.task import TaskScreen
from game.ui.widgets import cards
from game.ui.widgets.buttons import Button


class Series(NamedTuple):
    """Some exercises, and where they lead."""

    name: str
    icon: str
    exercises: Sequence[Exercise]
    finish: Button
    """What follows the last one."""


class ExerciseView(TaskScreen):
    """Goes through a series in order."""

    def __init__(
        self, services: Services, navigator: Navigator, series: Series, back: Back
    ) -> None:
        super().__init__(services, navigator, series.exercises[0], back)
        self.index = 0
        self._series = series
        self._done: set[int] = set()

    def ruled(self, feedback: Feedback) -> None:
        if self.solved:
            self._done.add(self.index)

    def lead_button(self) -> Button:
        if not self.solved:
            return self.help_button(_("Show me"), self.reveal)
        on = self._step(1)
        spec = Button(_("Continue"), on, icon="arrow-right") if on else self._series.finish
        return spec._replace(primary=True, captioned=True)

    def paint(self, canvas: Canvas) -> None:
        self.paint_board(canvas)
        steps = [
            Button(_("Previous"), self._step(-1), icon="chevron-left"),
            Button(_("Next"), self._step(1) or self._series.finish.action, icon="chevron-right"),
        ]
        column = self.paint_foot(self.areas[1], [*steps, *self.study_buttons()])
        banner, column = column.cut_top(cards.BANNER_HEIGHT + 20)
        self._paint_banner(canvas, banner)
        self.paint_verdict(canvas, self.paint_task(canvas, column))

    def _paint_banner(self, canvas: Canvas, box: Box) -> None:
        """Paint the series' name, and how far along it is."""
        series, count = self._series, len(self._series.exercises)
        canvas.card(box, gradient=theme.SKY)
        bar, header = box.inset(cards.PADDING).cut_bottom(6, gap=14)
        header = cards.paint_emblem(canvas, header, series.icon, theme.SKY)
        place = _("{number} of {count}").format(number=self.index + 1, count=count)
        cards.paint_label(canvas, header, series.name, place)
        colours = {self.index: theme.TEXT} | dict.fromkeys(self._done, theme.GOOD)
        cards.paint_steps(canvas, bar, [colours.get(n, theme.BUTTON) for n in range(count)])

    def _step(self, step: int) -> Back | None:
        """Return what opens a neighbouring exercise, if there is one."""
        index = self.index + step
        return partial(self._open, index) if 0 <= index < len(self._series.exercises) else None

    def _open(self, index: int) -> None:
        """Put an exercise on the board."""
        self.index = index
        self.set_task(self._series.exercises[index])
