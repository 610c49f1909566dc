"""`blocus match`."""

import codecs
import contextlib
import datetime
import itertools
import json
import os
import re
import signal
import threading
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Annotated

import typer

from game.cli import INTERRUPTED
from game.cli.options import Chosen, GameOption, chosen_game, parse_runnable, with_game_options
from game.cli.output import USAGE, fail, progress_bar, warn
from game.engine.ugi.client import PATIENCE
from game.engine.ugi.errors import EngineError, Failure
from game.i18n import _
from game.match import openings as match_openings
from game.match.game_runner import Entrant
from game.match.runner import Log, Match, Pair
from game.match.statistics import Sprt
from game.match.totals import MatchTotals
from game.match.workers import ClusterError
from game.records import Hints, Node, RecordError, write_record
from game.rules import GAMES
from game.session.clock import TimeControl
from game.session.players.engine import Pace
from game.storage.atomic import append_whole
from game.words import os_error, printable

STANDARD_MOVETIME = 50
MOST_GAMES = 1_000_000

_BOTH = "For both engines, or A's and B's with a comma between."
_Options = Annotated[
    list[str] | None, typer.Option(metavar="NAME=VALUE", help="A UGI option for that engine.")
]


@with_game_options
def match(
    command_a: str,
    command_b: str,
    game: GameOption = None,
    *,
    chosen: Chosen,
    games: Annotated[
        int, typer.Option(min=1, max=MOST_GAMES, help="Rounded up to whole pairs.")
    ] = 100,
    movetime: Annotated[str | None, typer.Option(metavar="MS", help=_BOTH)] = None,
    nodes: Annotated[str | None, typer.Option(metavar="N", help=_BOTH)] = None,
    clock: Annotated[str | None, typer.Option(metavar="MS+MS", help=_BOTH)] = None,
    option_a: _Options = None,
    option_b: _Options = None,
    jobs: Annotated[int, typer.Option(min=1, help="Games played at once.")] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask cluster to play on.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Chooses the openings.")] = 0,
    openings: Annotated[
        Path | None, typer.Option(help="Openings to play: positions, one a line, or records.")
    ] = None,
    sprt: Annotated[
        tuple[float, float] | None,
        typer.Option(metavar="ELO0 ELO1", help="Stop once one of two differences is shown."),
    ] = None,
    timeout: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="The overrun that counts as a hang.")
    ] = PATIENCE,
    output: Annotated[Path | None, typer.Option(help="A file to add the games to.")] = None,
    log: Annotated[Path | None, typer.Option(help="A file to add every protocol line to.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Referee two UGI engines, A and B, which play each opening once with each side."""
    if sprt and not -1000 <= sprt[0] < sprt[1] <= 1000:
        raise typer.BadParameter("ELO0 must be below ELO1, within ±1000", param_hint="--sprt")
    a, b = (
        Entrant(parse_runnable(command), pace, control, _pairs(given), timeout)
        for command, (pace, control), given in zip(
            (command_a, command_b),
            _limits(movetime, nodes, clock),
            (option_a, option_b),
            strict=True,
        )
    )
    _check_files(output, log, openings)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Still report when terminated.
    count = (games + 1) // 2
    starts = _openings(openings, game, chosen, seed, count)
    totals, status = MatchTotals(Sprt(*sprt) if sprt else None), 0
    with _transcript(log) as transcript:
        engine_match = Match((a, b), starts, transcript)
        try:
            _run(engine_match.pairs(count, jobs, scheduler or None), count, totals, output)
        except KeyboardInterrupt:
            status = INTERRUPTED
        except EngineError as error:
            fail(error, USAGE if error.failure is Failure.OPTION else 1)
        except ClusterError as error:
            fail(error)
        finally:
            if totals.games and as_json:
                print(json.dumps({**totals.as_data(), "engines": engine_match.names}))
            elif totals.games:
                print(*totals.summary(), sep="\n")
    raise typer.Exit(status)


def _check_files(output: Path | None, log: Path | None, openings: Path | None) -> None:
    """Refuse to add to a file in a way that would leave it, or the new games, unreadable."""
    given = [Path(os.path.realpath(path)) for path in (output, log, openings) if path]
    files = [path for path in given if path.is_file() or not path.exists()]  # Not a terminal.
    if len(set(files)) < len(files):
        fail(_("--output, --log and --openings each need a file of their own"), USAGE)
    with contextlib.suppress(OSError):  # Adding to it will say what is wrong.
        if output and output.is_file():
            with output.open("rb") as file:
                if file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
                    text = _("{file} is not in UTF-8, so games cannot be added to it")
                    fail(text.format(file=output))


def _run(
    pairs: Generator[Pair, None, None], count: int, totals: MatchTotals, output: Path | None
) -> None:
    """Play the match, counting and writing each pair of games as it ends."""
    _add(output, "")
    with progress_bar() as show, contextlib.closing(pairs):
        for pair in pairs:
            totals.add(pair)
            _add(output, "".join(write_record(game.record) + "\n" for game in pair.games))
            show(totals.score(), totals.games / (2 * count))
            if totals.concluded:
                break


def _add(path: Path | None, text: str) -> None:
    """Add to the file of games, if there is one."""
    try:
        if path:
            append_whole(path, text)
    except OSError as error:
        fail(f"{path}: {os_error(error)}")


@contextlib.contextmanager
def _transcript(path: Path | None) -> Iterator[Log | None]:
    """Provide a function that logs the protocol's lines, or None if there is no file."""
    if not path:
        yield None
        return
    lock = threading.Lock()

    def note(when: float, engine: str, direction: str, line: str) -> None:
        now = datetime.datetime.fromtimestamp(when).isoformat(timespec="milliseconds")
        with lock:
            file.write(f"{now} {engine} {direction} {printable(line)}\n")

    try:
        with path.open("a", buffering=1, encoding="utf-8", newline="\n") as file:
            yield note
    except OSError as error:
        fail(f"{path}: {os_error(error)}")


def _openings(
    path: Path | None, game: str | None, chosen: Chosen, seed: int, count: int
) -> list[Node]:
    """Return an opening for each pair of games. If there are too few, warn and return all."""
    rules = GAMES[chosen_game(game, chosen)]
    if path:
        try:
            hints = Hints(**{name: chosen[name] for name in Hints._fields if name in chosen})
            found = match_openings.distinct(match_openings.listed(path, hints))
        except RecordError as error:
            fail(error)
        if (game or chosen) and any(node.position.game != rules.name for node in found):
            fail(_("{file} has an opening of another game").format(file=path))
        for name, value in chosen.items():
            if not all(match_openings.fits(node, name, value) for node in found):
                text = _("{file} has an opening that does not fit {option}")
                fail(text.format(file=path, option=f"--{name} {value}"))
    else:
        start = rules.start(**{rules.option: rules.tournament_variant, **chosen})
        found = list(itertools.islice(match_openings.drawn(start, seed), count))
    if len(found) < count:
        text = _(
            "too few different openings: {found} for {pairs} pairs of games."
            " They repeat, and each counts once in the interval and the test"
        )
        warn(text.format(found=len(found), pairs=count))
    return found


def _limits(
    movetime: str | None, nodes: str | None, clock: str | None
) -> Iterator[tuple[Pace, TimeControl | None]]:
    """Yield A's limits, then B's."""
    if not (movetime or nodes or clock):
        movetime = str(STANDARD_MOVETIME)
    for ms, count, time in zip(
        _for_each(movetime, "--movetime", r"([1-9][0-9]{0,8})"),
        _for_each(nodes, "--nodes", r"([1-9][0-9]{0,15})"),
        _for_each(clock, "--clock", r"([1-9][0-9]{0,8})(?:\+([0-9]{1,9}))?"),
        strict=True,
    ):
        pace = Pace(ms[0] / 1000 if ms else None, count[0] if count else None, own_clock=True)
        yield pace, TimeControl(time[0] / 1000, time[1] / 1000) if time else None


def _for_each(text: str | None, option: str, pattern: str) -> list[list[int]]:
    """Return the numbers that an option gives A, then B."""
    if not text:
        return [[], []]
    found = [re.fullmatch(pattern, part.strip()) for part in text.split(",")]
    numbers = [[int(group) for group in part.groups("0")] for part in found if part]
    if not len(numbers) == len(found) <= 2:
        raise typer.BadParameter(f"cannot read {text!r}", param_hint=option)
    return [numbers[0], numbers[-1]]


def _pairs(options: list[str] | None) -> dict[str, str]:
    """Read `NAME=VALUE` options."""
    for option in options or ():
        if "=" not in option:
            raise typer.BadParameter(f"expected NAME=VALUE, not {option!r}")
    return dict(option.split("=", 1) for option in options or ())
