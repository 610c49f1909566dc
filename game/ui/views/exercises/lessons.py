"""The screen that lists a game's lessons, under what there is to practise."""

from game.app.exercise.lessons import LessonList
from game.app.interface import Tool
from game.i18n import _
from game.records import Node
from game.rules import parse_position
from game.ui.art import theme
from game.ui.boards.base import Board
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.exercises import emblems
from game.ui.views.exercises.base import facing_solver
from game.ui.views.exercises.menu import GAP, MenuScreen
from game.ui.widgets import cards
from game.ui.widgets.buttons import Button, button

_COLUMNS, _ROW_HEIGHT = 3, 112


class LessonListView(MenuScreen):
    """Shows a card for each lesson, with a picture of one of its positions."""

    def choose(self, game: str) -> None:
        self.game, self.state = game, LessonList.of(self.services.profile, game)
        self._boards = [facing_solver(Node(parse_position(fen))) for _t, fen in self.state.lessons]

    def paint(self, canvas: Canvas) -> None:
        page = self.paint_header(canvas, _("Lessons"))[1]
        card, page = page.cut_top(104, gap=18)
        self._paint_practice(canvas, card)
        rows = -(-len(self._boards) // _COLUMNS)
        height, places = min(_ROW_HEIGHT, (page.height + GAP) / rows - GAP), []
        for _row in range(rows):
            row, page = page.cut_top(height, GAP)
            places += row.columns(_COLUMNS, GAP)
        for (tool, _fen), board, box in zip(self.state.lessons, self._boards, places, strict=False):
            self._paint_lesson(canvas, box, tool, board)

    def _paint_practice(self, canvas: Canvas, box: Box) -> None:
        """Paint what is due, and the way to it."""
        state = self.state
        canvas.card(box, gradient=emblems.PRACTICE.colour)
        place, box = box.inset(22).cut_right(200)
        start = self.opener(state.practise.command)
        spec = Button(state.practise.label, start, primary=True, icon="target", captioned=True)
        button(self.controls, place, spec)
        title, detail = cards.paint_emblem(canvas, box, *emblems.PRACTICE).cut_top(34, gap=0)
        canvas.text(state.due.title, title, theme.HEADING)
        canvas.text(state.due.detail, detail, theme.BODY, theme.MUTED)

    def _paint_lesson(self, canvas: Canvas, box: Box, tool: Tool, board: Board) -> None:
        """Paint a card that opens a lesson."""
        self.paint_card(box, tool.label, self.opener(tool.command), group="lessons")
        picture, text = box.inset(10).cut_left(box.height - 10, gap=12)
        board.paint(canvas, picture, bare=True)
        lines = canvas.wrap(tool.label, text.width, theme.STRONG, most=3)
        text = Box.around(text.centre, text.width, len(lines) * theme.STRONG.size * theme.LEADING)
        canvas.paragraph(tool.label, text, theme.STRONG, theme.TEXT)
