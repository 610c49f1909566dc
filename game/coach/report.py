"""Sums up a player's games: the score by side, opening and opponent, and the costliest motifs."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache, reduce
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from game import words
from game.coach.findings import BadMove, Findings
from game.coach.motifs import motifs
from game.coach.players import PlayedGame, Rival
from game.coach.report_statistics import WIDEST_INTERVAL, Trend, score_interval, trend
from game.records import dates
from game.records.tree import RESULTS, UNFINISHED
from game.rules import Position, Side
from game.session.inherited_moves import inherited_plies
from game.storage.library import Listing
from game.words import name_key, printable

T = TypeVar("T")

OPENING_PLIES = 2
_MONTH_LENGTH = len("2016-09")


class Tally(Struct, frozen=True):
    """The results of some games, for one player."""

    games: int
    won: int
    drawn: int
    lost: int
    unknown: int
    score: float | None
    """The share of the points, in the games that have a result."""
    interval: tuple[float, float]
    """Where the true score lies, with 95% confidence."""
    too_few: bool
    """Whether the interval is too wide to tell anything."""


class Opening(Tally, frozen=True):
    """The games whose first two moves reach one position, or a symmetrical one."""

    game: str
    start: str
    """The name of the variant."""
    moves: str
    """As they were most often played."""
    position: str


class Opponent(Tally, frozen=True):
    """The games against one player."""

    name: str
    search: str | None
    """The text that finds their own report. It is empty for the local player."""


class Example(Struct, frozen=True, gc=False):
    """The costliest move with some motif in one game."""

    id: str
    """Its game's id in the library."""
    opponent: str
    date: str
    ply: int
    turn: int
    move: str
    cost: float
    position: str
    """The position after it."""
    cells: tuple[str, ...]


class MotifCost(Struct, frozen=True):
    """What one kind of mistake has cost."""

    game: str
    motif: str
    label: str
    count: int
    cost: float
    """The sum of the winning chances that it gave away. A whole game is 1."""
    trend: Trend | None
    """None if there are too few games to tell."""
    games: list[Example]
    """One for each game in which it came up, the costliest first."""


class PlayerReport(Struct, frozen=True):
    """What some of a player's games show. Openings and opponents have the most played first."""

    games: int
    reviewed: int
    first: Tally
    second: Tally
    openings: list[Opening]
    opponents: list[Opponent]
    motifs: list[MotifCost]
    """The costliest first."""


def chosen(games: Iterable[PlayedGame], game: str | None, side: Side | None) -> list[PlayedGame]:
    """Keep the games of Blocus or of Abalone, and of one side. None keeps both."""
    return [g for g in games if game in (None, g.listing.game) and side in (None, g.side)]


class ReportBuilder:
    """Takes games one at a time, the latest first, so that a window can draw in between."""

    def __init__(self) -> None:
        self._games = self._reviewed = 0
        self._sides: dict[Side, _Group[None]] = {side: _Group() for side in Side}
        self._openings: dict[Hashable, _Group[_Line]] = defaultdict(_Group)
        self._opponents: dict[str, _Group[Rival]] = defaultdict(_Group)
        self._mistakes: dict[str, _Mistakes] = defaultdict(_Mistakes)
        self._line = cache(_line)

    def add(self, game: PlayedGame, findings: Findings | None) -> None:
        """Count a game, and its mistakes if it has been reviewed."""
        listing, rival = game.listing, game.rival
        self._games += 1
        self._sides[game.side].add(game, None)
        self._opponents[name_key(rival.name)].add(game, rival)
        if listing.plies >= OPENING_PLIES:
            moves = tuple(listing.moves.split(maxsplit=OPENING_PLIES)[:OPENING_PLIES])
            line = self._line(listing.start, moves)
            self._openings[line.key].add(game, line)
        if findings:
            self._reviewed += 1
            self._mistakes[listing.game].add(game, findings.made_by(game.side, listing.header))

    def report(self) -> PlayerReport:
        """Sum up the games so far."""
        openings = (Opening(*g.tally(), *g.usual.fields) for g in self._openings.values())
        opponents = (Opponent(*group.tally(), *group.usual) for group in self._opponents.values())
        costs = (cost for game, each in self._mistakes.items() for cost in each.costs(game))
        return PlayerReport(
            self._games,
            self._reviewed,
            Tally(*self._sides[Side.FIRST].tally()),
            Tally(*self._sides[Side.SECOND].tally()),
            sorted(openings, key=lambda opening: -opening.games),
            sorted(opponents, key=lambda opponent: -opponent.games),
            sorted(costs, key=lambda motif: -motif.cost),
        )


