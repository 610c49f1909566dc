"""`blocus match`."""

import json
from typing import Annotated

import typer

from game.cli import match_options as shared
from game.cli.match_running import add_games, opened_match, play
from game.cli.options import Chosen, GameOption, with_game_options
from game.engine.ugi.client import PATIENCE
from game.match.game_runner import Fixture
from game.match.runner import Pair
from game.match.statistics import Sprt
from game.match.totals import MatchTotals


@with_game_options
def match(
    command_a: str,
    command_b: str,
    game: GameOption = None,
    *,
    chosen: Chosen,
    games: shared.Games = 100,
    movetime: shared.Movetime = None,
    nodes: shared.Nodes = None,
    clock: shared.Clock = None,
    option_a: shared.EngineOptions = None,
    option_b: shared.EngineOptions = None,
    jobs: shared.Jobs = 1,
    scheduler: shared.Scheduler = None,
    seed: shared.Seed = 0,
    openings: shared.Openings = None,
    sprt: Annotated[
        tuple[float, float] | None,
        typer.Option(metavar="ELO0 ELO1", help="Stop once one of two differences is shown."),
    ] = None,
    timeout: shared.Timeout = PATIENCE,
    output: shared.Output = None,
    log: shared.LogFile = None,
    as_json: shared.Json = False,
) -> None:
    """Referee two UGI engines, A and B, which play each opening once with each side."""
    if sprt and not -1000 <= sprt[0] < sprt[1] <= 1000:
        raise typer.BadParameter("ELO0 must be below ELO1, within ±1000", param_hint="--sprt")
    options = [option_a or [], option_b or []]
    entrants = shared.entrants([command_a, command_b], options, movetime, nodes, clock, timeout)
    shared.check_files(output, log, openings)
    count, totals = (games + 1) // 2, MatchTotals(Sprt(*sprt) if sprt else None)
    starts = shared.opening_nodes(openings, game, chosen, seed, count)

    def take(pair: Pair) -> tuple[str, float] | None:
        totals.add(pair)
        add_games(output, pair)
        return None if totals.concluded else (totals.score(), totals.games / (2 * count))

    with opened_match(entrants, starts, output, log) as engine_match:
        try:
            fixtures = (Fixture((0, 1), number) for number in range(count))
            play(engine_match.pairs(fixtures, min(jobs, count), scheduler or None), take)
        finally:
            if totals.games and as_json:
                print(json.dumps({**totals.as_data(), "engines": engine_match.names}))
            elif totals.games:
                print(*totals.summary(engine_match.distinct_names), sep="\n")
