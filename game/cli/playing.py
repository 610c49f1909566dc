"""The commands that open the window, or play in the terminal instead."""

from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from game import __version__
from game.career import rated
from game.career.game_config import GameConfig
from game.cli.launch import fall_back, home, show
from game.cli.options import (
    AnalystOption,
    Chosen,
    GameOption,
    LayoutOption,
    NotationOption,
    NumberOption,
    SizeOption,
    chosen_game,
    parse_clock,
    parse_command,
    with_game_options,
)
from game.cli.output import fail, warn
from game.cli.terminal import play_in_terminal
from game.engine.game_specs import ENGINE_GAMES
from game.engine.levels import LEVELS
from game.i18n import _
from game.records import Entry, Hints, Record, RecordError, read_file, read_text
from game.records.identity import game_id
from game.records.reader import load_text, read_numbered
from game.session.seats import MOVETIME, UNNAMED_ENGINE, Seat
from game.session.setup import Players, Setup, SideChoice
from game.storage.profile import Profile
from game.storage.saved_games import SavedGames

if TYPE_CHECKING:
    from game.ui.shell.router import Router


def no_command(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Open the home screen, when no command is given."""
    if version:
        print(f"blocus {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        home()


@with_game_options
def play(
    game: GameOption = None,
    *,
    chosen: Chosen,
    players: Annotated[
        int, typer.Option(min=0, max=2, help="1 plays the computer; 0 watches two computers.")
    ] = Setup.players,
    level: Annotated[
        int | None,
        typer.Option(min=min(LEVELS), max=max(LEVELS), show_default=str(Setup.level)),
    ] = None,
    rating: Annotated[
        int | None, typer.Option(metavar="R", help="Any strength, in place of a level.")
    ] = None,
    side: Annotated[SideChoice, typer.Option(help="Your side against the computer.")] = Setup.side,
    clock: Annotated[
        str | None, typer.Option(metavar="MIN+SEC", help="Minutes each, and seconds added a move.")
    ] = None,
    engine: Annotated[
        list[str] | None,
        typer.Option(
            parser=parse_command, metavar="COMMAND", help="A UGI engine to take a computer's seat."
        ),
    ] = None,
    movetime: Annotated[
        int,
        typer.Option(
            min=1, max=10**9, metavar="MS", help="Its time for a move, when there is no clock."
        ),
    ] = MOVETIME,
    resume: Annotated[
        bool, typer.Option("--continue", help="Continue the last unfinished game instead.")
    ] = False,
    terminal: Annotated[
        bool, typer.Option("--terminal", help="Play as text, one move a line.")
    ] = False,
) -> None:
    """Start a game at once."""
    control = None if clock is None else str(parse_clock(clock))
    people = cast("Players", players)
    game = chosen_game(game, chosen)
    _check_rating(game, level, rating)
    setup = Setup(game, chosen, people, level or Setup.level, rating, side=side, clock=control)
    engines = [Seat(engine=UNNAMED_ENGINE, command=command) for command in engine or ()]
    profile = Profile()
    if resume:
        config = _last_unfinished(profile)
        _check_room(engines, sum(seat.computer for seat in config.seats))
        if engines and game_id(config.record) in profile.rated.games(ended=False):
            raise typer.BadParameter(_("a rated game keeps its opponent"), param_hint="--engine")
        config = config.with_engines(engines)
    else:
        _check_room(engines, 2 - players)
        config = GameConfig.of(setup, profile.settings.value, engines)
    config = config.at_movetime(movetime)
    if terminal:
        play_in_terminal(profile, config)
    elif problem := show(lambda router: router.open_game(config), setup):
        fall_back(problem, profile, config)


def replay(
    file: Annotated[Path | None, typer.Argument(readable=False)] = None,
    number: NumberOption = None,
    size: SizeOption = None,
    layout: LayoutOption = None,
    notation: NotationOption = None,
    analyst: AnalystOption = None,
) -> None:
    """Open a record in the window, by default the last game."""
    path, hints = file or _last_game(), Hints(size, layout, notation)
    try:  # A pipe can be read only once.
        text = None if number or path.is_file() else load_text(path)
    except RecordError as error:
        fail(error)
    entries = read_file(path, hints) if text is None else read_text(text, hints, str(path))
    first, *others = [read_numbered(path, number, hints)] if number else islice(entries, 2)
    if isinstance(first, RecordError) and not others:
        fail(first)

    def first_screen(router: "Router") -> None:
        if number:
            router.open_replay(first)
        elif text is None:
            router.open_file(path, hints)
        else:
            router.open_text(text, path.name, hints)

    if problem := show(first_screen, analyst=analyst):
        fail(problem)


def _check_rating(game: str, level: int | None, rating: int | None) -> None:
    """Refuse a rating that is given with a level, or is outside the game's scale."""
    ratings = ENGINE_GAMES[game].scale.ratings
    if rating is not None and level:
        raise typer.BadParameter(_("give it or --level, not both"), param_hint="--rating")
    if rating is not None and rating not in ratings:
        text = _("in {game} it goes from {low} to {high}")
        text = text.format(game=game, low=ratings[0], high=ratings[-1])
        raise typer.BadParameter(text, param_hint="--rating")


def _check_room(engines: Sequence[Seat], seats: int) -> None:
    """Refuse more engines than there are computers' seats."""
    if len(engines) > seats:
        raise typer.BadParameter(_("the game has no seat for it"), param_hint="--engine")


def _first_readable(entries: Iterable[tuple[Path, Entry]]) -> Path | None:
    """Return the first file that holds a game, reporting the damaged ones on the way."""
    for path, entry in entries:
        if isinstance(entry, Record):
            return path
        warn(entry)
    return None


def _last_game() -> Path:
    """Return the file of the last game."""
    games = SavedGames()
    path = _first_readable((path, games.load(path)) for path in games.paths()) or games.sequence
    if not path.exists():
        fail(_("There is no saved game yet"))
    return path


def _last_unfinished(profile: Profile) -> GameConfig:
    """Take over the last unfinished game, or failing that a rated one whose file is gone."""
    rated.count_finished(profile)
    kept = (profile.games.games / game.file for game in profile.rated.games(ended=False).values())
    if not (path := _first_readable(profile.games.unfinished()) or next(kept, None)):
        fail(_("There is no game to continue"))
    try:
        return GameConfig.resumed(profile, path)
    except RecordError as error:
        fail(error)
