"""The commands of the library. Each imports it late, so that the window starts without it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer.core import TyperCommand

from game import words
from game.cli.options import LayoutOption, NotationOption, SizeOption, one_of
from game.cli.output import fail, progress_bar, warn
from game.i18n import _
from game.records import Hints, RecordError, dates, write_record
from game.records.reader import collect_garbage_rarely
from game.records.tokens import result_of
from game.records.tree import UNKNOWN_DATE
from game.rules import GAMES, IllegalMoveError, Position, PositionError, Side, parse_position
from game.rules.cell import cells_in
from game.words import printable

if TYPE_CHECKING:
    from game.storage.library import Library, Report

app = typer.Typer(help="Import, search, explore and review games.", no_args_is_help=True)


class _OptionsOnce(TyperCommand):
    """A command that refuses a repeated option, whose first value would otherwise be dropped."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_values, given = self.make_parser(ctx).parse_args(list(args))
        for option, count in Counter(given).items():
            if count > 1 and not option.multiple:
                raise typer.BadParameter(_("it may be given only once"), param_hint=option.opts[0])
        return super().parse_args(ctx, args)


def _parse_date(text: str) -> str:
    """Read a year, a month or a day, unless it is impossible or ambiguous."""
    found = dates.readings(text)
    if not found:
        raise typer.BadParameter(_("expected a date such as 2016, 2016-09 or 2016-09-19"))
    if len(found) > 1:
        reason = _("expected a date with one meaning: write {one} or {other}")
        raise typer.BadParameter(reason.format(one=found[0], other=found[1]))
    return found[0]


def _players(names: list[str] | None) -> list[str]:
    """Return a player and an opponent, either of which may be empty."""
    if names and len(names) > 2:
        raise typer.BadParameter(_("a game has only two players"), param_hint="--player")
    return [*(names or ()), "", ""][:2]


def _parse_result(text: str) -> str:
    """Read a result."""
    if not (result := result_of(text)):
        raise typer.BadParameter(_("expected 1-0, 0-1, 1/2-1/2 or *"))
    return result


def _position(text: str, name: str) -> Position:
    """Read the position of an argument."""
    try:
        return parse_position(text)
    except PositionError as error:
        raise typer.BadParameter(str(error), param_hint=name) from error


_Id = Annotated[str, typer.Argument(metavar="ID")]
_Side = Annotated[
    Literal["first", "second"] | None, typer.Option(help="Only that player's games on this side.")
]
_Player = Annotated[
    list[str] | None,
    typer.Option(metavar="TEXT", help="Words of a player's name. Twice: games between the two."),
]


@app.command()
def add(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", readable=False)],
    size: SizeOption = None,
    layout: LayoutOption = None,
    notation: NotationOption = None,
) -> None:
    """Copy the games of some files in. Those that add nothing are skipped."""
    with _opened(refresh=False) as library:
        report = _run_job(library.adding(files, Hints(size, layout, notation)), _("Importing"))
    print(report)
    if report.faults:
        raise typer.Exit(1)


