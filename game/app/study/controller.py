"""The flow of a study: edits that are saved as they are made, analysis, and the tabs."""

import re
from collections.abc import Sequence
from functools import partial, reduce
from itertools import pairwise
from pathlib import Path

from game import words
from game.app.interface import Notice
from game.app.line_player import Moved
from game.app.review import captions
from game.app.review.commands import Resume, StartReview, Suspend
from game.app.review.controller import ReviewController
from game.app.story.controller import StoryController
from game.app.study import commands
from game.app.study.analysis import LiveAnalysis
from game.app.study.commands import Draw, Edit, EditName, Tab
from game.app.study.details import details_of, set_detail
from game.app.study.explorer import TABS, Explorer
from game.app.study.state import Event, SaveFailed, StudyState
from game.app.study.tools import edit_tools, repertoire_tools
from game.coach import commentary, repertoire
from game.i18n import _
from game.records import Node, write_record
from game.records.commands import drawings, mark_of, paragraphs
from game.records.tree import MARKS
from game.rules import IllegalMoveError, Move, judge
from game.storage.atomic import replace_file
from game.storage.diagrams import save_diagram
from game.storage.library import Library
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue
from game.study.study import Study, TooLargeError

_IN_THE_TREE = (
    *(commands.Play, commands.GoTo, commands.SwitchVariation),
    *(Edit, commands.Comment, commands.Mark, Draw),
)
"""The commands that end a line which the review is playing."""


def path_to(node: Node) -> tuple[int, ...]:
    """Return the address of a node, for `GoTo`."""
    return tuple(parent.children.index(child) for parent, child in pairwise(node.path()))


