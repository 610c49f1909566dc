"""The commands that open the window, or play in the terminal instead."""

import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game import __version__
from game.cli.options import (
    GameOption,
    LayoutOption,
    NotationOption,
    SizeOption,
    game_and_variant,
    parse_clock,
)
from game.cli.output import fail, warn
from game.cli.terminal import play_in_terminal
from game.engine.backends import backend_class
from game.engine.levels import LEVELS
from game.i18n import _
from game.records import Hints, Record, RecordError
from game.records.reader import load_text
from game.session.live import LiveGame
from game.session.setup import Seat, Setup
from game.storage.library import Library
from game.storage.saved_games import SavedGames
from game.storage.settings import SettingsFile

if TYPE_CHECKING:
    from game.ui.window import Window


def menu(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Open the menu, when no command is given."""
    if version:
        print(f"blocus {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        problem = _show(lambda window: window.open_menu())
        if problem:
            _fall_back(problem, _new_game(SettingsFile().value.menu))


def play(
    game: GameOption = None,
    size: SizeOption = None,
    layout: LayoutOption = None,
    players: Annotated[
        int, typer.Option(min=1, max=2, help="1 plays the computer.")
    ] = Setup.players,
    level: Annotated[int, typer.Option(min=min(LEVELS), max=max(LEVELS))] = Setup.level,
    side: Annotated[Seat, typer.Option(help="Your side against the computer.")] = Setup.seat,
    clock: Annotated[
        str | None, typer.Option(metavar="MIN+SEC", help="Minutes each, and seconds added a move.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--continue", help="Continue the last unfinished game instead.")
    ] = False,
    terminal: Annotated[
        bool, typer.Option("--terminal", help="Play as text, one move a line.")
    ] = False,
) -> None:
    """Start a game at once."""
    game, variant = game_and_variant(game, Hints(size, layout))
    control = None if clock is None else parse_clock(clock)
    setup = Setup(game, players=players, level=level, seat=side, clock=control)
    setup = setup.with_variant(variant) if variant else setup
    live = _last_unfinished() if resume else _new_game(setup)
    if terminal:
        play_in_terminal(live)
    elif problem := _show(lambda window: window.open_game(live), setup):
        _fall_back(problem, live)


def replay(
    file: Annotated[Path | None, typer.Argument(readable=False)] = None,
    size: SizeOption = None,
    layout: LayoutOption = None,
    notation: NotationOption = None,
) -> None:
    """Open a record in the window, by default the last game."""
    file = file or _last_game()
    try:
        library = Library.of_text(load_text(file), str(file), Hints(size, layout, notation))
    except RecordError as error:
        fail(error)
    if library.size == 1 and isinstance(entry := library.entry(0), RecordError):
        fail(entry)
    if problem := _show(lambda window: window.open_library(library, file.name)):
        fail(problem)


def _new_game(setup: Setup) -> LiveGame:
    """Begin a game."""
    backend_class()  # A missing back end is reported here, not by the child process.
    return LiveGame.from_setup(setup, SavedGames(), SettingsFile().value.names)


def _readable_games(store: SavedGames) -> Iterator[tuple[Path, Record]]:
    """Yield the saved games, the last played first, reporting the damaged ones on the way."""
    for path in store.paths():
        if isinstance(entry := store.load(path), Record):
            yield path, entry
        else:
            warn(entry)


def _last_game() -> Path:
    """Return the file of the last game."""
    store = SavedGames()
    path = next((path for path, _record in _readable_games(store)), store.sequence)
    if not path.exists():
        fail(_("There is no saved game yet"))
    return path


def _last_unfinished() -> LiveGame:
    """Take over the last unfinished game."""
    store = SavedGames()
    path = next((path for path, record in _readable_games(store) if not record.outcome()), None)
    if path is None:
        fail(_("There is no game to continue"))
    try:
        return LiveGame.resume(path, store)
    except RecordError as error:
        fail(error)


def _show(first_screen: Callable[["Window"], None], setup: Setup | None = None) -> str | None:
    """Run the window until it is closed, or return why there cannot be one."""
    if sys.platform.startswith("linux") and not os.environ.get("DISPLAY"):
        return _("There is no display")
    backend_class()
    try:
        from game.ui.guard import GuardedWindow  # noqa: PLC0415 - no other command imports arcade

        window = GuardedWindow(setup)
    except Exception as error:  # pyglet has a different one for each platform and library.
        return _why_no_window(error)
    try:
        first_screen(window)
        window.run()
    finally:
        window.shut_down()
    return None


def _why_no_window(error: Exception) -> str:
    """Say what stands in the window's way, and what would help."""
    why = " ".join(str(error).split()).rstrip(".") or type(error).__name__
    if "Display" in type(error).__name__:
        return _("No window can open ({why})").format(why=why)
    text = _("No window can open ({why}). It needs OpenGL 3.3; on Debian, install {packages}")
    return text.format(why=why, packages="libgl1 libgl1-mesa-dri libegl1 libfontconfig1")


def _fall_back(problem: str, live: LiveGame) -> None:
    """Say in one line that there is no window, and play as text if someone is there to type."""
    if not sys.stdin or not sys.stdin.isatty():
        fail(_("{problem}: try `blocus play --terminal`").format(problem=problem))
    warn(_("{problem}: playing in the terminal").format(problem=problem))
    play_in_terminal(live)
