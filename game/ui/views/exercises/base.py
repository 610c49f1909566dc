"""What the screens of all exercises share. They draw an `ExerciseController`."""

import math
from functools import partial
from typing import Any, ClassVar, Generic

from game.app import routes
from game.app.exercise.controller import ExerciseController
from game.app.exercise.source import ExerciseSource
from game.app.exercise.state import Event, Judged, Panel
from game.app.game.commands import MoveRequest, Retry, Shown
from game.app.game.state import Advance, Jump, NewGame
from game.app.interface import Notice, Tool
from game.i18n import _
from game.records import Node
from game.rules import Cell, Move, Side
from game.ui.art import theme
from game.ui.boards.advice import paint_circle
from game.ui.boards.base import Board, Shading
from game.ui.boards.factory import board_for
from game.ui.context.navigator import Back, Navigator
from game.ui.context.services import Services
from game.ui.platform.sound import Sound
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.render.motion import progress
from game.ui.views.board_screen import BoardScreen
from game.ui.widgets import cards
from game.ui.widgets.buttons import Button, button, button_row

_FEEDBACK_SECONDS = 0.9
_ICONS = {
    "hint": "lightbulb",
    "retry": "rotate-ccw",
    "continue": "arrow-right",
    "play": "play",
    "finish": "check",
    "previous": "chevron-left",
    "next": "chevron-right",
    "skip": "skip-forward",
    "analyse": "microscope",
    "stop": "flag",
    "again": "zap",
}
_KEYS = {"hint": "h", "skip": "n"}


def facing_solver(start: Node) -> Board:
    """Return a board that is turned towards the side to move."""
    board = board_for(start)
    board.turned = board.turnable and start.position.side == Side.SECOND
    return board


class ExerciseScreen(BoardScreen, Generic[Panel]):
    """The board, the feedback and the buttons. A subclass paints the source's panel."""

    has_cursor = True
    animates_ending: ClassVar[bool] = True
    """Whether a move that ends the game is followed by the ending's animation."""

    def __init__(
        self, services: Services, navigator: Navigator, source: ExerciseSource[Panel], back: Back
    ) -> None:
        self.controller = ExerciseController(source, services.hint_queue, theme.COMPUTER_PAUSE)
        super().__init__(services, navigator, facing_solver(self.controller.node))
        self.state, self._back = self.controller.state(), back
        self._feedback_age = math.inf

    @property
    def feedback_progress(self) -> float:
        """How far the last feedback's animation is, from 0 to 1."""
        return progress(self._feedback_age, _FEEDBACK_SECONDS) if self.services.speed else 1

    @property
    def may_move(self) -> bool:
        return self.state.may_move and not self.dialog

    @property
    def advice(self) -> Move | None:
        return self.state.hint_move

    @property
    def shading(self) -> Shading:
        return Shading(self.state.feedback.cells if self.state.feedback else ())

    def send(self, command: Any) -> None:
        """Give the controller a command, or the router a route."""
        if isinstance(command, routes.Analysis | routes.Puzzles):
            self.navigator.open(command, partial(self.navigator.go, self))
        elif isinstance(command, routes.Route):
            self.navigator.open(command, self._back)
        else:
            self.controller.handle(command)
            self.services.repaint(self._follow())

    def on_show_view(self) -> None:
        if not self.state.feedback:  # Leaving the screen dropped any try that was being judged.
            self.send(Retry())

    def cell_keyed(self, cell: Cell) -> None:
        main = self._button(self.state.tools[0])
        if main.primary and main.action:  # With the try over, Enter goes on from the board too.
            main.action()
        else:
            super().cell_keyed(cell)

    def moved(self, move: Move) -> None:
        self.send(MoveRequest(self.board.node.ply, move))

    def escape(self) -> None:
        (self.board.take_back if self.board.begun else self._back)()

    def tick(self, seconds: float) -> bool:
        changed = super().tick(seconds) | (self.feedback_progress < 1)
        self._feedback_age += seconds * self.services.speed
        if not self.board.busy:
            self.controller.handle(Shown())
        self.controller.tick(self.services.time)
        return self._follow() or changed

    def paint_board(self, canvas: Canvas) -> None:
        """Paint the board under the exercise's title."""
        self.paint_stage(canvas, self.state.title, self.board.how_to() if self.may_move else "")
        if self.state.hint_cell:
            paint_circle(canvas, self.board, self.state.hint_cell, theme.GOOD)

    def paint_tools(self) -> Box:
        """Paint the large button over a row of icons, and return the rest of the column."""
        main, *icons = map(self._button, self.state.tools)
        row, column = self.areas[1].cut_bottom(theme.BUTTON_HEIGHT + 2, gap=14)
        place, column = column.cut_bottom(theme.BIG_BUTTON_HEIGHT, gap=12)
        button(self.controls, place, main)
        back, rules = Button(_("Back"), self._back, icon="arrow-left"), self.rules_button()
        button_row(self.controls, row, [back, *icons, rules._replace(icon="book-open")])
        return column

    def paint_feedback(self, canvas: Canvas, column: Box) -> Box:
        """Paint what came of the last try at the top of a column, and return the rest."""
        if self.state.feedback:
            return cards.paint_feedback(canvas, column, self.state.feedback, self.feedback_progress)
        if self.state.judging:
            text, line = _("Looking at your move"), column.cut_top(60)[0]
            canvas.text(text, line, theme.BODY, theme.MUTED, "centre")
        return column

    def _button(self, tool: Tool) -> Button:
        """Return a tool's button."""

        def send() -> None:
            # The hint takes the place of Continue, which a double click may still be on.
            pointer = self.controls.pointer
            if not (tool.name == "hint" and pointer and self.repeats_last_click(pointer)):
                self.send(tool.command)

        main = tool.place == "main"
        return Button(
            tool.label,
            send if tool.command else None,
            primary=main and tool.name not in ("hint", "stop"),
            icon=_ICONS[tool.name],
            shortcut=_KEYS.get(tool.name, ""),
            captioned=main,
        )

    def _follow(self) -> bool:
        """Take the controller's state and events, and say whether the screen needs painting."""
        before, self.state = self.state, self.controller.state()
        for event in (events := self.controller.take_events()):
            self._play_event(event)
        return bool(events) or self.state != before

    def _play_event(self, event: Event) -> None:
        """Show one of the controller's events."""
        node, feedback = self.controller.node, self.state.feedback
        match event:
            case Notice():
                self.notify(event)
            case NewGame() | Jump():
                self.pointer_input.cancel(self.board)
                self.board = facing_solver(node)
                self.focus.put(None)  # The keyboard goes back to the board.
            case Advance():
                self.board.advance(node)
                if self.animates_ending and (outcome := node.position.outcome()):
                    self.board.animate_ending(outcome)
            case Judged() if feedback:
                self._feedback_age, sound = 0, Sound.STAR if feedback.correct else Sound.REFUSAL
                self.board.schedule_sound(Sound.SOLVED if feedback.solved else sound)
