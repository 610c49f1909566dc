"""The study's screen: it puts the parts together, and hands them the pointer and the keys."""

from collections.abc import Callable
from functools import partial

import arcade
from arcade import key
from pyglet.math import Vec2

from game.career.exercises import MistakeExercise
from game.i18n import _
from game.records import Node, Record
from game.rules import Cell, Move, judge
from game.session.seats import lone_player, seats_of
from game.study.assessment import Assessment
from game.study.review import Judgement
from game.study.study import Study
from game.ui.art import theme
from game.ui.boards.factory import board_for
from game.ui.context.navigator import Back, Navigator
from game.ui.context.services import Services
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.board_screen import BoardScreen
from game.ui.views.keys import COMMAND, TABS
from game.ui.views.screen import Screen
from game.ui.views.study import captions
from game.ui.views.study.board_panel import Surround
from game.ui.views.study.column import Column
from game.ui.views.study.copies import Copies
from game.ui.views.study.cursor import Cursor
from game.ui.views.study.details import DetailsDialog
from game.ui.views.study.lookup import Lookup
from game.ui.views.study.pen import Pen
from game.ui.widgets.buttons import Button
from game.ui.widgets.controls import Callback
from game.ui.widgets.overlays import Dialog, MenuDialog

_OTHER_USES = {key.ESCAPE, key.PAGEUP, key.PAGEDOWN, *TABS, *range(key.LSHIFT, key.RCOMMAND + 1)}
_WIDEST = 1400


