"""The interface by which a screen opens another. `Router` implements it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import arcade

from game.app.routes import Route
from game.app.story.controller import StoryController
from game.career.exercises import Exercise
from game.career.game_config import GameConfig
from game.career.local_game import LocalGame
from game.records import Entry, Node, Record
from game.rules import Position
from game.session.setup import Players
from game.ui.boards.base import Board

if TYPE_CHECKING:
    from game.storage.library import GameQuery

Back = Callable[[], None]
"""Returns to where a screen was opened from."""


class Room(Protocol):
    """The screen of a finished game on a server, whose connection stays open for a rematch."""

    def tick_behind(self, seconds: float) -> None:
        """Follow the server while another screen is showing."""

    def disconnect(self) -> None:
        """Leave the server."""


class Navigator(Protocol):
    """Opens screens, so that no view has to know another."""

    def go(self, screen: arcade.View) -> None:
        """Show a screen that exists already, as when coming back to it."""

    def open(self, route: Route, back: Back | None = None) -> None:
        """Show the screen that a route names. By default, going back from it leads home."""

    def quit(self) -> None:
        """End the program."""

    def open_home(self) -> None:
        """Show the home screen."""

    def open_settings(self) -> None:
        """Show the settings."""

    def open_engines(self, back: Back) -> None:
        """List the player's UGI engines."""

    def open_custom(
        self, back: Back | None = None, start: Node | None = None, players: Players = 1
    ) -> None:
        """Set a game up; with a node to start from, only its players and its clock."""

    def open_game(self, config: GameConfig) -> None:
        """Play a game, first asking for any engine that it lacks."""

    def join(self, link: str) -> None:
        """Join a friend's game, or watch it."""

    def keep_room(self, room: Room | None) -> None:
        """Keep a room open behind other screens, until the player goes home or to another game."""

    def announce(self, text: str) -> None:
        """Show a passing message on whatever screen is showing."""

    def resume(self, path: Path | None = None) -> None:
        """Continue a saved game, by default the last unfinished one."""

    def open_result(self, local: LocalGame, board: Board) -> None:
        """Show how a game ended, on the board that it was played on."""

    def open_story(
        self, story: StoryController, back: Back, config: GameConfig | None = None
    ) -> None:
        """Show a finished game's key moments. With its `config`, it can be played again."""

    def open_replay(self, entry: Entry, back: Back | None = None, at: Node | None = None) -> None:
        """Study a game with the engine off, or say what is wrong with it."""

    def open_review(self, record: Record, back: Back, at: Node | None = None) -> None:
        """Study a game with the engine on, judging its moves."""

    def new_study(self, record: Record, back: Back) -> None:
        """Study a game or a position afresh, even if it has been studied before."""

    def open_editor(self, position: Position, back: Back, *, anew: bool = False) -> None:
        """Open the position editor. Unless `anew`, it shows the last draft, if there is one."""

    def ask_for_file(self) -> None:
        """Ask for a record file, and open it."""

    def open_library(self, query: "GameQuery | None" = None, back: Back | None = None) -> None:
        """Search the saved games, the studies and the imported games."""

    def paste(self) -> None:
        """Open the record or the position on the clipboard."""

    def open_exercises(self, exercises: Sequence[Exercise], back: Back) -> None:
        """Retry the mistakes of a review."""
