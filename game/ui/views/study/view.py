"""The study's screen: it puts the parts together, and hands them the pointer and the keys."""

from collections.abc import Callable
from functools import partial

import arcade
from arcade import key
from pyglet.math import Vec2

from game.app.review.commands import Resume, Step, Suspend
from game.app.study.commands import Edit, GoTo, Play, ShowReview, SwitchVariation, ToggleAnalysis
from game.app.study.controller import StudyController, path_to
from game.i18n import _
from game.records import Node
from game.rules import Cell, Move
from game.study.study import Study
from game.ui.art import theme
from game.ui.boards.base import Shading
from game.ui.context.navigator import Back, Navigator
from game.ui.context.services import Services
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.keys import COMMAND, TABS
from game.ui.views.screen import Screen
from game.ui.views.study.base import StudyScreen
from game.ui.views.study.board_panel import BoardPanel
from game.ui.views.study.column import Column
from game.ui.views.study.comment_panel import LINE_TOOLS
from game.ui.views.study.details import DetailsDialog
from game.ui.views.study.pen import Pen
from game.ui.widgets.buttons import Button
from game.ui.widgets.controls import Callback
from game.ui.widgets.overlays import MenuDialog

_OTHER_USES = {key.ESCAPE, key.PAGEUP, key.PAGEDOWN, *TABS, *range(key.LSHIFT, key.RCOMMAND + 1)}
_WIDEST = 1400


