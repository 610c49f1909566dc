"""What the panels of the study's screen share: the controller, its state and its events."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.app.game.commands import Covered, Shown
from game.app.interface import Confirmation, Notice
from game.app.line_player import Moved
from game.app.review.commands import AcceptHelp
from game.app.routes import Route
from game.app.story.state import ShowStory
from game.app.study.commands import SaveAs, SavePicture
from game.app.study.controller import StudyController
from game.app.study.state import Event, SaveFailed
from game.i18n import _
from game.records import Node, Record
from game.session.seats import lone_player, seats_of
from game.ui.boards.factory import board_for
from game.ui.context.navigator import Navigator
from game.ui.context.services import Services
from game.ui.views.board_screen import BoardScreen
from game.ui.widgets.buttons import Button
from game.ui.widgets.file_chooser import FileChooser
from game.ui.widgets.overlays import Dialog

_ICONS = {
    "start": "skip-back",
    "previous": "chevron-left",
    "autoplay": "play",
    "pause": "pause",
    "next": "chevron-right",
    "end": "skip-forward",
    "undo": "undo-2",
    "redo": "redo-2",
    "promote": "chevron-up",
    "make-main-line": "chevrons-up",
    "delete": "trash-2",
    "erase": "eraser",
}


class StudyScreen(BoardScreen):
    """Sends commands to a `StudyController`, and keeps the board on the controller's node."""

    def __init__(self, services: Services, navigator: Navigator, controller: StudyController):
        super().__init__(services, navigator, board_for(controller.node))
        self.controller, self.state = controller, controller.state()
        self.board.turned = bool(lone_player(seats_of(self.record))) and self.board.turnable
        self._animating = self._covered = False
        self._play_event(Moved(animated=False))
        self._follow()

    @property
    def record(self) -> Record:
        """The game, as it has been edited."""
        return self.controller.record

    @property
    def node(self) -> Node:
        """The node of the tree that edits apply to."""
        return self.controller.node

    def send(self, command: Any) -> None:
        """Give the controller a command and show what comes of it, or follow a route."""
        if isinstance(command, ShowStory):
            story = self.controller.story(self.services.hint_queue)
            self.navigator.open_story(story, self.come_back)
        elif isinstance(command, Route):
            self.navigator.open(command, self.come_back)
        else:
            self.controller.handle(command)
            self.services.repaint(self._follow())

    def sender(self, command: object) -> Callable[[], None]:
        """Return a callback that sends a command."""
        return partial(self.send, command)

    def buttons(self, *names: str) -> list[Button]:
        """Return a button for each of some tools that the state has."""
        tools = {tool.name: tool for tool in (*self.state.review.tools, *self.state.tools)}
        return [
            Button(
                tool.label,
                self.sender(tool.command) if tool.command else None,
                icon=_ICONS.get(tool.name, ""),
                shortcut="p" * (tool.name in ("autoplay", "pause")),
            )
            for tool in filter(None, map(tools.get, names))
        ]

    def come_back(self) -> None:
        """Return to this screen from one that it opened."""
        self.navigator.go(self)

    def save_as(self) -> None:
        """Ask where to write the annotated game."""
        folder, name = self.services.profile.recent_work.folder, self.controller.file_name()
        self.dialog = FileChooser(
            _("Save as"), lambda path: self.send(SaveAs(str(path))), folder, suggestion=name
        )

    def save_picture(self) -> None:
        """Ask where to write a picture of the board."""
        self.dialog = FileChooser(
            _("Save the board as .png or .svg"),
            lambda path: self.send(SavePicture(str(path), self.board.turned)),
            self.services.profile.recent_work.folder,
            suggestion=self.controller.file_name(".png"),
        )

    def warn_unsaved(self, text: str, *answers: Button) -> None:
        """Say why something is not saved, and offer to save it elsewhere."""
        save = Button(_("Save as"), self.save_as, primary=True)
        self.dialog = Dialog(_("Not saved"), text, [*answers, Button(_("Cancel"), None), save])

    def tick(self, seconds: float) -> bool:
        moving = super().tick(seconds)
        if self._covered != (covered := bool(self.dialog or self.controls.typing)):
            self._covered = covered
            self.controller.handle(Covered(covered))
        self.controller.tick(self.services.time)
        moving |= self._follow()
        if self._animating and not self.board.busy:
            self._animating = False
            self.controller.handle(Shown())
        return moving

    def _follow(self) -> bool:
        """Take the controller's state and events, and say whether the screen needs painting."""
        before, self.state = self.state, self.controller.state()
        events = self.controller.take_events()
        for event in events:
            self._play_event(event)
        return bool(events) or self.state is not before

    def _play_event(self, event: Event) -> None:
        """Show one of the controller's events."""
        board, node = self.board, self.controller.reviewer.shown
        match event:
            case Notice():
                self.notify(event)
            case Confirmation():
                self.confirm(event, self.sender(AcceptHelp()))
            case SaveFailed(text):
                self.warn_unsaved(text)
            case Moved(animated):
                self._animating = animated
                self.show_node(node, animated=animated)
                if node is self.record.end and (outcome := self.record.outcome()):
                    board.animate_ending(outcome)
