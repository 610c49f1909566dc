"""`blocus tournament`."""

import contextlib
import hashlib
import json
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from game.cli import match_options as shared
from game.cli.match_running import add_games, opened_match, play
from game.cli.options import Chosen, GameOption, with_game_options
from game.cli.output import fail, warn
from game.engine.ugi.client import PATIENCE
from game.engine.ugi.process import split_command
from game.i18n import _
from game.match.game_runner import Entrant, label
from game.match.round_robin import Crosstable, schedule
from game.match.runner import Pair
from game.records import Node, Record, read_file
from game.resources import data_folder
from game.storage.atomic import locked
from game.words import os_error, printable

TAG = "TournamentId"
"""Its value is the same in every run of the same tournament."""
MOST_ENGINES = 200
BLOCK = 5
"""How many openings in a row each job plays with two engines, before it starts two others."""


@with_game_options
def tournament(
    commands: Annotated[list[str], typer.Argument(metavar="COMMAND COMMAND...")],
    game: GameOption = None,
    *,
    chosen: Chosen,
    games: shared.Games = 100,
    movetime: shared.Movetime = None,
    nodes: shared.Nodes = None,
    clock: shared.Clock = None,
    option: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[LETTER:]NAME=VALUE",
            help="A UGI option for every engine, or for one: C:level=3.",
        ),
    ] = None,
    option_a: shared.EngineOptions = None,
    option_b: shared.EngineOptions = None,
    jobs: shared.Jobs = 1,
    scheduler: shared.Scheduler = None,
    seed: shared.Seed = 0,
    openings: shared.Openings = None,
    timeout: shared.Timeout = PATIENCE,
    output: shared.Output = None,
    log: shared.LogFile = None,
    as_json: shared.Json = False,
) -> None:
    """Play a match between every two of some UGI engines. If it is stopped, run it again."""
    if not 2 <= len(commands) <= MOST_ENGINES:
        raise typer.BadParameter(_("expected 2 to {most} engines").format(most=MOST_ENGINES))
    options = _options_by_engine(option or [], len(commands))
    options[0] += option_a or []
    options[1] += option_b or []
    entrants = shared.entrants(commands, options, movetime, nodes, clock, timeout)
    shared.check_files(output, log, openings)
    count = (games + 1) // 2
    starts = shared.opening_nodes(openings, game, chosen, seed, count)
    identity = _identity(entrants, seed, starts if openings else starts[:1])
    file = output or _own_file(identity)
    crosstable = Crosstable(len(entrants), count, len(starts))
    total = count * len(entrants) * (len(entrants) - 1) // 2

    def take(pair: Pair) -> tuple[str, float]:
        for played in pair.games:
            played.record.tags[TAG] = identity
            crosstable.add(played.record)
        add_games(file, pair)
        return printable(" – ".join(pair.games[0].record.players)), crosstable.pairs / total

    with (
        opened_match(entrants, starts, file, log) as engine_match,
        _alone_in(file, identity),
    ):
        for entry in read_file(file) if file.is_file() else ():
            if isinstance(entry, Record) and entry.tags.get(TAG) == identity:
                crosstable.add(entry)
        if done := crosstable.pairs:
            text = _("{done} of {total} games are already in {file}; move it away to start again")
            warn(text.format(done=2 * done, total=2 * total, file=file))
        left = (f for f in schedule(len(entrants), count, BLOCK * jobs) if not crosstable.has(f))
        try:
            play(engine_match.pairs(left, min(jobs, total), scheduler or None), take)
        finally:
            if crosstable.pairs and (names := engine_match.distinct_names):
                if as_json:
                    print(json.dumps(crosstable.as_data(names)), flush=True)
                else:
                    _print_table(crosstable, names)
            if not output and file.is_file() and not file.stat().st_size:
                file.unlink()
    if not output:
        file.unlink(missing_ok=True)


def _options_by_engine(options: Sequence[str], count: int) -> list[list[str]]:
    """Share out options that may start with an engine's letter."""
    shares: dict[str, list[str]] = {label(index): [] for index in range(count)}
    for option in options:
        prefix = re.match(r"(\w+):", option)
        letter, setting = (prefix[1], option[prefix.end() :]) if prefix else ("", option)
        if letter and letter.upper() not in shares:
            text = _("{value} is not one of {choices}")
            raise typer.BadParameter(text.format(value=repr(letter), choices=", ".join(shares)))
        for owner in [letter.upper()] if letter else shares:
            shares[owner].append(setting)
    return list(shares.values())


def _identity(entrants: Sequence[Entrant], seed: int, openings: Sequence[Node]) -> str:
    """Return a hash of what makes a tournament's games comparable."""
    engines = [
        (each.command, _program_hash(each.command), each.limits, sorted(each.options.items()))
        for each in entrants
    ]
    settings = [engines, seed, [node.position.fen() for node in openings]]
    return hashlib.sha256(json.dumps(settings).encode()).hexdigest()[:12]


def _program_hash(command: str) -> str:
    """Return a hash of a command's program and Python scripts, which changes with a new version."""
    program, *arguments = split_command(command)
    scripts, digest = [word for word in arguments if word.endswith(".py")], hashlib.sha256()
    for name in (shutil.which(program) or program, *scripts):
        with contextlib.suppress(OSError):  # It may exist only on a cluster's workers.
            digest.update(Path(name).read_bytes())
    return digest.hexdigest()


def _own_file(identity: str) -> Path:
    """Return where a tournament with no `--output` keeps its games until it ends."""
    folder = data_folder() / "tournaments"
    with contextlib.suppress(OSError):  # Adding to the file will say what is wrong.
        folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{identity}.pgn"


@contextlib.contextmanager
def _alone_in(file: Path, identity: str) -> Iterator[None]:
    """Exit if the same tournament is adding to a file: each game would be played twice."""
    if not file.is_file():  # A device holds no games.
        yield
        return
    file = file.resolve()
    lock, held = file.with_name(f".{file.name}.{identity}.lock"), contextlib.ExitStack()
    try:
        held.enter_context(locked(lock.parent, lock.name, seconds=0))
    except TimeoutError:
        fail(_("this tournament is already running, with its games in {file}").format(file=file))
    except OSError as error:
        fail(f"{lock}: {os_error(error)}")
    try:
        yield
    finally:
        held.close()
        with contextlib.suppress(OSError):
            lock.unlink()


def _print_table(crosstable: Crosstable, names: Sequence[str]) -> None:
    """Print each engine's rating, and its points against each other one."""
    from rich import box, console, table  # noqa: PLC0415 - other commands start sooner

    rows, results = crosstable.standings(), crosstable.results()
    grid = table.Table(
        "#", _("Engine"), box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True
    )
    for heading in ("Elo", "95%", _("Points"), *(str(n + 1) for n in range(len(rows)))):
        grid.add_column(heading, justify="right")
    for rank, row in enumerate(rows, start=1):
        games = (results[row.entrant, other.entrant] for other in rows)
        grid.add_row(
            *(str(rank), printable(names[row.entrant])),
            *(f"{round(row.elo):+}", f"±{row.margin:.0f}", f"{row.points:g}/{row.games}"),
            *(f"{sum(p for _opening, p in some):g}/{len(some)}" if some else "·" for some in games),
        )
    # Wide, so that no figure is cut short.
    console.Console(width=10_000, markup=False, emoji=False).print(grid)
    for why, count in crosstable.forfeits.items():
        print(f"Forfeits: {count} by {printable(why)}")