class StudyView(StudyScreen):
    """Until Tab is pressed, any key without another use steps through the game."""

    has_cursor = True

    def __init__(
        self, services: Services, navigator: Navigator, study: Study, back: Back, at: Node | None
    ) -> None:
        profile = services.profile
        controller = StudyController(profile, study, services.study_queue, profile.library, at)
        super().__init__(services, navigator, controller)
        self.back, self.pen = back, Pen(self)
        self.column, self._board_panel = Column(self, self.pen), BoardPanel(self)
        self._stepped = False

    @property
    def areas(self) -> tuple[Box, Box]:
        bounds = self.controls.canvas.bounds
        page = Box.around(bounds.centre, min(bounds.width, _WIDEST), min(bounds.height, 1000))
        column, panel = page.inset(22, 20).cut_right(min(450, 0.4 * page.width), gap=18)
        return panel, column

    @property
    def board_area(self) -> Box:
        return self._board_panel.board_area(self.areas[0])

    @property
    def may_move(self) -> bool:
        busy = self.state.review.autoplay or self.dialog or self.pen.colour
        return self.state.may_move and not busy

    @property
    def overlaid(self) -> bool:
        return self.services.settings.overlay

    @property
    def shading(self) -> Shading:
        return Shading(self.state.review.verdict.cells)

    def toast_centre(self) -> Vec2:
        return Vec2(self.board_area.centre.x, self.board_area.top + 18)

    def enter(self, after: Screen | None) -> None:
        super().enter(after)
        self.focus.shown = False
        self.send(Resume())

    def suspend(self) -> None:
        self.send(Suspend())

    def confirm_leaving(self, leave: Callable[[], None]) -> None:
        self.suspend()
        if self.state.leaving_loses_edits:
            self.warn_unsaved(self.state.problem, Button(_("Leave anyway"), leave))
        else:
            leave()

    def tick(self, seconds: float) -> bool:
        changed = super().tick(seconds)
        if self.pen.colour and self.state.tab != "comment":
            self.pen.choose(None)
        return self._board_panel.tick(seconds, animated=bool(self.services.speed)) or changed

    def paint(self, canvas: Canvas) -> None:
        panel, column = self.areas
        self.paint_position(canvas)
        play = partial(self.confirm_leaving, partial(self.ask_players, self.board.node))
        extras = [
            Button(_("Play from here"), play if self.state.may_move else None, icon="swords"),
            Button(_("More"), self._show_more, icon="ellipsis"),
        ]
        self.column.paint(column, extras)
        if not (self.board.busy or self.board.half_made):
            self.column.paint_advice(canvas)
            self.pen.paint(canvas, self.board.cell_at(self.controls.pointer))
        exits = [
            Button(_("Back"), partial(self.confirm_leaving, self.back), icon="arrow-left"),
            Button(_("Open"), self.navigator.ask_for_file, icon="folder-open"),
        ]
        self._board_panel.paint_header(panel, exits, self._show_details)
        prompt = self.board.prompt() if self.board.half_made else ""
        if self.pen.colour:
            prompt = _("Drag for an arrow, or click for a circle")
        self._board_panel.paint_foot(panel, prompt)

    def moved(self, move: Move) -> None:
        self.send(Play((move,)))

    def cell_keyed(self, cell: Cell) -> None:
        if self.pen.colour:
            (self.pen.release if self.pen.down else self.pen.press)(cell)
        else:
            super().cell_keyed(cell)

    def pressed(self, point: Vec2) -> None:
        if self.pen.colour:
            self.pen.press(self.board.cell_at(point))
        super().pressed(point)

    def released(self, point: Vec2) -> None:
        board = self.board
        beside = self.board_area.holds(point) and not (board.cell_at(point) or board.begun)
        if self.pen.colour:
            self.pen.release(board.cell_at(point))
        elif beside and not board.dragging:
            self.pointer_input.cancel(board)
            self.send(Step("next"))
        else:
            super().released(point)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        """Let the right button draw on the board, and open the menu of a move in the tree."""
        if button != arcade.MOUSE_BUTTON_RIGHT:
            super().on_mouse_press(x, y, button, modifiers)
        elif self.settled and not self.dialog:
            self.on_mouse_motion(x, y, 0, 0)
            self.pen.press(self.board.cell_at(self.controls.pointer), modifiers)
            if node := self.column.tree.node_under(self.controls):
                self.send(GoTo(path_to(node)))
                write = Button(_("Write a comment"), self.column.edit_comment)
                specs = self.buttons(*LINE_TOOLS)
                self.dialog = MenuDialog([write, *(spec._replace(icon="") for spec in specs)])

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_RIGHT:
            self.on_mouse_motion(x, y, 0, 0)
            self.pen.release(self.board.cell_at(self.controls.pointer))
        super().on_mouse_release(x, y, button, modifiers)

    def key_pressed(self, symbol: int, modifiers: int) -> bool:
        self._stepped = True
        action = (self._ctrl_key if modifiers & COMMAND else self._plain_key)(symbol, modifiers)
        if action:
            action()
        return bool(action)

    def on_text_motion(self, motion: int, *, select: bool = False) -> None:
        """Go on stepping while an arrow is held. Its first motion comes with the key itself."""
        stepped, self._stepped = self._stepped, False
        if self.controls.typing or self.dialog or self.focus.shown or not self.settled:
            super().on_text_motion(motion, select=select)
        elif motion in (key.MOTION_LEFT, key.MOTION_RIGHT) and not stepped:
            self.send(Step("previous" if motion == key.MOTION_LEFT else "next"))

    def escape(self) -> None:
        if self.board.begun:
            self.board.take_back()
        elif self.pen.colour:
            self.pen.choose(None)
        elif self.controller.reviewer.line:
            self.send(Step("main-line"))
        elif self.focus.shown:
            self.focus.shown = False  # The arrows step through the moves again.
        else:
            self.confirm_leaving(self.back)

    def _plain_key(self, symbol: int, modifiers: int) -> Callback | None:
        """Return what a plain key does."""
        keys: dict[int, Callback] = {
            key.HOME: self.sender(Step("start")),
            key.END: self.sender(Step("end")),
            key.BACKSPACE: self.sender(Step("previous")),
            **{ord(b.shortcut): b.action for b in self.turn_buttons() if b.action},
        }
        if symbol in keys or self.focus.shown or symbol in _OTHER_USES:
            return keys.get(symbol)
        if modifiers & key.MOD_SHIFT and symbol in (key.UP, key.DOWN):
            return self.sender(SwitchVariation(1 if symbol == key.DOWN else -1))
        return self.sender(Step("previous" if symbol in (key.LEFT, key.UP) else "next"))

    def _ctrl_key(self, symbol: int, modifiers: int) -> Callback | None:
        """Return what a key does with Ctrl."""
        shifted = bool(modifiers & key.MOD_SHIFT)
        keys: dict[int, Callback] = {
            key.C: self._copy_position if shifted else self._copy_game,
            key.S: self.save_as,
            key.Z: self.sender(Edit("redo" if shifted else "undo")),
            key.Y: self.sender(Edit("redo")),
            key.E: self.sender(ToggleAnalysis()),
            key.R: self.sender(ShowReview()),
            key.K: self.column.edit_comment,
            key.I: self._show_details,
            key.U: self.sender(Edit("make-main-line" if shifted else "promote")),
            key.D: self.sender(Edit("delete")),
        }
        return keys.get(symbol) if modifiers & key.MOD_ACCEL else None

    def _copy_game(self) -> None:
        self.services.copy(self.controller.annotated_text())
        self.say(_("Game copied"), theme.GOOD)

    def _copy_position(self) -> None:
        self.services.copy(self.state.review.fen)
        self.say(_("Position copied"), theme.GOOD)

    def _show_details(self) -> None:
        self.dialog = DetailsDialog(self)

    def _show_repertoire(self) -> None:
        tools = "repertoire-first", "repertoire-second", "repertoire-none"
        self.dialog = MenuDialog(self.buttons(*tools))

    def _show_more(self) -> None:
        """Open the menu of the less common actions."""
        navigator, original = self.navigator, self.controller.study.original
        open_original = partial(navigator.new_study, original, self.come_back) if original else None
        edit = partial(navigator.open_editor, self.board.node.position, self.come_back, anew=True)
        self.dialog = MenuDialog(
            [
                Button(_("Save as"), self.save_as),
                Button(_("Save as picture"), self.save_picture),
                Button(_("Copy game"), self._copy_game),
                Button(_("Copy position"), self._copy_position),
                Button(_("Game details"), self._show_details),
                Button(_("Repertoire"), self._show_repertoire),
                Button(_("Edit this position"), edit),
                Button(_("Open the original"), open_original),
                *self.buttons("story", "review-again"),
                self.overlay_button(),
                *self.turn_buttons(),
                self.rules_button(),
            ]
        )
