"""The end of a game, and the coach's moments in it."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict, replace

from game.app.faces.svg import face_colour, face_url
from game.app.interface import Tool
from game.app.result import ResultController
from game.app.review.commands import Resume, Suspend
from game.app.routes import Route
from game.app.story.controller import StoryController
from game.app.story.state import Command, OpenStudy, Rematch, ShowStory
from game.career.local_game import LocalGame
from game.career.rating import spell_change
from game.records import Node, Record
from game.records.identity import game_id
from game.session import descriptions
from game.web import routes
from game.web.screens.base import Screen, Services, State, marks, offered
from game.web.screens.sharing import Export, export_tools, exported

_ROUTES_BY_ID: dict[type, Callable[[str], Route]] = {
    ShowStory: routes.Story,
    Rematch: routes.PlayAgain,
    OpenStudy: routes.SavedReplay,
}


def _tools(tools: list[Tool], record: Record) -> list[Tool]:
    """Name the game in each route about "the game on screen", so that it outlasts a reload."""
    key = game_id(record)
    return [
        replace(tool, command=route(key))
        if (route := _ROUTES_BY_ID.get(type(tool.command)))
        else tool
        for tool in offered(tools)
    ]


class ResultScreen(Screen):
    """Who won, and what that earned."""

    name, commands, replaced_by = "result", Export, ("game",)

    def __init__(self, services: Services, route: routes.SavedGame, local: LocalGame) -> None:
        super().__init__(services, route)
        self._local, self._record = local, local.referee.record
        self._result = ResultController(local, self.profile, services.queue)

    @property
    def node(self) -> Node:
        return self._local.referee.node

    def handle(self, command: Export) -> None:
        self.events.append(exported(command, self._record, self.node))

    def tick(self, now: float) -> None:
        self._result.tick(now)
        self.events += self._result.take_events()

    def state(self) -> State:
        state = self._result.state()
        fields: dict[str, Any] = asdict(state) | {
            "you": state.story.you,
            "story_tool": Tool("moments", state.story.title, routes.Story(game_id(self._record))),
            "tools": [*_tools(state.tools, self._record), *export_tools(self._record)],
        }
        if (rival := state.opponent) and state.story.you is not None:
            fields["name"] = descriptions.player_name(self._record, state.story.you.other)
            fields["face"] = face_url(rival.name, state.mood)
            fields["colour"] = face_colour(rival.name)
        if update := state.update:
            fields["update"] = {
                "rating": update.rating.value,
                "change": None if update.change is None else spell_change(update.change),
                "stars": update.opponent and update.opponent.stars,
            }
        return fields

    def close(self) -> None:
        self._result.handle(Suspend())


class StoryScreen(Screen):
    """The moments that mattered: read each, watch it, and find a better move."""

    name, commands, replaced_by = "story", Command, ("game",)

    def __init__(self, services: Services, route: routes.Story, story: StoryController) -> None:
        super().__init__(services, route)
        self._story = story
        story.handle(Resume())

    @property
    def node(self) -> Node:
        return self._story.node

    def handle(self, command: Command) -> None:
        self._story.handle(command)

    def tick(self, now: float) -> None:
        self._story.tick(now)
        self.events += self._story.take_events()

    def state(self) -> State:
        state = self._story.state()
        tools = _tools(state.tools, self._story.record)
        return asdict(state) | marks(self.node, state.cells, state.arrow) | {"tools": tools}

    def close(self) -> None:
        self._story.handle(Suspend())
