"""The work of `blocus library review` and `blocus library report`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain

from msgspec import json, structs

from game import words
from game.cli.output import fail, progress_bar, warn
from game.coach import report_words
from game.coach.library_review import LibraryReview, Progress, can_review, findings_file
from game.coach.players import PlayerError, distinct_games
from game.coach.report import PlayerReport, ReportBuilder, chosen
from game.engine.ugi.in_process import InProcessEngine
from game.engine.ugi.interface import EngineFactory
from game.i18n import _, ngettext
from game.rules import Side
from game.storage.library import GameQuery, Library
from game.storage.profile import Profile

_MOST_ROWS = 10


def review_games(library: Library, name: str | None) -> None:
    """Review a player's games or, without a name, the local player's and then all the others."""
    with _reviews(library, InProcessEngine) as work:
        player = work.player(name or "")
        games = [game.listing for game in player.games]
        if name is None:
            games += distinct_games(library.every(GameQuery()))
        elif not games:
            fail(report_words.no_games(player))
        try:
            _show_progress(work.run(games), _("Reviewing game {number} of {games}"))
        except KeyboardInterrupt:
            warn(_("Stopped. The same command will go on from here."))
            raise
    done = ngettext("{count} game reviewed", "{count} games reviewed", work.reviewed)
    print(done if work.reviewed else _("No game is waiting for a review"))


def print_report(
    library: Library, name: str, game: str | None, side: Side | None, *, as_json: bool
) -> None:
    """Print the report on a player's games, from the reviews that exist."""
    with _reviews(library, None) as work:
        if not (player := work.player(name)).games:
            fail(report_words.no_games(player))
        games = chosen(player.games, game, side)
        steps = work.run(each.listing for each in games)
        try:
            _show_progress(steps, _("Reading review {number} of {games}"))
        except OSError as error:  # The scores need no file to be written.
            warn(_("Some reviews are left out: {why}").format(why=words.os_error(error)))
    builder, unreviewed = ReportBuilder(), False
    for each in games:
        builder.add(each, found := findings_file(library.folder, each.listing).read())
        unreviewed |= not found and can_review(each.listing)
    report, kinds = builder.report(), {each.listing.game for each in games}
    left_out = player.left_out(game)
    if as_json:
        fields = {"player": player.name, "left_out": left_out, **structs.asdict(report)}
        print(json.format(json.encode(fields)).decode())
        return
    print(f"{player.name} · {report_words.coverage(report, left_out)}")
    print(*_lines(report, kinds.pop() if len(kinds) == 1 else game), sep="\n")
    if unreviewed:
        print()
        print(_("`blocus library review` finds the mistakes in the games that have no review."))


@contextmanager
def _reviews(library: Library, engines: EngineFactory | None) -> Iterator[LibraryReview]:
    """Provide the library's reviews, and exit with a message if there is nothing to do."""
    if not library.count(GameQuery()):
        fail(_("The library is empty: play a game, or import some with `blocus library add`"))
    try:
        yield (work := LibraryReview(Profile(), library, engines))
    except PlayerError as error:
        fail(error)
    except OSError as error:
        fail(_("The library cannot be used: {why}").format(why=words.os_error(error)))
    for problem in work.problems:
        warn(problem)


def _show_progress(steps: Iterator[Progress], task: str) -> None:
    """Run a job under a progress bar, unless it has nothing to do."""
    if first := next(steps, None):
        with progress_bar() as show:
            for share, number, games in chain([first], steps):
                show(task.format(number=number, games=games), share)


def _lines(report: PlayerReport, game: str | None) -> Iterator[str]:
    """Yield the report's tables. `game` is None if there are games of Blocus and of Abalone."""
    line, sides = report_words.tally_line, zip(Side, (report.first, report.second), strict=True)
    yield from _table(_("Score"), [(report_words.side_title(game, s), line(t)) for s, t in sides])
    openings = [(f"{each.moves} ({each.start})", line(each)) for each in report.openings]
    yield from _table(_("Openings"), openings)
    yield from _table(_("Against"), [(each.name, line(each)) for each in report.opponents])
    rows = [
        (
            motif.label if game else f"{motif.label} ({words.of(motif.game).name()})",
            f"{report_words.frequency(motif)} · {report_words.trend(motif)}",
        )
        for motif in report.motifs
    ]
    yield from _table(_("What costs most"), rows)


def _table(title: str, rows: Sequence[tuple[str, str]]) -> Iterator[str]:
    """Yield a title over its first rows, or nothing if there are none."""
    if rows:
        width = max(len(name) for name, _text in rows[:_MOST_ROWS])
        yield f"\n{title}"
        yield from (f"  {name:{width}}  {text}" for name, text in rows[:_MOST_ROWS])
    if rows[_MOST_ROWS:]:
        yield "  " + _("and {count} more, which --json lists").format(count=len(rows) - _MOST_ROWS)
