"""The flow of a story: for each moment, read what happened, watch it, and find a better move."""

from collections.abc import Sequence

from msgspec.structs import replace

from game import words
from game.app import routes
from game.app.game.commands import MoveRequest, Shown
from game.app.interface import Notice, Tool
from game.app.line_player import LinePlayer, Moved
from game.app.review.commands import Resume, Suspend
from game.app.story.search import MomentSearch
from game.app.story.state import (
    Command,
    Event,
    Judged,
    Marker,
    OpenStudy,
    Phase,
    ShowAnswer,
    ShowMoment,
    StoryState,
    Tone,
    Try,
    Watch,
)
from game.coach.mistake_exercise import MistakeExercise
from game.coach.moments import Moment, last_moves
from game.i18n import _, ngettext
from game.records import Node, Record
from game.rules import Cell, IllegalMoveError, Move, Side
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue, Job
from game.study.judgement import Judgement

_TONES: dict[str, Tone] = {"mistake": "bad", "best": "good", "summary": "plain"}


class StoryController:
    """Shows the moments of a finished game to the player of a side, or to an onlooker.

    The search starts at `Resume`. The engine must be ours. `again` leads to the next game.
    """

    def __init__(
        self,
        profile: Profile,
        record: Record,
        engine: AnalysisQueue,
        you: Side | None,
        again: Tool | None = None,
    ) -> None:
        self.record, self._you, self._engine, self._again = record, you, engine, again
        self._search = MomentSearch(profile, record, you, engine)
        self._events: list[Event] = []
        self._now, self._index = 0.0, 0
        self._phase: Phase = "searching"
        self._job: Job[None] | None = None
        self._verdict = "", ""
        """The headline and the text about the last try."""
        self._cells: tuple[Cell, ...] = ()
        """The cells that show why the last try was wrong."""
        self._answer: Sequence[Move] = ()
        """The line of the good move that was found or shown."""
        self._line = LinePlayer(record.end, (), 0, self._emit)

    @property
    def node(self) -> Node:
        """The position on the board."""
        return self._line.node

    def handle(self, command: Command) -> None:
        """Take a command. One that the state does not offer is ignored."""
        match command:
            case Shown():
                self._line.shown(self._now)
            case Resume():
                self._search.start()
                if self._phase == "judging":  # Leaving the screen dropped the job.
                    self._ask()
            case Suspend():
                self._search.save()
            case ShowMoment(index) if 0 <= index < len(self._search.moments):
                self._read(index)
            case MoveRequest(ply, move) if self._phase == "trying" and ply == self.node.ply:
                self._try(move)
            case _ if all(tool.command != command for tool in self._tools()):
                pass
            case Watch():
                self._watch()
            case Try():
                self._ask()
            case ShowAnswer() if mistake := self._moment.mistake:
                best = mistake.best
                self._ask()
                self._line = LinePlayer(self.node, best.line[:1], self._now, self._emit)
                self._line.go_to(1)
                self._conclude(Judgement(self.node, best, best), found=False)
        self._begin()

    def tick(self, now: float, timeout: float = 0) -> None:
        """Let the engine and any line on the board go on. It may wait for the engine."""
        self._now = now
        self._events += self._search.poll(timeout)
        if self._phase == "judging" and not self._engine.runs(self._job):  # The engine failed.
            self._ask()
        self._begin()
        self._line.tick(now)

    def take_events(self) -> list[Event]:
        """Return what has happened since the last call."""
        events, self._events = self._events, []
        return events

    def state(self) -> StoryState:
        """Return what there is to draw."""
        search, moment, phase = self._search, self._moment, self._phase
        headline, text = self._words()
        count, plies = len(search.moments), max(1, self.record.end.ply)
        subtitle = ngettext("The moment that mattered", "{count} moments that mattered", count)
        explaining = phase in ("reading", "watching")
        return StoryState(
            title=search.finder.title(),
            subtitle=subtitle.format(count=count) if moment.kind != "summary" or count > 1 else "",
            phase=phase,
            progress=search.finder.progress,
            markers=[
                Marker(each.tag, each.node.ply / plies, _TONES[each.kind], ShowMoment(index))
                for index, each in enumerate(search.moments)
            ],
            index=self._index,
            tag=moment.tag,
            tone="good" if phase == "answered" else _TONES[moment.kind],
            headline=headline,
            text=text,
            note=moment.note if explaining else "",
            fen=self.node.position.fen(),
            you=self._you,
            may_move=phase == "trying",
            cells=moment.cells if explaining else self._cells if phase == "wrong" else (),
            arrow=moment.line[0] if phase == "reading" and moment.mistake and moment.line else None,
            tools=self._tools(),
        )

    @property
    def _moment(self) -> Moment:
        """The moment that is showing, or a stand-in while there is none."""
        if self._phase != "searching":
            return self._search.moments[self._index]
        title = _("Looking at the game") if self._search.running else _("The engine has stopped")
        return Moment("summary", self.record.end, "", title, "")

    def _emit(self, event: Moved) -> None:
        self._events.append(event)

    def _begin(self) -> None:
        """Show the first moment, once there is one."""
        if self._phase == "searching" and self._search.moments:
            self._read(0)

    def _show(self, phase: Phase, node: Node, moves: Sequence[Move] = ()) -> None:
        """Enter a phase, with a position on the board and any moves to play from it."""
        self._engine.drop(self._job)
        self._phase, self._line = phase, LinePlayer(node, moves, self._now, self._emit)
        self._emit(Moved(animated=False))

    def _read(self, index: int) -> None:
        self._index = index
        self._show("reading", self._search.moments[index].node)

    def _watch(self) -> None:
        """Play the moment's move and its line, or the good move and its line."""
        moment = self._moment
        if moment.kind == "summary" or not moment.node.parent:
            start, *rest = last_moves(self.record)
            self._show("watching", start, [node.move for node in rest])
        elif self._phase == "answered":
            self._show("answered", moment.node.parent, self._answer)
        else:
            self._show("watching", moment.node.parent, (moment.node.move, *moment.line))

    def _ask(self) -> None:
        """Show the position before the mistake, and wait for a move."""
        self._show("trying", self._exercise().start)

    def _exercise(self) -> MistakeExercise:
        mistake = self._moment.mistake
        assert mistake
        opponent = self._search.finder.name(mistake.mover.other)
        return MistakeExercise(mistake, self.record.move_number(mistake.node), opponent)

    def _try(self, move: Move) -> None:
        """Play a try, and have it judged."""
        try:
            self._line = LinePlayer(self.node, (move,), self._now, self._emit)
        except IllegalMoveError as error:
            self._events.append(Notice(words.refusal(error.refusal)))
            return
        self._line.go_to(1)
        self._phase = "judging"
        self._job = self._engine.start(self._judge(self.node))

    def _judge(self, attempt: Node) -> Job[None]:
        self._conclude((yield from self._exercise().weigh(attempt)), found=True)

    def _conclude(self, tried: Judgement, *, found: bool) -> None:
        """Say what a move is worth. A wrong one is answered on the board."""
        feedback = self._exercise().feedback(tried)
        if feedback.correct:
            headline = _("Yes, {move} is better") if found else _("{move} was better")
            self._phase, self._answer = "answered", tried.played.line
        else:
            headline, self._phase, self._cells = _("Not {move}"), "wrong", feedback.cells
            self._line.extend(feedback.replies)
        self._verdict = headline.format(move=tried.node.move), feedback.text
        if found:
            self._events.append(Judged(feedback.correct))

    def _words(self) -> tuple[str, str]:
        """Return the headline and the text."""
        moment = self._moment
        match self._phase:
            case "trying":
                return _("Find a better move"), self._task(moment.node)
            case "judging":
                return _("Looking at your move"), ""
            case "wrong" | "answered":
                return self._verdict
            case _:
                return moment.title, moment.text

    def _task(self, played: Node) -> str:
        mover = played.position.side.other
        text = _("{name} played {move} here. Any good move will do.")
        text = _("You played {move} here. Any good move will do.") if mover == self._you else text
        return text.format(name=self._search.finder.name(mover), move=played.move)

    def _tools(self) -> list[Tool]:
        """Return the next thing to do, then the others. Each phase offers the way on."""
        moment, phase = self._moment, self._phase
        last = phase == "searching" or self._index + 1 == len(self._search.moments)
        leave = self._again or Tool("finish", _("Finish"), routes.GoBack())
        onward = leave if last else Tool("next", _("Next moment"), ShowMoment(self._index + 1))
        watch = Tool("watch", _("Watch it"), Watch() if moment.node.parent else None)
        answer = Tool("answer", _("Show me"), ShowAnswer())
        back = Tool("explain", _("Back to the reason"), ShowMoment(self._index))
        find = Tool("try", _("Find a better move"), Try())
        reading = [find, watch, onward] if moment.mistake else [onward, watch]
        main, *bar = {
            "searching": [onward],
            "reading": reading,
            "watching": reading,
            "trying": [answer, back, onward],
            "judging": [answer, back, onward],
            "wrong": [Tool("retry", _("Try again"), Try()), answer, onward],
            "answered": [onward, watch, back],
        }[phase]
        links = [] if last or not self._again else [leave]
        if moment.motif:
            lesson = routes.MotifLesson(self.record.game, moment.motif)
            links.insert(0, Tool("lesson", _("Lesson"), lesson))
        links.append(Tool("analyse", _("Full analysis"), OpenStudy(moment.node.ply)))
        return [replace(main, place="main"), *bar, *(replace(t, place="menu") for t in links)]
