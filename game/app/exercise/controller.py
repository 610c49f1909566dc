"""The flow of an exercise: a try is played, judged, and answered on the board."""

import math
from typing import Generic

from game import words
from game.app.exercise.source import ExerciseSource
from game.app.exercise.state import Command, Event, ExerciseState, Judged, Panel, Reveal, Step, Stop
from game.app.game.commands import Hint, MoveRequest, Retry, Shown
from game.app.game.state import Advance, Jump, NewGame
from game.app.interface import Notice, Tool
from game.app.polling import poll_analysis
from game.career.exercises import Feedback
from game.i18n import _
from game.records import Node
from game.rules import Cell, IllegalMoveError, Move
from game.rules.cell import cells_in
from game.study.analysis_queue import AnalysisQueue, Job


class ExerciseController(Generic[Panel]):
    """Puts a source's exercises on a board, one at a time.

    `pause` is the seconds between a move's animation and the reply. Without it nothing is
    animated, so no `Shown` is awaited.
    """

    def __init__(
        self, source: ExerciseSource[Panel], engine: AnalysisQueue, pause: float | None = None
    ) -> None:
        self.source, self._engine, self._pause = source, engine, pause
        self._events: list[Event] = []
        self._now = self._shown_at = 0.0
        self._job: Job[None] | None = None
        self._hint_cell: Cell | None = None
        self._hint_move: Move | None = None
        self._begin()

    def handle(self, command: Command) -> None:
        """Take a command. One that the state does not offer is ignored."""
        match command:
            case Shown():
                self._shown_at = min(self._shown_at, self._now)
            case MoveRequest(ply, move) if self._may_move and ply == self.node.ply:
                try:
                    self._try(move)
                except IllegalMoveError as error:
                    self._events.append(Notice(words.refusal(error.refusal)))
            case _ if all(tool.command != command for tool in self._tools()):
                pass
            case Retry():
                self._return_to_question()
                self._events.append(Jump(self.node.ply))
            case Hint():
                starts = {cells_in(move)[0] for move in self.node.position.legal_moves()}
                cells = cells_in(self._exercise.solution(self.node))
                self._hint_cell = cells[0 if len(starts) > 1 else -1]  # A lone start is no hint.
                self.source.count_failure()
            case Reveal():
                self._hint_move = self._exercise.solution(self.node)
                self.source.count_failure(revealed=True)
            case Step() | Stop():
                self.source.do(command)
        self._follow()

    def tick(self, now: float, timeout: float = 0) -> None:
        """Let the judging, the replies and any clock go on. It may wait for the engine."""
        self._now = now
        self._events += poll_analysis(self._engine, timeout)
        self.source.tick(now, now - self._shown_at)
        self._follow()

    def take_events(self) -> list[Event]:
        """Return what has happened since the last call."""
        events, self._events = self._events, []
        return events

    def state(self) -> ExerciseState[Panel]:
        """Return what there is to draw."""
        exercise, question = self._exercise, self._question
        done = exercise.steps if self._solved else (question.ply - exercise.start.ply) // 2
        return ExerciseState(
            title=exercise.title(),
            instruction=exercise.instruction(question),
            fen=self.node.position.fen(),
            side=question.position.side,
            steps=exercise.steps,
            steps_done=done,
            may_move=self._may_move,
            judging=self._engine.runs(self._job),
            feedback=self._feedback,
            hint_cell=self._hint_cell if self._may_move and not self._hint_move else None,
            hint_move=self._hint_move if self.node is question else None,
            tools=self._tools(),
            panel=self.source.panel(),
        )

    @property
    def _solved(self) -> bool:
        return bool(self._feedback and self._feedback.solved)

    @property
    def _correct(self) -> bool:
        """Whether the last try is known to be correct."""
        return bool(self._feedback and self._feedback.correct)

    @property
    def _may_move(self) -> bool:
        return self.node is self._question and self._shown_at < math.inf and self.source.running

    def _tools(self) -> list[Tool]:
        """Return the source's tools, after a retry or a hint unless it has a main one."""
        tools = self.source.tools(solved=self._solved)
        if tools[0].place == "main":
            return tools
        offered = self._may_move and not self._hint_move
        shown = self._exercise.demonstration
        if self.node is not self._question and not self._correct:
            label = _("Find a better move") if self._last_try == shown else _("Try again")
            main = Tool("retry", label, Retry(), "main")
        elif shown and not self._last_try:
            request = MoveRequest(self.node.ply, shown)
            main = Tool("play", _("Watch {move}").format(move=shown), request, "main")
        elif self.source.hints_first and not self._hint_cell:
            main = Tool("hint", _("Hint"), Hint() if offered else None, "main")
        else:
            main = Tool("hint", _("Show me"), Reveal() if offered else None, "main")
        return [main, *tools]

    def _begin(self) -> None:
        """Start on the source's exercise."""
        self._exercise = self.source.exercise
        self._last_try: Move | None = None
        self._ask(self._exercise.start)
        self._return_to_question()

    def _ask(self, node: Node) -> None:
        """Make a node the question: the position that waits for a correct move."""
        self._question = node
        self._hint_cell = self._hint_move = None

    def _return_to_question(self) -> None:
        """Forget the last try."""
        self._engine.drop(self._job)
        self.node = self._question
        """The position on the board."""
        self._feedback: Feedback | None = None
        self._replies: list[Move] = []
        self._shown_at = self._now
        """When the last animation ended. Infinite while it runs."""

    def _follow(self) -> None:
        """Start on a new exercise, or play the replies that are due."""
        if self.source.exercise is not self._exercise:
            self._begin()
            self._events.append(NewGame())
        while self._replies and self.source.running:
            if self._now - self._shown_at < (self._pause or 0):
                break
            self._play(self._replies.pop(0))
            if self._correct:
                self._ask(self.node)

    def _play(self, move: Move) -> None:
        """Put a move on the board, without adding it to the exercise's own tree."""
        self.node = Node(self.node.position.play(move), self.node, move)
        self._shown_at = self._now if self._pause is None else math.inf
        self._events.append(Advance(self.node.ply))

    def _try(self, move: Move) -> None:
        """Play a try and have it judged. A sure failure counts at once, so leaving spares none."""
        self._play(move)
        self._feedback, self._last_try = None, move
        self._job = self._engine.start(self._judge(self.node))
        if self.source.knows_answers and not self._correct:
            self.source.count_failure()

    def _judge(self, attempt: Node) -> Job[None]:
        """Get the exercise's feedback on a try."""
        judged = self._exercise.judge(attempt)
        feedback = judged if isinstance(judged, Feedback) else (yield from judged)
        self._feedback, self._replies = feedback, list(feedback.replies)
        self._events.append(Judged())
        if feedback.solved:
            self.source.count_success()
        elif not (feedback.correct or self.source.knows_answers):
            self.source.count_failure()
