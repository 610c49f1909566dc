"""The flow of a review: stepping through a game while an engine judges its moves."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from game.app.game.commands import Covered, LookRequest, Shown
from game.app.help_gate import HelpGate
from game.app.interface import Notice, Tool
from game.app.polling import poll_analysis
from game.app.review import captions
from game.app.review.commands import (
    AcceptHelp,
    AskForHelp,
    Command,
    Resume,
    ShowLine,
    StartReview,
    Step,
    StopReview,
    Suspend,
    ToggleAutoplay,
)
from game.app.review.cursor import Cursor
from game.app.review.state import Event, Moved, ReviewState
from game.app.review.verdicts import Verdicts, no_verdict, review_tools
from game.coach.mistake_exercise import MistakeExercise
from game.i18n import _
from game.records import Node, Record
from game.rules import Move, Side
from game.session.clock import times_at
from game.session.seats import lone_player, seats_of
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue, Job
from game.study.review import Judgement, Review
from game.study.review_cache import ReviewCache

AUTOPLAY_PAUSE = 0.45
"""The seconds from the end of one move's animation to the next move."""
_LINE_PLIES = 6


def _detached_line(start: Node, moves: Sequence[Move]) -> list[Node]:
    """Return nodes for some moves, without adding them to the tree."""
    nodes = [Node(start.position.play(moves[0]), start, moves[0])]
    for move in moves[1:]:
        nodes.append(nodes[-1].add(move))
    return nodes


