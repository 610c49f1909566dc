"""The worker's side of the browser edition: messages from the page in, screens' states out.

`assets/page/edition/worker.js` calls `WebApp`, and passes JSON both ways.
"""

import contextlib
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct, json

from game import words
from game.app import gestures
from game.app.interface import Notice
from game.app.page import scenes
from game.engine.ugi.query import Answer
from game.i18n import language, set_language
from game.records import Node
from game.rules import Side
from game.web import routes
from game.web.folder import FolderWatcher
from game.web.router import Router
from game.web.screens.base import Screen, Services
from game.web.screens.game import GameScreen

History = Literal["push", "replace"]


class Open(Struct, tag="open"):
    """Show the route of the history's present entry: on a load, or after Back or Forward."""

    route: Any


class Act(Struct, tag="act"):
    """Carry out a command or a route, if the screen that it was given on still shows."""

    screen: str
    command: Any


class Answered(Struct, tag="answered"):
    """The result of the last search, or why there is none."""

    result: Answer | str


class Tick(Struct, tag="tick"):
    """Let time pass."""


_MESSAGES = json.Decoder(Open | Act | Answered | Tick)


class WebApp:
    """Shows one screen at a time."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now, self._services = now, Services()
        self._profile = self._services.profile
        self._folder = FolderWatcher(self._profile.games.folder)
        self._router = Router(self._services)
        self._screen: Screen | None = None
        self._history: History | None = None
        """How the present screen enters the history, until the page has been told."""
        self._sent = b""
        self._node: Node | None = None
        set_language(self._profile.settings.value.language)

    def receive(self, text: str) -> str:
        """Take a message, and return the reply.

        The reply has `view` if there is something new to draw, `cancel` and `search` for the
        engine's worker, and `files`, which the page stores before it draws the view.
        """
        match message := _MESSAGES.decode(text):
            case Open(route):
                self._open(_converted(route, routes.AnyRoute) or routes.Home(), "replace")
            case Act(name, command) if self._screen and name == self._screen.name:
                self._act(self._screen, command)
            case Answered(result):
                self._services.engines.deliver(result)
        reply = {
            "view": self._view(answering=isinstance(message, Act)),
            "cancel": self._services.engines.cancelled,
            "search": self._services.engines.next_search(),
            "files": self._folder.changes(),
        }
        return json.encode(reply).decode()

    def _act(self, screen: Screen, command: object) -> None:
        """Give the screen a command, or open a route."""
        if route := _converted(command, routes.AnyRoute):
            self._open(route, "push")
            # Back from a rematch or a second rush should not go through the first.
            if self._screen and self._screen.name in screen.replaced_by:
                self._history = "replace"
        elif own := _converted(command, screen.commands):
            screen.handle(own)

    def _open(self, route: routes.AnyRoute, history: History) -> None:
        """Leave the screen for another."""
        if self._screen:
            self._screen.close()
        self._screen = None
        self._services.queue.drop_all()
        self._profile.retry()
        self._screen, self._history = self._router.open(route), history

    def _view(self, *, answering: bool) -> dict[str, object] | None:
        """Let time pass, and describe the screen unless the page has it as it is."""
        if not (screen := self._screen):
            return None
        screen.tick(self._now())
        if isinstance(screen, GameScreen) and screen.finished:
            self._open(screen.saved, "replace")
            return self._view(answering=answering)
        state = screen.state()
        node, events, screen.events = screen.node, screen.events, []
        if notice := self._profile.take_notice():
            events.append(Notice(notice, "warning", important=True))
        encoded, moved = json.encode(state), node is not self._node
        if not (answering or self._history or events or moved or encoded != self._sent):
            return None
        view = {
            "screen": screen.name,
            "route": screen.route,
            "history": self._history,
            "language": language(),
            "state": Raw(encoded),
            "board": _board(node) if node and (moved or self._history) else None,
            "has_board": bool(node),
            "gestures": _gestures(node) if node and state.get("may_move") else None,
            "events": events,
        }
        self._sent, self._node, self._history = encoded, node, None
        return view


def _converted(value: object, kind: Any) -> Any:
    """Return the struct that a JSON value spells, or None if it is not of a kind."""
    with contextlib.suppress(msgspec.ValidationError):
        return msgspec.convert(value, kind)
    return None


def _board(node: Node) -> dict[str, object]:
    """Describe the position on the board."""
    position = node.position
    return {
        "game": position.game,
        "fen": position.fen(),
        "ply": node.ply,
        "side": position.side,
        "sides": [words.side_name(position.game, side) for side in Side],
        "move": node.move,
        "scene": scenes.scene(node),
        "rules": words.of(position.game).rules(position),
    }


@lru_cache(maxsize=1)
def _gestures(node: Node) -> Raw:
    """Say what every tap and drag means, and what each move does."""
    position = node.position
    return Raw(json.encode((gestures.table(position), scenes.previews(position))))
