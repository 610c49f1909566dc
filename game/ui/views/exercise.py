"""The screen for a run of puzzles, lessons or mistakes to retry."""

from collections.abc import Callable, Sequence
from functools import partial

from game import words
from game.career.exercises import Exercise, PuzzleExercise, Ruling
from game.i18n import _
from game.records import Node, Record
from game.rules import Cell, Move, Side
from game.study.adviser import Job
from game.ui import theme
from game.ui.art import shapes
from game.ui.boards.games import board_for
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.navigator import Navigator
from game.ui.services import Services
from game.ui.speaker import Sound
from game.ui.views.stage import BoardScreen
from game.ui.widgets.buttons import Button


class ExerciseView(BoardScreen):
    """Takes a try, has it judged, and shows the replies."""

    has_cursor = True

    def __init__(
        self,
        services: Services,
        navigator: Navigator,
        exercises: Sequence[Exercise],
        index: int,
        back: Callable[[], None],
    ) -> None:
        super().__init__(services, navigator, board_for(exercises[index].start))
        self._exercises = exercises
        self._back = back
        self.ruling: Ruling | None = None
        self._replies: list[Move] = []
        self._shown: Move | None = None
        self._open(index)

    def on_show_view(self) -> None:
        if self.ruling is None:  # A try that was being judged is dropped with the screen.
            self._try_again()

    @property
    def exercise(self) -> Exercise:
        """The exercise on the board."""
        return self._exercises[self.index]

    @property
    def solved(self) -> bool:
        """Whether the last try was right, and left nothing more to find."""
        return bool(self.ruling and self.ruling.right and not self.ruling.replies)

    @property
    def may_move(self) -> bool:
        return self.board.node is self._asked and not (self.board.busy or self.dialog)

    @property
    def advice(self) -> Move | None:
        return self._shown if self.board.node is self._asked else None

    def cell_keyed(self, cell: Cell, rim: bool) -> None:
        lead = self._buttons()[0][0]
        if lead.primary and lead.action:  # With the try over, Enter goes on from the board too.
            lead.action()
        else:
            super().cell_keyed(cell, rim)

    def moved(self, move: Move) -> None:
        self.ruling = None
        self.services.adviser.start(self._judge(self._show(move)))

    def escape(self) -> None:
        (self.board.take_back if self.board.begun else self._back)()

    def tick(self, seconds: float) -> bool:
        changed = super().tick(seconds)
        if self._replies and self.board.rest >= theme.COMPUTER_PAUSE:
            node = self._show(self._replies.pop(0))
            if self.ruling and self.ruling.right:
                self._asked, self._shown = node, None
            return True
        return changed

    def paint(self, canvas: Canvas) -> None:
        exercise, position = self.exercise, self._asked.position
        self.paint_stage(canvas, exercise.title(), self.board.how_to() if self.may_move else "")
        column = self.paint_buttons(self.areas[1], self._buttons())
        task, column = column.cut_top(216)
        canvas.panel(task, theme.PANEL)
        header, text = task.inset(18, 16).cut_top(40, gap=12)
        icon, header = header.cut_left(38, gap=12)
        self.board.paint_piece(canvas, icon.centre, 34, position.side)
        above, below = header.cut_top(22, gap=0)
        side = words.side_name(position.game, position.side)
        canvas.text(_("You play {side}").format(side=side), above, theme.STRONG)
        count = _("{number} of {count}").format(number=self.index + 1, count=len(self._exercises))
        canvas.text(count, below, theme.SMALL, theme.MUTED)
        canvas.paragraph(exercise.task(self._asked), text, theme.LEAD, theme.TEXT)
        self._paint_ruling(canvas, column.cut_top(160)[0])

    def _paint_ruling(self, canvas: Canvas, box: Box) -> None:
        """Paint what came of the last try."""
        if not self.ruling:
            if self.services.adviser.busy:
                canvas.text(_("Looking at your move"), box, theme.BODY, theme.MUTED, "centre")
            return
        right = self.ruling.right
        colour = theme.GOOD if right else theme.DANGER
        canvas.panel(box, theme.PANEL)
        canvas.outline(box, colour)
        header, text = box.inset(18, 16).cut_top(28, gap=8)
        icon, header = header.cut_left(24)
        canvas.spot(shapes.tick if right else shapes.cross, icon.centre, 20, tint=colour)
        title = _("Solved") if self.solved else _("Right, go on") if right else _("Not quite")
        canvas.text(title, header, theme.HEADING, colour)
        canvas.paragraph(self.ruling.text, text, colour=theme.TEXT)

    def _buttons(self) -> list[list[Button]]:
        """Return the rows of buttons. The one that is due stands out."""
        index, last = self.index, self.index == len(self._exercises) - 1
        tried = self.board.node is not self._asked
        on = self._back if last else partial(self._open, index + 1)
        lead = Button(
            _("Show me"), self._reveal if self.may_move and not self._shown else None, shortcut="h"
        )
        if self.solved:
            lead = Button(_("Finish") if last else _("Continue"), on, primary=True)
        elif tried and not (self.ruling and self.ruling.right):
            lead = Button(_("Try again"), self._try_again, primary=True)
        steps = [
            Button(_("Previous"), partial(self._open, index - 1) if index else None),
            Button(_("Next"), None if last else on),
        ]
        others = [Button(_("Analyse"), self._analyse), self.rules_button()]
        return [[lead], steps, [*others, Button(_("Back"), self._back)]]

    def _open(self, index: int) -> None:
        """Put an exercise on the board."""
        self.index, self._helped = index, False
        self._asked = self.exercise.start
        self._shown = None
        self.board.turned = self.board.turnable and self._asked.position.side == Side.SECOND
        self._try_again()

    def _try_again(self) -> None:
        """Go back to the position that waits for a right move."""
        self.services.adviser.drop_all()
        self.ruling = None
        self._replies = []
        self.hand.let_go(self.board)
        self.board.show(self._asked)

    def _show(self, move: Move) -> Node:
        """Animate a move, leaving the exercise's own nodes as they are."""
        node = Node(self.board.node.position.play(move), self.board.node, move)
        self.board.advance(node)
        if outcome := node.position.outcome():
            self.board.conclude(outcome)
        return node

    def _judge(self, attempt: Node) -> Job[None]:
        """Have a try ruled on, and remember a puzzle that was solved unaided."""
        ruling = self.exercise.rule(attempt)
        self.ruling = ruling if isinstance(ruling, Ruling) else (yield from ruling)
        self._replies = list(self.ruling.replies)
        if self.solved or not self.ruling.right:
            self.board.cue(Sound.WIN if self.solved else Sound.REFUSAL)
        if self.solved and not self._helped and isinstance(self.exercise, PuzzleExercise):
            self.services.profile.progress.add_solved(self.exercise.start.position)

    def _reveal(self) -> None:
        """Draw a right move on the board, unless this is the end of a double click on Continue."""
        if (pointer := self.controls.pointer) and self.repeats_last_click(pointer):
            return
        self._shown, self._helped = self.exercise.solution(self._asked), True

    def _analyse(self) -> None:
        """Open the exercise's position in analysis."""
        record = Record(Node(self.exercise.start.position))
        self.navigator.open_review(record, partial(self.navigator.go, self))
