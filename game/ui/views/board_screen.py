"""What every screen with a board has: its layout, and moves made with the pointer."""

from collections.abc import Callable, Sequence
from functools import partial

from pyglet.math import Vec2

from game import words
from game.i18n import _
from game.records import Node
from game.rules import Cell, IllegalMoveError, Move
from game.study.game_insights import marks
from game.ui.art import theme
from game.ui.boards.advice import paint_advice
from game.ui.boards.base import Board, Shading
from game.ui.boards.pointer_input import PointerInput
from game.ui.context.navigator import Navigator
from game.ui.context.services import Services
from game.ui.platform.sound import Sound
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import Button, button_row
from game.ui.widgets.controls import Control
from game.ui.widgets.focus import BOARD
from game.ui.widgets.overlays import Glossary

_WIDEST = 1240
_HEADER = 66


class BoardScreen(Screen):
    """A board under two lines of text, and a column beside it."""

    has_cursor = False
    """Whether the keyboard's focus can go onto the board."""

    def __init__(self, services: Services, navigator: Navigator, board: Board) -> None:
        super().__init__(services, navigator)
        self.board = board
        self.pointer_input = PointerInput()

    @property
    def areas(self) -> tuple[Box, Box]:
        """The board's side of the screen, then the column."""
        bounds = self.controls.canvas.bounds
        page = Box.around(bounds.centre, min(bounds.width, _WIDEST), min(bounds.height, 900))
        column, stage = page.inset(theme.MARGIN).cut_right(theme.SIDE_WIDTH, gap=theme.MARGIN)
        return stage, column

    @property
    def board_area(self) -> Box:
        """Where the board goes."""
        return self.areas[0].cut_top(_HEADER, gap=0)[1]

    @property
    def may_move(self) -> bool:
        """Whether a person may move now."""
        return False

    @property
    def advice(self) -> Move | None:
        """The move to draw on the board."""
        return None

    @property
    def shading(self) -> Shading:
        """The cells to shade on the board."""
        return Shading()

    @property
    def overlaid(self) -> bool:
        """Whether the board shows its overlay."""
        return False

    def cell_keyed(self, cell: Cell) -> None:
        """Take Enter on a cell as a click."""
        if self.may_move:
            self._gesture(lambda: self.board.click(self.board.centre_of(cell)))

    def moved(self, move: Move) -> None:
        """Take a legal move that a person has made on the board."""

    def show_node(self, node: Node, *, animated: bool) -> None:
        """Put a node on the board, at once or by animating the move that leads to it."""
        board = self.board
        if animated and node.parent:
            if board.node is not node.parent:
                board.show(node.parent)
            board.advance(node)
        else:
            board.show(node)
        self.pointer_input.cancel(board)

    def tick(self, seconds: float) -> bool:
        moving = self.board.tick(seconds, self.services.speed)
        for sound in self.board.due_sounds():
            self.services.sound(sound)
        return moving

    def toast_centre(self) -> Vec2:
        stage = self.areas[0]
        return Vec2(stage.centre.x, stage.top + 45)

    def pressed(self, point: Vec2) -> None:
        if self.may_move:
            self.pointer_input.press(point, double=self.repeats_last_click(point))

    def dragged(self, point: Vec2) -> None:
        if self.may_move:
            self.pointer_input.drag(self.board, point)

    def released(self, point: Vec2) -> None:
        if self.may_move:
            self._gesture(lambda: self.pointer_input.release(self.board, point))
        self.pointer_input.cancel(self.board)

    def paint_stage(self, canvas: Canvas, heading: str, caption: str) -> None:
        """Paint the board and the text above it."""
        title, rest = self.areas[0].cut_top(28, gap=4)
        canvas.text(heading, title, theme.HEADING, align="centre")
        if not self.toast:
            canvas.text(caption, rest.cut_top(24)[0], theme.SMALL, theme.MUTED, "centre")
        self.paint_position(canvas)

    def paint_position(self, canvas: Canvas) -> None:
        """Paint the board, and any advice on it."""
        board = self.board
        board.interactive, board.pointer = self.may_move, self.controls.pointer
        board.marks = marks(board.node.position) if self.overlaid else {}
        board.shading = self.shading
        board.coordinates = self.services.settings.coordinates
        board.paint(canvas, self.board_area)
        if self.has_cursor and self.focus.shown:
            self._add_cells()
        if (advice := self.advice) and not board.busy:
            paint_advice(canvas, board, advice)

    def paint_buttons(self, column: Box, rows: Sequence[Sequence[Button]]) -> Box:
        """Paint rows of buttons at the foot of the column, and return what is left of it."""
        foot, column = column.cut_bottom(len(rows) * (theme.BUTTON_HEIGHT + 8) - 8, gap=12)
        for specs in rows:
            row, foot = foot.cut_top(theme.BUTTON_HEIGHT, gap=8)
            button_row(self.controls, row, specs)
        return column

    def turn_buttons(self) -> list[Button]:
        """Return the button that turns the board round, if this board can be."""

        def turn() -> None:
            self.board.turned = not self.board.turned

        return [Button(_("Turn board"), turn, shortcut="t")] if self.board.turnable else []

    def overlay_button(self) -> Button:
        """Return the switch for the board's overlay."""
        toggle = partial(self.services.change_settings, overlay=not self.services.settings.overlay)
        return Button(
            self.board.overlay_name(), toggle, lit=self.services.settings.overlay, shortcut="o"
        )

    def rules_button(self) -> Button:
        """Return the button that shows the rules."""

        def show() -> None:
            game = self.board.node.position.game
            title = _("The rules of {game}").format(game=words.of(game).name())
            self.dialog = Glossary(title, words.of(game).rules(self.board.node.position))

        return Button(_("Rules"), show, shortcut="r")

    def home_button(self) -> Button:
        """Return the button that goes to the home screen."""
        return Button(_("Home"), partial(self.confirm_leaving, self.navigator.open_home))

    def ask_players(self, node: Node) -> None:
        """Ask who plays on from a node, in a new game."""
        self.navigator.open_custom(partial(self.navigator.go, self), node)

    def _add_cells(self) -> None:
        """Let the focus visit the cells, starting on a piece that can move."""
        board, size = self.board, 0.9 * self.board.pitch
        home = board.first_focus()
        for cell in board.cells:
            box, keyed = (
                Box.around(board.centre_of(cell), size, size),
                partial(self.cell_keyed, cell),
            )
            self.controls.add(
                Control(f"cell {cell}", box, on_enter=keyed, group=BOARD, preferred=cell == home)
            )

    def _gesture(self, gesture: Callable[[], Move | None]) -> None:
        """Pass on the move that a gesture completes, or say why it is refused."""
        try:
            move = gesture()
        except IllegalMoveError as error:
            self.say(words.refusal(error.refusal))
            self.services.sound(Sound.REFUSAL)
            return
        if move:
            if self.toast and self.toast.duration == theme.TOAST:
                self.toast = None
            self.moved(move)