class _Group(Generic[T]):
    """The results of the games that share something, which they may spell in several ways."""

    def __init__(self) -> None:
        self._results: Counter[str] = Counter()
        self._spellings: Counter[T] = Counter()

    @property
    def usual(self) -> T:
        """The commonest spelling."""
        return self._spellings.most_common(1)[0][0]

    def add(self, game: PlayedGame, spelling: T) -> None:
        """Count a game."""
        names = {RESULTS[game.side]: "won", RESULTS[None]: "drawn", UNFINISHED: "unknown"}
        self._results[names.get(game.listing.result, "lost")] += 1
        self._spellings[spelling] += 1

    def tally(self) -> tuple[int, int, int, int, int, float | None, tuple[float, float], bool]:
        """Return the fields of a `Tally`."""
        won, drawn, lost, unknown = (self._results[n] for n in ("won", "drawn", "lost", "unknown"))
        known, points = won + drawn + lost, won + drawn / 2
        low, high = score_interval(points, known)
        score, too_few = round(points / known, 3) if known else None, high - low > WIDEST_INTERVAL
        interval = round(low, 3), round(high, 3)
        return known + unknown, won, drawn, lost, unknown, score, interval, too_few


class _Mistakes:
    """A player's bad moves in their games of Blocus, or of Abalone, by motif."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._costs: dict[str, float] = defaultdict(float)
        self._examples: dict[str, list[Example]] = defaultdict(list)
        self._dated_counts: list[Counter[str]] = []
        self._dated_moves: list[int] = []

    def add(self, game: PlayedGame, bad_moves: Sequence[BadMove]) -> None:
        """Count the bad moves of a game."""
        listing, counts = game.listing, Counter(move.motif for move in bad_moves)
        self._counts.update(counts)
        if _is_dated(listing):
            self._dated_counts.append(counts)
            self._dated_moves.append(_moves_made(game))
        date = printable(dates.shown(listing.tags))
        for motif in counts:
            moves = [move for move in bad_moves if move.motif == motif]
            worst = max(moves, key=lambda move: move.cost)
            what = worst.ply, worst.turn, worst.move, worst.cost, worst.fen, worst.cells
            self._costs[motif] += sum(move.cost for move in moves)
            self._examples[motif].append(Example(listing.id, game.rival.name, date, *what))

    def costs(self, game: str) -> Iterator[MotifCost]:
        """Yield what each motif has cost."""
        for name, motif in motifs(game).items():
            if self._counts[name]:
                yield MotifCost(
                    game,
                    name,
                    motif.label,
                    self._counts[name],
                    round(self._costs[name], 3),
                    trend([each.get(name, 0) for each in self._dated_counts], self._dated_moves),
                    sorted(self._examples[name], key=lambda example: -example.cost),
                )


class _Line(NamedTuple):
    """The first moves of a game."""

    fields: tuple[str, str, str, str]
    """Those that an `Opening` adds to a `Tally`."""
    key: Hashable
    """What symmetrical openings share."""


def _is_dated(listing: Listing) -> bool:
    """Say whether a game has a place in a trend: one possible date, with at least its month."""
    return len(listing.possible_dates) >= _MONTH_LENGTH and " " not in listing.possible_dates


def _moves_made(game: PlayedGame) -> int:
    """Count the player's own moves in a game."""
    copied = inherited_plies(game.listing.header)
    starts = (game.listing.start.side == game.side) == (copied % 2 == 0)
    return max(0, game.listing.plies - copied + starts) // 2


def _line(start: Position, moves: tuple[str, ...]) -> _Line:
    """Describe an opening."""
    position = reduce(lambda reached, move: reached.play(move), moves, start)
    fields = start.game, words.start_name(start), " ".join(moves), position.fen()
    return _Line(fields, (start.game, start.key(), position.key()))
