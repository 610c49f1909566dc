"""The screen that lists a game's puzzles."""

from functools import lru_cache, partial
from itertools import groupby

from game import words
from game.career.exercises import PuzzleExercise
from game.career.puzzles import puzzles_of
from game.i18n import _, ngettext
from game.ui import theme
from game.ui.art import shapes
from game.ui.boards.games import board_for
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.navigator import Navigator
from game.ui.services import Services
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.controls import Control

_COLUMNS = 16
_ROW_HEIGHT = 32


class PuzzlesView(Screen):
    """Every puzzle by its length, and a picture of the one under the pointer."""

    def __init__(self, services: Services, navigator: Navigator, game: str) -> None:
        super().__init__(services, navigator)
        self._game = game
        self._puzzles = [PuzzleExercise(p, n) for n, p in enumerate(puzzles_of(game), start=1)]
        self._board = lru_cache(8)(lambda index: board_for(self._puzzles[index].start))
        self._solved: list[bool] = []

    def on_show_view(self) -> None:
        self._solved = [
            self.services.profile.progress.has_solved(p.start.position) for p in self._puzzles
        ]

    def paint(self, canvas: Canvas) -> None:
        column, page = Box.around(canvas.bounds.centre, 948, 700).cut_right(270, gap=24)
        title, page = page.cut_top(36, gap=0)
        caption, page = page.cut_top(22, gap=4)
        name = words.of(self._game).name()
        canvas.text(_("{game} puzzles").format(game=name), title, theme.TITLE)
        count = ngettext(
            "{count} of {total} solved",
            "{count} of {total} solved",
            sum(self._solved),
            total=len(self._solved),
        )
        canvas.text(count, caption, theme.SMALL, theme.MUTED)
        due = self._solved.index(False) if False in self._solved else 0
        pointed = self._paint_grid(canvas, page)
        self._paint_preview(canvas, column.cut_top(356)[0], due if pointed is None else pointed)
        back, column = column.cut_bottom(theme.BUTTON_HEIGHT, gap=8)
        start = Button(_("Next unsolved"), partial(self._open, due), primary=True)
        button(self.controls, column.cut_bottom(56)[0], start)
        button(self.controls, back, Button(_("Menu"), self.navigator.open_menu))

    def _paint_grid(self, canvas: Canvas, page: Box) -> int | None:
        """Paint a tile for each puzzle, and return the one under the pointer."""
        pointed = None
        for turns, group in groupby(enumerate(self._puzzles), lambda pair: pair[1].puzzle.turns):
            heading, page = page.cut_top(30, gap=0)
            text = ngettext("Win at once", "Win in {count} turns", turns)
            canvas.text(text, heading.cut_bottom(24)[0], theme.LABEL)
            indices = [index for index, _puzzle in group]
            for first in range(0, len(indices), _COLUMNS):
                row, page = page.cut_top(_ROW_HEIGHT - 3, gap=3)
                for index, box in zip(indices[first:], row.columns(_COLUMNS, gap=3), strict=False):
                    pointed = index if self._paint_tile(canvas, box, index) else pointed
        return pointed

    def _paint_tile(self, canvas: Canvas, box: Box, index: int) -> bool:
        """Paint a puzzle's number, or a tick once it is solved. Say whether it is pointed at."""
        click = partial(self._open, index)
        light = self.controls.add(Control(f"puzzle {index + 1}", box, click, group="puzzles"))
        face = theme.GOOD if self._solved[index] else theme.BUTTON
        canvas.panel(box, theme.mix(face, theme.WHITE, 2 * light), radius=6)
        if self._solved[index]:
            canvas.spot(shapes.tick, box.centre, 15, tint=theme.BACKGROUND)
        else:
            canvas.text(str(index + 1), box, theme.SMALL, align="centre")
        return bool(light)

    def _paint_preview(self, canvas: Canvas, box: Box, index: int) -> None:
        """Paint a puzzle's position and task."""
        puzzle = self._puzzles[index]
        canvas.panel(box, theme.PANEL, radius=18)
        picture, text = box.inset(16).cut_top(238, gap=12)
        self._board(index).paint(canvas, picture, bare=True)
        title, text = text.cut_top(26, gap=2)
        canvas.text(puzzle.title(), title, theme.STRONG)
        canvas.paragraph(puzzle.task(puzzle.start), text, theme.SMALL)

    def _open(self, index: int) -> None:
        """Start on a puzzle."""
        self.navigator.open_exercises(self._puzzles, index, partial(self.navigator.go, self))