class StudyController:
    """Edits a `Study`, and passes the other commands to the `ReviewController` of its record."""

    def __init__(
        self,
        profile: Profile,
        study: Study,
        engine: AnalysisQueue,
        library: Library,
        at: Node | None = None,
    ) -> None:
        self.study, self.record, self._profile = study, study.record, profile
        node = study.counterpart(at)
        self.reviewer = ReviewController(profile, self.record, engine, node)
        self.explorer = Explorer(profile, library)
        self._analysis, self._cursor = LiveAnalysis(engine), self.reviewer.cursor
        self._tab: Tab = "explorer"
        self._revision, self._problem = study.revision, study.problem
        self._exported_revision = -1
        self._cached: tuple[object, StudyState] | None = None
        self._events: list[Event] = [*self.reviewer.take_events()]
        if study.file.damaged:
            text = _("Your study of this game is damaged: the library lists it")
            self._events = [Notice(text, important=True)]
        elif study.original and not self._events:
            self._events = [Notice(_("This is your study of the game"), "good")]
        self._note_as_recent()

    @property
    def node(self) -> Node:
        """The node of the tree that edits apply to. The board shows `reviewer.shown`."""
        return self._cursor.node

    def handle(self, command: commands.Command) -> None:
        """Take a command. A refusal comes back as a `Notice`."""
        try:
            self._do(command)
        except TooLargeError as error:
            text = _("There is no room for that: {why}").format(why=error)
            self._events += Moved(animated=False), Notice(text)
        self._cached = None
        self._catch_up()

    def tick(self, now: float, timeout: float = 0) -> None:
        """Let the engine, the autoplay and the library go on."""
        self.reviewer.tick(now, timeout)
        self._catch_up()
        if self._tab in TABS:
            self.explorer.poll()

    def take_events(self) -> list[Event]:
        """Return what has happened since the last call."""
        events, self._events = self._events, []
        return events

    def state(self) -> StudyState:
        """Return what there is to draw. It is the same object for as long as nothing changes."""
        reviewer, analysis = self.reviewer, self._analysis
        searches = reviewer.running, analysis.running, analysis.current and analysis.current.lines
        key = reviewer.shown, reviewer.playing, reviewer.review.progress, self.explorer.revision
        if not self._cached or self._cached[0] != (key, searches):
            self._cached = (key, searches), self._build_state()
        return self._cached[1]

    def story(self, engine: AnalysisQueue) -> StoryController:
        """Return the game's key moments. The engine must be ours."""
        return StoryController(self._profile, self.record.copy(), engine, self.reviewer.you)

    def annotated_text(self) -> str:
        """Return the whole tree as a record, with the review's marks, reasons and better lines."""
        review = self.reviewer.review
        return write_record(commentary.annotated(review) if review.scored else self.record)

    def file_name(self, suffix: str = ".pgn") -> str:
        """Suggest a name for `SaveAs` or `SavePicture`."""
        name = "-".join(re.findall(r"\w+", captions.title(self.record)))[:60]
        return f"{name or 'study'}{suffix}"

    def _do(self, command: commands.Command) -> None:
        """Carry out a command. Raises `TooLargeError`."""
        study, node, reviewer = self.study, self.node, self.reviewer
        if (line := reviewer.line) and isinstance(command, _IN_THE_TREE):
            reviewer.leave_line()
        match command:
            case commands.Play(moves) if line:  # A move made in a line is a wish to keep it.
                so_far = [each.move for each in line.nodes[1 : line.index + 1]]
                self._follow(line.nodes[0], (*so_far, *moves), stop=len(so_far))
            case commands.Play(moves):
                self._follow(node, moves)
            case commands.GoTo(path, moves):
                target = reduce(_child, path, self.record.root)
                if moves:
                    self._follow(target, moves, stop=-1)
                else:
                    self._cursor.go_to(target)
            case commands.SwitchVariation(step):
                others = node.parent.children if node.parent else [node]
                self._cursor.go_to(others[(others.index(node) + step) % len(others)])
            case Edit(name):
                self._edit(name)
            case commands.Comment(text):
                study.comment(node, text)
            case commands.Mark(mark):
                if node.parent and mark in MARKS:
                    study.mark(node, "" if mark in mark_of(node).split() else mark)
            case Draw(drawing):
                study.draw(node, drawing)
            case commands.SetDetail():
                set_detail(study, node, command)
            case commands.MarkRepertoire(side):
                repertoire.mark(study, node, side)
                text = _("These lines will come back in Practise, on the home screen")
                text = _("These lines will no longer come back") if side is None else text
                self._events.append(Notice(text, "good"))
            case commands.ToggleAnalysis() if self._analysis.current:
                self._analysis.analyse(None)
            case commands.ToggleAnalysis():
                reviewer.with_consent(lambda: self._analysis.analyse(reviewer.shown))
            case commands.ShowReview(with_analysis=True):
                reviewer.with_consent(partial(self._show_review, with_analysis=True))
            case commands.ShowReview():
                self._show_review(with_analysis=False)
            case commands.ShowTab(tab):
                self._tab = tab
            case commands.FilterGames():
                self.explorer.filter(command)
            case commands.SaveAs(path):
                self._save_as(Path(path))
            case commands.SavePicture(path, turned):
                self._save_picture(Path(path), turned=turned)
            case Resume():
                reviewer.handle(command)
                wanted = self._analysis.current and not reviewer.gate.closed
                self._analysis.analyse(reviewer.shown if wanted else None)
                self.explorer.stale = True
            case Suspend():
                reviewer.handle(command)
                if study.problem:
                    study.save()
                self._note_as_recent()
            case _:
                reviewer.handle(command)
        # A title is edited a letter at a time, so the recent files get it at `Suspend`.
        if study.revision != self._revision and not isinstance(command, commands.SetDetail):
            self._note_as_recent()

    def _edit(self, name: EditName) -> None:
        """Change the tree, and show where it changed."""
        study, node = self.study, self.node
        match name:
            case "undo" if study.can_undo:
                self._cursor.go_to(study.undo())
            case "redo" if study.can_redo:
                self._cursor.go_to(study.redo())
            case "delete" if node.parent:
                self._cursor.go_to(study.delete(node))
            case "promote" | "make-main-line":
                study.promote(node, to_main_line=name == "make-main-line")

    def _follow(self, start: Node, moves: Sequence[Move], stop: int = 0) -> None:
        """Add some moves to the tree and go to one of them, unless any is illegal."""
        try:
            reduce(lambda position, move: position.play(move), moves, start.position)
        except IllegalMoveError as error:
            self._events.append(Notice(words.refusal(error.refusal)))
            return
        if moves:
            self._cursor.follow(start, self.study.play(start, moves), stop)

    def _show_review(self, *, with_analysis: bool) -> None:
        """Open the review's tab, and start the review unless it is done."""
        if with_analysis:
            self._analysis.analyse(self.node)
        if self.record.root.next:
            self._tab = "review"
            if not self.reviewer.review.done or self.reviewer.engine_unknown:
                self.reviewer.handle(StartReview())

    def _save_as(self, path: Path) -> None:
        """Write the annotated game atomically, following a symbolic link to its target."""
        try:
            replace_file(path.resolve(), self.annotated_text())
        except OSError as error:
            self._events.append(SaveFailed(_not_saved(path, error)))
            return
        self._exported_revision = self.study.revision
        self._profile.recent_work.add_file(path)
        self._events.append(_saved(path))

    def _save_picture(self, path: Path, *, turned: bool) -> None:
        """Write the board that is shown."""
        try:
            save_diagram(path, self.reviewer.shown, turned=turned)
        except OSError as error:
            self._events.append(Notice(_not_saved(path, error)))
        else:
            self._events.append(_saved(path))

    def _catch_up(self) -> None:
        """Bring the review and the analysis up to date with an edit, or with the cursor."""
        study, reviewer, analysis = self.study, self.reviewer, self._analysis
        self._events += reviewer.take_events()
        edited, self._revision = study.revision != self._revision, study.revision
        moved = analysis.current and analysis.current.node is not reviewer.shown
        if edited or moved:
            was_helping = analysis.current or reviewer.running
            reviewer.check_help()
            if was_helping and reviewer.gate.closed:
                analysis.analyse(None)
                text = _("The engine is off: this is your rated game")
                self._events.append(Notice(text, "warning", important=True))
            elif moved:
                analysis.analyse(reviewer.shown)
        if edited:
            reviewer.record_changed()
            if study.problem and study.problem != self._problem:
                self._events.append(Notice(self._why_unsaved(), important=True))
            self._problem = study.problem

    def _note_as_recent(self) -> None:
        """List the study among the recent files, once it has a file."""
        if self.study.file.exists:
            self._profile.recent_work.add_file(self.study.file.path, captions.title(self.record))

    def _why_unsaved(self) -> str:
        """Say why the last edit is not on disk, if it is not."""
        why = self.study.problem
        return _("The study cannot be saved: {why}").format(why=why) if why else ""

    def _build_state(self) -> StudyState:
        """Describe the study as it stands."""
        study, record, node, review = self.study, self.record, self.node, self.reviewer.state()
        shown = self.reviewer.shown
        live = self._analysis.current.chances if self._analysis.current else None
        return StudyState(
            review=review,
            revision=study.revision,
            title=captions.title(record),
            subtitle=captions.subtitle(record),
            result=captions.result(record.result),
            saved=_("Not saved") if study.problem else _("Saved") * study.file.exists,
            problem=self._why_unsaved(),
            leaving_loses_edits=bool(study.problem) and self._exported_revision != study.revision,
            may_move=judge(shown.history()) is None,
            chances=review.chances if live is None else live,
            analysis=self._analysis.state(),
            tab=self._tab,
            explorer=self.explorer.state(None if review.help_hidden else self._tab, shown.position),
            comment="\n".join(paragraphs(node)),
            marks=mark_of(node).split(),
            drawings=[] if self.reviewer.line else drawings(node),
            details=details_of(record),
            result_is_fixed=bool(record.end.position.outcome()),
            tools=[*edit_tools(study, self.reviewer), *repertoire_tools(record)],
        )


def _child(node: Node, index: int) -> Node:
    """Return a node's child, or the node itself if it has no such child."""
    return node.children[index] if 0 <= index < len(node.children) else node


def _saved(path: Path) -> Notice:
    """Say that a file is written."""
    return Notice(_("Saved as {file}").format(file=words.printable(path.name)), "good")


def _not_saved(path: Path, error: OSError) -> str:
    """Say why a file is not written."""
    text = _("{file} cannot be saved: {why}")
    return text.format(file=words.printable(path.name), why=words.os_error(error))