class StudyView(BoardScreen):
    """Until Tab is pressed, any key without another use steps through the game."""

    has_cursor = True

    def __init__(
        self, services: Services, navigator: Navigator, study: Study, back: Back, at: Node | None
    ) -> None:
        super().__init__(services, navigator, board_for(study.counterpart(at)))
        self.study, self.back = study, back
        self.board.turned = bool(lone_player(seats_of(study.record))) and self.board.turnable
        self.cursor = Cursor(study, self.board, self.say)
        self.assessment = Assessment(services.analyst, services.profile.games.folder, study.record)
        self.pen = Pen(self.cursor)
        self.column = Column(Lookup(self, self.cursor), self.assessment, self.pen, self._retry)
        self._surround = Surround(self.cursor, self.assessment)
        self._copies = Copies(self, self.cursor, self.assessment)
        self._seen: tuple[Node | None, int] = (None, -1)
        self._playable = self._stepped = False
        self._problem: str | None = None
        if study.file.damaged:
            text = _("Your study of this game is damaged: the library lists it")
            self.say(text, seconds=theme.NOTICE)
        elif self.assessment.engine_unknown:
            text = _("This review is old, and its engine is unknown")
            self.say(text, theme.WARNING, theme.NOTICE)
        elif study.original:
            self.say(_("This is your study of the game"), theme.GOOD)
        self._catch_up()

    @property
    def record(self) -> Record:
        """The game, as it has been edited."""
        return self.study.record

    @property
    def node(self) -> Node:
        """The node on the board."""
        return self.cursor.node

    @property
    def areas(self) -> tuple[Box, Box]:
        bounds = self.controls.canvas.bounds
        page = Box.around(bounds.centre, min(bounds.width, _WIDEST), min(bounds.height, 1000))
        column, stage = page.inset(22, 20).cut_right(min(450, 0.4 * page.width), gap=18)
        return stage, column

    @property
    def board_area(self) -> Box:
        return self._surround.board_area(self.areas[0])

    @property
    def may_move(self) -> bool:
        return self._playable and not (self.cursor.autoplay or self.dialog or self.pen.colour)

    @property
    def overlaid(self) -> bool:
        return self.services.settings.overlay

    def toast_centre(self) -> Vec2:
        return Vec2(self.board_area.centre.x, self.board_area.top + 18)

    def enter(self, after: Screen | None) -> None:
        super().enter(after)
        self.focus.shown = False
        self.column.check_help()
        self.assessment.resume()
        self.column.lookup.enter()

    def suspend(self) -> None:
        self.assessment.save()
        if self.study.problem:
            self.study.save()
        self._note_as_recent()

    def confirm_leaving(self, leave: Callable[[], None]) -> None:
        self.suspend()
        if not self.study.problem or self._copies.exported == self.study.revision:
            leave()
            return
        answers = [
            Button(_("Leave anyway"), leave),
            Button(_("Cancel"), None),
            Button(_("Save as"), self._copies.save_as, primary=True),
        ]
        self.dialog = Dialog(_("Not saved"), self._why_unsaved(), answers)

    def tick(self, seconds: float) -> bool:
        if not (self.dialog or self.controls.typing):
            self.cursor.tick()
        self._catch_up()
        moved = self._surround.tick(seconds, animated=bool(self.services.speed))
        return super().tick(seconds) | moved | self.column.tick()

    def paint(self, canvas: Canvas) -> None:
        self._catch_up()
        controls, (stage, column), node = self.controls, self.areas, self.node
        self.paint_position(canvas)
        play = partial(self.confirm_leaving, partial(self.ask_players, node))
        extras = [
            Button(_("Play from here"), play if self._playable else None, icon="swords"),
            Button(_("More"), self._show_more, icon="ellipsis"),
        ]
        self.column.paint(controls, column, extras)
        if not (self.board.busy or self.board.half_made):
            self.column.paint_opinion(controls)
            self.pen.paint(canvas, self.board.cell_at(controls.pointer))
        ways = [
            Button(_("Back"), partial(self.confirm_leaving, self.back), icon="arrow-left"),
            Button(_("Open"), self.navigator.ask_for_file, icon="folder-open"),
        ]
        self._surround.paint_header(controls, stage, ways, self._show_details)
        prompt = self.board.prompt() if self.board.half_made else ""
        if self.pen.colour:
            prompt = _("Drag for an arrow, or click for a circle")
        self._surround.paint_foot(controls, stage, prompt)

    def moved(self, move: Move) -> None:
        self.cursor.play(move)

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
            self.cursor.forward()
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
                self.cursor.go_to(node)
                write = Button(_("Write a comment"), partial(self.column.write, self.controls))
                specs = self.column.notes.line_buttons()
                self.dialog = MenuDialog([write, *(spec._replace(icon="") for spec in specs)])

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_RIGHT:
            self.on_mouse_motion(x, y, 0, 0)
            self.pen.release(self.board.cell_at(self.controls.pointer))
        super().on_mouse_release(x, y, button, modifiers)

    def key_pressed(self, symbol: int, modifiers: int) -> bool:
        self._stepped = True
        action = (
            self._command(symbol, modifiers)
            if modifiers & COMMAND
            else self._step(symbol, modifiers)
        )
        if action:
            action()
        return bool(action)

    def on_text_motion(self, motion: int, *, select: bool = False) -> None:
        """Go on stepping while an arrow is held. Its first motion comes with the key itself."""
        stepped, self._stepped = self._stepped, False
        if self.controls.typing or self.dialog or self.focus.shown or not self.settled:
            super().on_text_motion(motion, select=select)
        elif motion in (key.MOTION_LEFT, key.MOTION_RIGHT) and not stepped:
            self.services.repaint()
            (self.cursor.backward if motion == key.MOTION_LEFT else self.cursor.forward)()

    def escape(self) -> None:
        if self.board.begun:
            self.board.take_back()
        elif self.pen.colour:
            self.pen.take(None)
        elif self.focus.shown:
            self.focus.shown = False  # The arrows step through the moves again.
        else:
            self.confirm_leaving(self.back)

    def _step(self, symbol: int, modifiers: int) -> Callback | None:
        """Return what a plain key does."""
        cursor = self.cursor
        keys: dict[int, Callback] = {
            key.HOME: cursor.to_start,
            key.END: cursor.to_end,
            key.BACKSPACE: cursor.backward,
            **{ord(b.shortcut): b.action for b in self.turn_buttons() if b.action},
        }
        if symbol in keys or self.focus.shown or symbol in _OTHER_USES:
            return keys.get(symbol)
        if modifiers & key.MOD_SHIFT and symbol in (key.UP, key.DOWN):
            return partial(cursor.sideways, 1 if symbol == key.DOWN else -1)
        return cursor.backward if symbol in (key.LEFT, key.UP) else cursor.forward

    def _command(self, symbol: int, modifiers: int) -> Callback | None:
        """Return what a key does with Ctrl."""
        cursor, column, shifted = self.cursor, self.column, bool(modifiers & key.MOD_SHIFT)
        commands: dict[int, Callback] = {
            key.C: self._copies.copy_position if shifted else self._copies.copy_game,
            key.S: self._copies.save_as,
            key.Z: cursor.redo if shifted else cursor.undo,
            key.Y: cursor.redo,
            key.E: column.lines.toggle,
            key.R: column.review,
            key.K: partial(column.write, self.controls),
            key.I: self._show_details,
            key.U: partial(cursor.promote, to_main_line=shifted),
            key.D: cursor.delete,
        }
        return commands.get(symbol) if modifiers & key.MOD_ACCEL else None

    def _catch_up(self) -> None:
        """Act on a step or an edit since the last frame."""
        study, node, (seen, revision) = self.study, self.node, self._seen
        self._seen = node, study.revision
        changed = revision != study.revision or (node is not seen and self.assessment.analysis)
        if changed and self.column.check_help():
            self.say(_("The engine is off: this is your rated game"), theme.WARNING, theme.NOTICE)
        if revision != study.revision:
            self.assessment.follow_edit()
            self._surround.ending = captions.ending(study.record)
            if study.problem and study.problem != self._problem:
                self.say(self._why_unsaved(), seconds=theme.NOTICE)
            self._problem = study.problem
            if not self.dialog:  # A name that is being typed waits for `suspend`.
                self._note_as_recent()
        if node is not seen:
            self._playable = judge(node.history()) is None
            self.pointer_input.cancel(self.board)
            if self.assessment.analysis:
                self.assessment.analyse(node)
            if node is study.record.end and (outcome := study.record.outcome()):
                self.board.animate_ending(outcome)

    def _note_as_recent(self) -> None:
        if self.study.file.exists:
            self.services.profile.recent_work.add_file(
                self.study.file.path, captions.title(self.record)
            )

    def _why_unsaved(self) -> str:
        return _("The study cannot be saved: {why}").format(why=self.study.problem)

    def _show_details(self) -> None:
        self.dialog = DetailsDialog(self.study, self.node)

    def _show_more(self) -> None:
        """Offer what is wanted less often."""
        navigator, study, copies = self.navigator, self.study, self._copies
        here, position = partial(navigator.go, self), self.node.position
        original = partial(navigator.new_study, study.original, here) if study.original else None
        edit = partial(navigator.open_editor, position, here, anew=True)
        again = partial(self.column.gate.ask, self.assessment.start_review)
        self.dialog = MenuDialog(
            [
                Button(_("Save as"), copies.save_as),
                Button(_("Copy game"), copies.copy_game),
                Button(_("Copy position"), copies.copy_position),
                Button(_("Game details"), self._show_details),
                Button(_("Edit this position"), edit),
                Button(_("Open the original"), original),
                Button(_("Review again"), again if self.assessment.review.done else None),
                self.overlay_button(),
                *self.turn_buttons(),
                self.rules_button(),
            ]
        )

    def _retry(self, mistakes: list[Judgement]) -> None:
        """Replay mistakes as exercises."""
        exercises = [MistakeExercise(m, self.record.move_number(m.node)) for m in mistakes]
        self.navigator.open_exercises(exercises, partial(self.navigator.go, self))
