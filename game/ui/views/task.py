"""What every screen that sets a task has: a try is taken, judged, and answered on the board."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from game.career.exercises import Exercise, Feedback
from game.i18n import _
from game.records import Node, Record
from game.rules import Cell, Move, Side
from game.study.analysis_queue import Job
from game.ui.art import theme
from game.ui.boards.base import Board
from game.ui.boards.factory import board_for
from game.ui.context.navigator import Back, Navigator
from game.ui.context.services import Services
from game.ui.platform.sound import Sound
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.render.motion import progress
from game.ui.views.board_screen import BoardScreen
from game.ui.widgets.buttons import Button, button, button_row
from game.ui.widgets.cards import paint_task, paint_verdict
from game.ui.widgets.controls import Callback

_CHEER = 0.9
"""The seconds for which a verdict is animated."""


def facing_solver(exercise: Exercise) -> Board:
    """Return an exercise's board, turned towards the side to move."""
    board = board_for(exercise.start)
    board.turned = board.turnable and exercise.start.position.side == Side.SECOND
    return board


class TaskScreen(BoardScreen):
    """One exercise at a time. A subclass says which, and what stands beside the board."""

    has_cursor = True
    lingers: ClassVar[bool] = True
    """Whether the end of a game gets its moment."""

    def __init__(
        self, services: Services, navigator: Navigator, exercise: Exercise, back: Back
    ) -> None:
        super().__init__(services, navigator, facing_solver(exercise))
        self.back = back
        self.feedback: Feedback | None = None
        self._replies: list[Move] = []
        self._shown: Move | None = None
        self._cheer = math.inf
        self.exercise, self.asked = exercise, exercise.start
        """`asked` is the position that waits for a right move."""

    @abstractmethod
    def lead_button(self) -> Button:
        """Return the large button."""

    def ruled(self, feedback: Feedback) -> None:
        """Take note of what came of a try."""

    @property
    def solved(self) -> bool:
        """Whether the last try was right, and left nothing more to find."""
        return bool(self.feedback and self.feedback.correct and not self.feedback.replies)

    @property
    def astray(self) -> bool:
        """Whether the board shows a try that is not known to be right."""
        return self.board.node is not self.asked and not (self.feedback and self.feedback.correct)

    @property
    def cheer(self) -> float:
        """How far the last verdict's animation is, from 0 to 1."""
        return progress(self._cheer, _CHEER) if self.services.speed else 1

    @property
    def may_move(self) -> bool:
        return self.board.node is self.asked and not (self.board.busy or self.dialog)

    @property
    def advice(self) -> Move | None:
        return self._shown if self.board.node is self.asked else None

    def set_task(self, exercise: Exercise) -> None:
        """Put another exercise on the board."""
        self.pointer_input.cancel(self.board)
        self.board = facing_solver(exercise)
        self.exercise, self.asked, self._shown = exercise, exercise.start, None
        self.try_again()

    def try_again(self) -> None:
        """Go back to the position that waits for a right move."""
        self.services.adviser.drop_all()
        self.feedback, self._replies = None, []
        self.pointer_input.cancel(self.board)
        self.board.show(self.asked)

    def reveal(self) -> None:
        """Draw a right move on the board."""
        self._shown = self.exercise.solution(self.asked)

    def on_show_view(self) -> None:
        if self.feedback is None:  # A try that was being judged is dropped with the screen.
            self.try_again()

    def cell_keyed(self, cell: Cell) -> None:
        lead = self.lead_button()
        if lead.primary and lead.action:  # With the try over, Enter goes on from the board too.
            lead.action()
        else:
            super().cell_keyed(cell)

    def moved(self, move: Move) -> None:
        self.feedback = None
        self.services.adviser.start(self._judge(self._show(move)))

    def escape(self) -> None:
        (self.board.take_back if self.board.begun else self.back)()

    def tick(self, seconds: float) -> bool:
        changed = super().tick(seconds) | (self.cheer < 1)
        self._cheer += seconds * self.services.speed
        if self._replies and self.board.rest >= theme.COMPUTER_PAUSE:
            node = self._show(self._replies.pop(0))
            if self.feedback and self.feedback.correct:
                self.asked, self._shown = node, None
            return True
        return changed

    def paint_board(self, canvas: Canvas) -> None:
        """Paint the board under the exercise's name."""
        caption = self.board.how_to() if self.may_move else ""
        self.paint_stage(canvas, self.exercise.title(), caption)

    def paint_foot(self, column: Box, tools: Sequence[Button]) -> Box:
        """Paint the large button over a row of icons, and return what is left of a column."""
        row, column = column.cut_bottom(theme.BUTTON_HEIGHT + 2, gap=14)
        lead, column = column.cut_bottom(theme.BIG_BUTTON_HEIGHT, gap=12)
        button(self.controls, lead, self.lead_button())
        button_row(self.controls, row, [Button(_("Back"), self.back, icon="arrow-left"), *tools])
        return column

    def paint_task(self, canvas: Canvas, column: Box) -> Box:
        """Paint what is asked at the top of a column, and return the rest."""
        found = self.exercise.steps if self.solved else self._depth() // 2
        return paint_task(canvas, column, self.board, self.exercise, self.asked, found)

    def paint_verdict(self, canvas: Canvas, column: Box) -> Box:
        """Paint what came of the last try at the top of a column, and return the rest."""
        if self.feedback:
            return paint_verdict(canvas, column, self.feedback, self.cheer)
        if self.services.adviser.busy:
            text, line = _("Looking at your move"), column.cut_top(60)[0]
            canvas.text(text, line, theme.BODY, theme.MUTED, "centre")
        return column

    def help_button(self, label: str, action: Callback) -> Button:
        """Return the large button for an exercise that is not solved: to retry it, or for help."""

        def ask() -> None:
            # It takes the place of the button that goes on, which a double click may still be on.
            pointer = self.controls.pointer
            if not (pointer and self.repeats_last_click(pointer)):
                action()

        if self.astray:
            return Button(_("Try again"), self.try_again, True, "rotate-ccw", captioned=True)
        offered = ask if self.may_move and not self._shown else None
        return Button(label, offered, icon="lightbulb", shortcut="h", captioned=True)

    def study_buttons(self, *, analysable: bool = True) -> list[Button]:
        """Return the icons that analyse the exercise's position, and show the rules."""

        def analyse() -> None:
            record = Record(Node(self.exercise.start.position))
            self.navigator.open_review(record, partial(self.navigator.go, self))

        analysis = Button(_("Analyse"), analyse if analysable else None, icon="microscope")
        return [analysis, self.rules_button()._replace(icon="book-open")]

    def _depth(self) -> int:
        """Count the right moves and their replies so far."""
        return self.asked.ply - self.exercise.start.ply

    def _show(self, move: Move) -> Node:
        """Animate a move, leaving the exercise's own nodes as they are."""
        node = Node(self.board.node.position.play(move), self.board.node, move)
        self.board.advance(node)
        if self.lingers and (outcome := node.position.outcome()):
            self.board.animate_ending(outcome)
        return node

    def _judge(self, attempt: Node) -> Job[None]:
        """Have a try ruled on."""
        feedback = self.exercise.judge(attempt)
        self.feedback = feedback = (
            feedback if isinstance(feedback, Feedback) else (yield from feedback)
        )
        self._replies, self._cheer = list(feedback.replies), 0
        self.board.cue(
            Sound.SOLVED if self.solved else Sound.STAR if feedback.correct else Sound.REFUSAL
        )
        self.ruled(feedback)
