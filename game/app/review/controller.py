"""The flow of a review: stepping through a game while an engine judges its moves."""

import math
from collections.abc import Callable
from functools import partial

from game import words
from game.app import routes
from game.app.game.commands import Covered, LookRequest, Shown
from game.app.help_gate import HelpGate
from game.app.interface import Notice, Tool
from game.app.line_player import PAUSE, LinePlayer, Moved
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
from game.app.review.state import Event, ReviewState
from game.app.review.verdicts import Verdicts, no_verdict, refutation, review_tools
from game.coach import habits
from game.coach.mistake_exercise import MistakeExercise
from game.i18n import _
from game.records import Node, Record
from game.rules import Side
from game.session.clock import times_at
from game.session.seats import own_side
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue, Job
from game.study.judgement import Judgement
from game.study.review import Review
from game.study.review_cache import ReviewCache


class ReviewController:
    """Asks nothing of the engine until `StartReview`, and never changes the record."""

    def __init__(
        self,
        profile: Profile,
        record: Record,
        engine: AnalysisQueue,
        at: Node | None = None,
    ) -> None:
        self.record = record
        self.cursor = Cursor(at or record.root, self._moved)
        self.gate = HelpGate(profile, record)
        self.gate.check()
        self.line: LinePlayer | None = None
        """A bad move's refutation or better line, while it is on the board. It is in no tree."""
        self._refuting = False
        self._profile, self._engine, self._verdicts = profile, engine, Verdicts()
        self.you = own_side(record, profile.settings.value.names[:1])
        """The local player's side, if that is known."""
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
    def shown(self) -> Node:
        """The position on the board."""
        return self.line.node if self.line else self.cursor.node

    @property
    def review(self) -> Review:
        """The judgements so far."""
        return self._cache.review

    @property
    def engine_unknown(self) -> bool:
        """Whether the review is from an earlier release, which did not record its engine."""
        return self._cache.engine_unknown

    @property
    def playing(self) -> bool:
        """Whether the moves follow one another by themselves."""
        return self.line.playing if self.line else self.cursor.autoplay

    @property
    def running(self) -> bool:
        """Whether the engine is judging moves."""
        return self._engine.runs(self._job)

    def handle(self, command: Command) -> None:
        """Take a command. One that would be help in a rated game raises a `Confirmation`."""
        cursor = self.cursor
        match command:
            case Step() | ToggleAutoplay() if self.line:
                self._step_in_line(self.line, command)
            case Step(to):
                cursor.step(to)
            case LookRequest(ply):
                self.leave_line()
                cursor.go_to(self.review.nodes[: ply + 1][-1])
            case ToggleAutoplay():
                cursor.autoplay = not cursor.autoplay
            case Shown():
                self._shown_at = self._now
                if self.line:
                    self.line.shown(self._now)
            case Covered(covered):
                self._covered = covered
            case StartReview(afresh):
                self.with_consent(partial(self._start, afresh=afresh))
            case StopReview():
                self._wanted = False
                self._engine.drop(self._job)
                self._cache.save()
            case ShowLine(line) if bad := self.review.bad_move(cursor.node):
                self.with_consent(partial(self._play_line, bad, refuting=line == "refutation"))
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
        if self.line and not self._covered:
            self.line.tick(now)
        if cursor.autoplay and not self._covered and now - self._shown_at >= PAUSE:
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
        verdict, better = no_verdict(review), bool(self.line) and not self._refuting
        if started:
            verdict = self._verdicts.verdict(review, node, better=better)
        verdict.better = None if self.gate.closed or self.line else verdict.better
        verdict.cells = () if self.gate.closed else verdict.cells
        heading = captions.heading(self.record, node, in_variation=node is not main)
        if self.line:
            heading = captions.line_heading(self.record, self.line, refuting=self._refuting)
        tools = review_tools(review, node, main.ply, running=self.running)
        if verdict.motif:
            lesson = routes.MotifLesson(self.record.game, verdict.motif)
            tools.append(Tool("lesson", _("Lesson"), lesson))
        known = review.scored and review.holds(node) and node.ply < len(review.chances)
        caption = _("Press a key for the next move, or play any move")
        if not self.cursor.ahead:
            caption = self._ending * (node is main) or _("Play any move")
        return ReviewState(
            fen=self.shown.position.fen(),
            ply=main.ply,
            plies=len(review.nodes) - 1,
            in_variation=node is not main or bool(self.line),
            autoplay=self.playing,
            heading=heading,
            caption=caption,
            ending=self._ending,
            clocks=times_at(self.record, node) if node is main else None,
            chances=review.chances[node.ply] if known else None,
            summary=self._verdicts.summary(review, node) if started else None,
            verdict=verdict,
            help_hidden=self.gate.closed,
            retry=self._retry_label() if review.done and self._own_mistakes() else "",
            tools=self._step_tools() + tools,
        )

    def exercises(self) -> list[MistakeExercise]:
        """Return the player's mistakes as exercises, for **Retry my mistakes**."""
        return [MistakeExercise(m, self.record.move_number(m.node)) for m in self._own_mistakes()]

    def leave_line(self) -> None:
        """Return the board to the cursor, if it shows a line."""
        if self.line:
            self.line = None
            self._moved(Moved(animated=False))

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
            self.leave_line()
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
            self._job = self._engine.start(self._finish())

    def _finish(self) -> Job[None]:
        """Finish the review. Our engine's counts towards the habits of the local player."""
        yield from self._cache.run()
        if self._engine.client.own and self.you is not None and self.record.outcome():
            habits.remember(self._profile, self.review)

    def _moved(self, event: Moved) -> None:
        """Pass a move of the cursor on. The autoplay waits until an animation has been shown."""
        self._events.append(event)
        self._shown_at = math.inf if event.animated else self._now

    def _play_line(self, bad: Judgement, *, refuting: bool) -> None:
        """Start playing the line that punishes a move, or the one to play instead."""
        start = bad.node if refuting else bad.node.parent
        assert start
        moves = refutation(bad) if refuting else bad.best.line
        self.cursor.autoplay, self._refuting = False, refuting
        self.line = LinePlayer(start, moves, self._now, self._moved)
        self._moved(Moved(animated=False))

    def _step_in_line(self, line: LinePlayer, command: Step | ToggleAutoplay) -> None:
        """Move along the line on the board. A step back from its start returns to the game."""
        if isinstance(command, ToggleAutoplay):
            line.playing = not (line.playing or line.at_end)
            return
        ends = {"start": 0, "end": len(line.nodes), "main-line": -1}
        index = {"previous": line.index - 1, "next": line.index + 1, **ends}[command.to]
        if index < 0:
            self.leave_line()
        else:
            line.go_to(index)

    @property
    def _retried_side(self) -> Side:
        """The local player's side. If that is unknown, the side that made the cursor's move."""
        node = self.cursor.node
        last_mover = node.position.side.other if node.parent else node.position.side
        return last_mover if self.you is None else self.you

    def _own_mistakes(self) -> list[Judgement]:
        """Return the mistakes of one player, never of both."""
        return self.review.mistakes((self._retried_side,))

    def _retry_label(self) -> str:
        """Say whose mistakes `exercises` returns."""
        side = words.side_name(self.record.game, self._retried_side)
        text = _("Retry {side}'s mistakes") if self.you is None else _("Retry my mistakes")
        return text.format(side=side)

    def _step_tools(self) -> list[Tool]:
        """Return the tools that move along the line."""
        cursor, line = self.cursor, self.line
        behind = line or cursor.node.parent
        ahead = not line.at_end if line else bool(cursor.ahead)
        at_end = line.at_end if line else cursor.node is self.review.nodes[-1]
        playing = ("pause", _("Pause")) if self.playing else ("autoplay", _("Autoplay"))
        return [
            Tool("start", _("Start"), Step("start") if behind else None),
            Tool("previous", _("Previous"), Step("previous") if behind else None),
            Tool(*playing, ToggleAutoplay() if ahead else None),
            Tool("next", _("Next"), Step("next") if ahead else None),
            Tool("end", _("End"), None if at_end else Step("end")),
        ]
