"""An event's table: points, tie-breaks and ranks, and the same as a file for a spreadsheet."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct

from game.i18n import _, language
from game.net.server.events.event import Event, Status, comparable

POINTS = {"1-0": (1, 0), "0-1": (0, 1), "1/2-1/2": (0.5, 0.5), "0-0": (0, 0)}
"""What each result gives the two sides."""
_MONTHS = "jan|f[eé][bv]|mar|a[pv]r|ma[iy]|jui?[nl]|a[ou]|sep|oct|nov|d[eé]c"
_VALUE = re.compile(rf"[\W\d].*|true|false|vrai|faux|({_MONTHS})[^\W\d]*[ ./-]+\d+", re.IGNORECASE)
"""What a spreadsheet could take for a formula, a number, a truth value or a date."""
_INNER_FORMULA = re.compile(r"(?<=[,;])(?=[\s\"]*[=+@-])")
"""Where a formula would begin if the file were split at the other separator."""


class Standing(Struct):
    """A line of the table. Players who are level on every tie-break share a rank."""

    rank: int
    id: int
    name: str
    points: float
    tie_breaks: list[float]
    status: Status
    rating: int


def tie_break_names(event: Event) -> list[tuple[str, str]]:
    """Give each tie-break's abbreviation and name. Buchholz cannot part a round robin's players."""
    names = [("BH", "Buchholz"), ("SB", "Sonneborn-Berger"), (_("Wins")[0], _("Wins"))]
    return names if event.system == "swiss" else names[1:]


def standings(event: Event, results: Mapping[int, str]) -> list[Standing]:
    """Rank the admitted players, from the result of each game by its id.

    For a Swiss's tie-breaks, a bye is a win over an opponent with the player's own points, up to
    half a point a round. Without that cap, a leader would gain more from it than from a real win.
    """
    swiss = event.system == "swiss"
    points: defaultdict[int, float] = defaultdict(int)
    games: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)
    for game in event.pairings:
        for side, score in enumerate(POINTS.get(results[game.id], ())):
            points[game.players[side]] += score
            games[game.players[side]].append((game.players[1 - side], score))
    for player_id, count in (byes := Counter(bye.player for bye in event.byes)).items():
        points[player_id] += count
    table = []
    for player in (player for player in event.players if player.status != "waiting"):
        own = games[player.id]
        unplayed = byes[player.id] * min(points[player.id], event.round / 2) if swiss else 0
        buchholz = unplayed + sum(points[other] for other, _score in own)
        sonneborn_berger = unplayed + sum(points[other] * score for other, score in own)
        wins = sum(score == 1 for _other, score in own)
        tie_breaks = [buchholz, sonneborn_berger, wins] if swiss else [sonneborn_berger, wins]
        details = points[player.id], tie_breaks, player.status, player.rating
        table.append(Standing(0, player.id, player.name, *details))
    table.sort(key=lambda line: comparable(line.name))
    table.sort(key=lambda line: (line.points, line.tie_breaks), reverse=True)
    ranks: dict[tuple[float, ...], int] = {}
    for place, line in enumerate(table, start=1):
        line.rank = ranks.setdefault((line.points, *line.tie_breaks), place)
    return table


def as_csv(event: Event, table: Sequence[Standing]) -> bytes:
    """Write the table with the separators that a spreadsheet in the reader's language expects."""
    delimiter, point = (";", ",") if language() == "fr" else (",", ".")
    writer = csv.writer(file := io.StringIO(), delimiter=delimiter)
    tie_breaks = (name for _short, name in tie_break_names(event))
    writer.writerow([_("Rank"), _("Name"), _("Points"), *tie_breaks])
    for line in table:
        name = "'" * bool(_VALUE.fullmatch(line.name)) + _INNER_FORMULA.sub("'", line.name)
        numbers = (f"{number:g}".replace(".", point) for number in (line.points, *line.tie_breaks))
        writer.writerow([line.rank, name, *numbers])
    return file.getvalue().encode("utf-8-sig")  # Without the mark, Excel reads it as Windows-1252.