@app.command(cls=_OptionsOnce)
def find(
    player: _Player = None,
    event: Annotated[str, typer.Option(metavar="TEXT", help="Part of the event or title.")] = "",
    since: Annotated[
        str | None, typer.Option(parser=_parse_date, metavar="DATE", help="The earliest date.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(parser=_parse_date, metavar="DATE", help="The latest date.")
    ] = None,
    result: Annotated[
        str | None, typer.Option(parser=_parse_result, metavar="R", help="1-0, 0-1, 1/2-1/2 or *.")
    ] = None,
    position: Annotated[
        str | None, typer.Option(metavar="P", help="A position that the game reaches.")
    ] = None,
    pgn: Annotated[bool, typer.Option("--pgn", help="Print the records.")] = False,
) -> None:
    """Print each game's id, date, players, result and plies, the latest first."""
    from game.storage.library import GameQuery

    one, other = _players(player)
    query = GameQuery(
        player=one,
        opponent=other,
        event=event,
        since=since or "",
        until=until or "",
        result=result or "",
        position=None if position is None else _position(position, "--position"),
    )
    with _opened() as library:
        gap = ""
        for listing in library.every(query):
            if pgn or listing.damaged:
                try:
                    print(gap, write_record(library.load(listing)), sep="", end="")
                    gap = "\n"
                except RecordError as error:
                    warn(error)
            else:
                texts = map(printable, (listing.date or UNKNOWN_DATE, *listing.players))
                print(listing.id, *texts, listing.result, listing.plies, sep="\t")


@app.command(cls=_OptionsOnce)
def explore(
    position: Annotated[str, typer.Argument(metavar="POSITION")],
    moves: Annotated[list[str] | None, typer.Argument(metavar="[MOVE...]")] = None,
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="Only this player's moves. Twice: against the second."),
    ] = None,
    side: _Side = None,
) -> None:
    """Print each next move, its games, and the wins, draws, losses and unknown results."""
    from game.storage.library import GameQuery
    from game.study import explorer

    one, other = _players(player)
    if side and not one:
        raise typer.BadParameter(_("it needs --player"), param_hint="--side")
    among = GameQuery(player=one, opponent=other, side=Side[side.upper()] if side else None)
    reached = _position(position, "POSITION")
    for move in " ".join(moves or ()).split():
        try:
            reached = reached.play(reached.read_move(cells_in(move)))
        except IllegalMoveError as error:
            why = f"{printable(move)}: {words.refusal(error.refusal)}"
            raise typer.BadParameter(why, param_hint="MOVE") from error
    with _opened() as library:
        for continuation in explorer.explore(library, reached, among):
            print(*continuation, sep="\t")


@app.command(cls=_OptionsOnce)
def review(
    player: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Only this player's games.")
    ] = None,
) -> None:
    """Review the games that have no review yet: yours first, and the latest first."""
    from game.cli.library_coach import review_games

    with _opened() as library:
        review_games(library, player)


@app.command(cls=_OptionsOnce)
def report(
    player: Annotated[
        str, typer.Option(metavar="TEXT", help="A player's name. By default, yourself.")
    ] = "",
    game: Annotated[
        str | None,
        typer.Option(parser=one_of(GAMES), metavar="|".join(GAMES), help="Only this game."),
    ] = None,
    side: _Side = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Print a player's score by side, opening and opponent, and their costliest mistakes."""
    from game.cli.library_coach import print_report

    with _opened() as library:
        print_report(library, player, game, Side[side.upper()] if side else None, as_json=as_json)


@app.command()
def rename(game_id: _Id, title: Annotated[str, typer.Argument(metavar="TITLE")]) -> None:
    """Give a game a title."""
    with _opened() as library:
        library.rename(library.listing(game_id), title)


@app.command()
def delete(game_id: _Id) -> None:
    """Move a game to the trash."""
    with _opened() as library:
        library.delete(library.listing(game_id))


@app.command()
def restore() -> None:
    """Bring back the game that was deleted last."""
    with _opened() as library:
        library.restore()


@app.command()
def rebuild() -> None:
    """Make the index again from the record files."""
    with _opened(refresh=False) as library:
        _run_job(library.refreshing(anew=True), _("Indexing"))


@contextmanager
def _opened(*, refresh: bool = True) -> Iterator["Library"]:
    """Provide the library, up to date, and exit with a message on its errors."""
    from game.storage.library import Library, LibraryError

    collect_garbage_rarely()
    library = Library()
    try:
        if refresh:
            _run_job(library.refreshing(), _("Indexing"))
        yield library
    except (LibraryError, RecordError) as error:
        fail(error)


def _run_job(steps: Iterator["Report"], task: str) -> "Report":
    """Run a job, reporting faults as they come, and its progress once it proves long."""
    from game.storage.library import Report

    total = Report()
    with ExitStack() as stack:
        show = None
        for step in steps:
            total.include(step)
            for message in (*step.faults, *step.warnings):
                warn(message)
            if show or step.share < 1:
                show = show or stack.enter_context(progress_bar())
                show(task, step.share)
    return total
