"""What all screens share."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from msgspec import Struct

from game.app.interface import Tool
from game.app.page import scenes
from game.app.routes import Route
from game.records import Node
from game.rules import Cell, Move
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue
from game.web.engines import EngineLink

State = Mapping[str, object]
_WINDOW_ONLY = {"analyse", "invite", "hurry", "report", "review"}
"""The tools that need the study, the library or a server, and the one that hurries the engine."""


class Services:
    """The player's files and the engines."""

    def __init__(self) -> None:
        self.profile = Profile()
        self.engines = EngineLink()
        self.queue = AnalysisQueue(self.engines.engine)
        """For hints, exercises and reviews."""


class Share(Struct, tag="share"):
    """An event: offer a link, perhaps after a line of text."""

    title: str
    fragment: str
    text: str = ""


class Download(Struct, tag="download"):
    """An event: save a text as a file."""

    name: str
    text: str


class Screen:
    """A controller, as the page sees it."""

    name: ClassVar[str]
    """The page chooses its view by it."""
    commands: ClassVar[Any] = None
    """The union of the commands that `handle` takes."""
    replaced_by: ClassVar[tuple[str, ...]] = ()
    """The screens that take its place in the history, when they are opened from it."""

    def __init__(self, services: Services, route: Route) -> None:
        self.services, self.profile = services, services.profile
        self.route = route
        """What a reload opens."""
        self.events: list[object] = []
        """For the page to play once."""

    @property
    def node(self) -> Node | None:
        """The position on the board, if there is one."""
        return None

    def handle(self, command: Any) -> None:
        """Take one of `commands`."""

    def tick(self, now: float) -> None:
        """Let time pass."""

    def state(self) -> State:
        """Return what there is to draw. Moves are taken while it has a true `may_move`."""
        raise NotImplementedError

    def close(self) -> None:
        """Save whatever is not saved yet."""


def offered(tools: Iterable[Tool]) -> list[Tool]:
    """Leave out the tools that only the window has."""
    return [tool for tool in tools if tool.name not in _WINDOW_ONLY]


def marks(node: Node, cells: Iterable[Cell], move: Move | None) -> dict[str, object]:
    """Return the fields of a state that shade some cells and draw a move on the board."""
    return {"cells": [*map(str, cells)], "arrow": move and scenes.effects(node.position, move)}