class ReviewController:
    """Asks nothing of the engine until `StartReview`, and never changes the record.

    A study passes its own `make_line`, which adds a line to the tree, or returns [] to refuse it.
    """

    def __init__(
        self,
        profile: Profile,
        record: Record,
        engine: AnalysisQueue,
        at: Node | None = None,
        make_line: Callable[[Node, Sequence[Move]], list[Node]] = _detached_line,
    ) -> None:
        self.record = record
        self.cursor = Cursor(at or record.root, self._moved)
        self.gate = HelpGate(profile, record)
        self.gate.check()
        self._engine, self._make_line, self._verdicts = engine, make_line, Verdicts()
        self._open_cache = partial(ReviewCache, profile.games.folder, record, engine.client.command)
        self._cache = self._open_cache()
        self._cache.load_unattributed()
        self._job: Job[None] | None = None
        self._wanted = self._covered = False
        self._awaiting_consent: Callable[[], None] | None = None
        self._now = self._shown_at = 0.0
        self._ending = captions.ending(record)
        self._events: list[Event] = []
        if self.engine_unknown:
            text = _("This review is old, and its engine is unknown")
            self._events.append(Notice(text, "warning", important=True))

    @property
    def review(self) -> Review:
        """The judgements so far."""
        return self._cache.review

    @property
    def engine_unknown(self) -> bool:
        """Whether the review is from an earlier release, which did not record its engine."""
        return self._cache.engine_unknown

    @property
    def running(self) -> bool:
        """Whether the engine is judging moves."""
        return self._engine.runs(self._job)

    def handle(self, command: Command) -> None:
        """Take a command. One that would be help in a rated game raises a `Confirmation`."""
        cursor = self.cursor
        match command:
            case Step(to):
                cursor.step(to)
            case LookRequest(ply):
                cursor.go_to(self.review.nodes[: ply + 1][-1])
            case ToggleAutoplay():
                cursor.autoplay = not cursor.autoplay
            case Shown():
                self._shown_at = self._now
            case Covered(covered):
                self._covered = covered
            case StartReview(afresh):
                self.with_consent(partial(self._start, afresh=afresh))
            case StopReview():
                self._wanted = False
                self._engine.drop(self._job)
                self._cache.save()
            case ShowLine(line) if (bad := self.review.bad_move(cursor.node)) and bad.node.parent:
                start = bad.node.parent if line == "better" else bad.node
                moves = bad.best.line if line == "better" else bad.played.line[1:]
                self.with_consent(partial(self.follow, start, moves[:_LINE_PLIES]))
            case AskForHelp():
                self.with_consent(lambda: None)
            case AcceptHelp() if action := self._awaiting_consent:
                self._awaiting_consent = None
                self.gate.open()
                action()
            case Resume():
                self.check_help()
                self._run()
            case Suspend():
                self._cache.save()

    def tick(self, now: float, timeout: float = 0) -> None:
        """Let the engine and the autoplay go on. It may wait some seconds for the engine."""
        self._now, cursor = now, self.cursor
        self._events += poll_analysis(self._engine, timeout)
        if cursor.autoplay and not self._covered and now - self._shown_at >= AUTOPLAY_PAUSE:
            cursor.step("next")
            cursor.autoplay = bool(cursor.ahead)

    def take_events(self) -> list[Event]:
        """Return what has happened since the last call."""
        events, self._events = self._events, []
        return events

    def state(self) -> ReviewState:
        """Return what there is to draw."""
        review, node, main = self.review, self.cursor.node, self.cursor.main_line_node
        started = review.scored or self.running
        verdict = self._verdicts.verdict(review, node) if started else no_verdict(review)
        verdict.better = None if self.gate.closed else verdict.better
        known = review.scored and review.holds(node) and node.ply < len(review.chances)
        caption = _("Press a key for the next move, or play any move")
        if not self.cursor.ahead:
            caption = self._ending * (node is main) or _("Play any move")
        return ReviewState(
            fen=node.position.fen(),
            ply=main.ply,
            plies=len(review.nodes) - 1,
            in_variation=node is not main,
            autoplay=self.cursor.autoplay,
            heading=captions.heading(self.record, node, in_variation=node is not main),
            caption=caption,
            ending=self._ending,
            clocks=times_at(self.record, node) if node is main else None,
            chances=review.chances[node.ply] if known else None,
            summary=self._verdicts.summary(review, node) if started else None,
            verdict=verdict,
            help_hidden=self.gate.closed,
            can_retry=review.done and bool(self._own_mistakes()),
            tools=self._step_tools() + review_tools(review, node, main.ply, running=self.running),
        )

    def exercises(self) -> list[MistakeExercise]:
        """Return the player's mistakes as exercises, for **Retry my mistakes**."""
        return [MistakeExercise(m, self.record.move_number(m.node)) for m in self._own_mistakes()]

    def follow(self, start: Node, moves: Sequence[Move], stop: int = 0) -> None:
        """Go to one move of a line, from which the rest can be stepped through."""
        if moves and (nodes := self._make_line(start, moves)):
            self.cursor.follow(start, nodes, stop)

    def with_consent(self, give_help: Callable[[], None]) -> None:
        """Give help at once if it costs nothing, or else after `AcceptHelp`."""
        if question := self.gate.check():
            self._awaiting_consent = give_help
            self._events.append(question)
        else:
            give_help()

    def check_help(self) -> None:
        """Stop the review if it has become help in a rated game."""
        if self.gate.check():
            self.handle(StopReview())

    def record_changed(self) -> None:
        """After an edit, keep the judgements of the part of the main line that is unchanged."""
        self._ending, old, unknown = captions.ending(self.record), self.review, self.engine_unknown
        if list(self.record.root.main_line()) != old.nodes:
            self._cache.save()
            self._cache = self._open_cache()
            if not unknown:
                self.review.inherit(old)
            self._run()

    def _start(self, *, afresh: bool) -> None:
        """Start judging. A review by an unknown engine is never continued."""
        if afresh or self.engine_unknown:
            self._cache.restart()
        self._wanted = True
        self._run()

    def _run(self) -> None:
        """Give the engine the review's job, if the review is wanted."""
        self._engine.drop(self._job)
        if self._wanted:
            self._job = self._engine.start(self._cache.run())

    def _moved(self, event: Moved) -> None:
        """Pass a move of the cursor on. The autoplay waits until an animation has been shown."""
        self._events.append(event)
        self._shown_at = math.inf if event.animated else self._now

    def _own_mistakes(self) -> list[Judgement]:
        """Return the mistakes of the person who faced a computer, or else those of both sides."""
        lone = lone_player(seats_of(self.record))
        return self.review.mistakes(tuple(Side) if lone is None else (lone,))

    def _step_tools(self) -> list[Tool]:
        """Return the tools that move along the line."""
        cursor = self.cursor
        behind, ahead = cursor.node.parent, cursor.ahead
        playing = ("pause", _("Pause")) if cursor.autoplay else ("autoplay", _("Autoplay"))
        return [
            Tool("start", _("Start"), Step("start") if behind else None),
            Tool("previous", _("Previous"), Step("previous") if behind else None),
            Tool(*playing, ToggleAutoplay() if ahead else None),
            Tool("next", _("Next"), Step("next") if ahead else None),
            Tool("end", _("End"), None if cursor.node is self.review.nodes[-1] else Step("end")),
        ]
