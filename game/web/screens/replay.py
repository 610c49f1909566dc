"""A game to step through, or a position from a link."""

from msgspec import structs

from game import words
from game.app.game.commands import LookRequest, Shown
from game.app.interface import Tool
from game.app.review.commands import Step, ToggleAutoplay
from game.app.review.controller import ReviewController
from game.app.routes import Route
from game.i18n import _
from game.records import Node, Record
from game.records.identity import game_id
from game.rules import Side
from game.session import descriptions
from game.web import routes
from game.web.screens.base import Screen, Services, State
from game.web.screens.sharing import Export, export_tools, exported

Command = Step | ToggleAutoplay | LookRequest | Shown
_STEPS = ("start", "previous", "autoplay", "pause", "next", "end")


class ReplayScreen(Screen):
    """Steps through a record with the engine off, and never changes it."""

    name, commands = "replay", Command | Export

    def __init__(self, services: Services, route: Route, record: Record) -> None:
        super().__init__(services, route)
        self._record = record
        self._controller = ReviewController(self.profile, record, services.queue)
        self._controller.take_events()  # They concern the review, which is not shown.

    @property
    def node(self) -> Node:
        return self._controller.shown

    def handle(self, command: Command | Export) -> None:
        if isinstance(command, Export):
            self.events.append(exported(command, self._record, self.node))
        else:
            self._controller.handle(command)

    def tick(self, now: float) -> None:
        self._controller.tick(now)
        self.events += self._controller.take_events()

    def state(self) -> State:
        state, record, position = self._controller.state(), self._record, self.node.position
        names = (descriptions.player_name(record, side) for side in Side)
        to_move = _("{side} to play").format(side=words.side_name(record.game, position.side))
        steps = [tool for tool in state.tools if tool.name in _STEPS]
        plays = [structs.replace(t, place="menu") if state.plies else t for t in self._play_tools()]
        return {
            "title": " – ".join(names) if state.plies else _("A shared position"),
            "subtitle": descriptions.title(record),
            "heading": state.heading if state.plies or position.outcome() else to_move,
            "caption": state.ending if state.ply == state.plies else "",
            "moves": [node.move for node in self._controller.review.nodes[1:]],
            "ply": state.ply,
            "plies": state.plies,
            "tools": [
                *(steps if state.plies else ()),
                *self._story_tools(),
                *plays,
                *export_tools(record),
            ],
        }

    def _story_tools(self) -> list[Tool]:
        """Return the way to the coach's moments, for a finished game of the player's."""
        if isinstance(self.route, routes.Link) or not self._record.outcome():
            return []
        return [Tool("story", _("Key moments"), routes.Story(game_id(self._record)), "main")]

    def _play_tools(self) -> list[Tool]:
        """Return the ways to play on from the position on the board."""
        if self.node.position.outcome():
            return []
        fen = self.node.position.fen()
        alone, together = routes.PlayFrom(fen, computer=True), routes.PlayFrom(fen, computer=False)
        return [
            Tool("play-computer", _("Play the computer"), alone, "main"),
            Tool("two-players", _("Two players"), together),
        ]
