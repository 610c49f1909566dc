"""What each sentence of a Blocus reason must mean on the board. Cells are their names."""

import math
from dataclasses import replace

from game.rules import Move, Side
from game.rules.blocus import BlocusPosition
from game.rules.cell import cells_in, cells_of
from tools.measure.claims import Checks, Claim
from tools.measure.claims.blocus_traps import is_trapped


def _names(cells: int) -> set[str]:
    return set(map(str, cells_of(cells)))


def _distances(position: BlocusPosition, side: Side) -> dict[str, int]:
    """Return the steps that a pawn needs to each cell, while the other stands still."""
    free, front = set(cells_of(position.free)), set(cells_of(position.pawns[side]))
    steps: dict[str, int] = {}
    for count in range(position.size**2):
        steps |= dict.fromkeys(map(str, front), count)
        front = {
            cell
            for cell in free
            if any(max(abs(cell[0] - at[0]), abs(cell[1] - at[1])) == 1 for at in front)
        }
        free -= front
    return steps


def _nearer(position: BlocusPosition, side: Side) -> set[str]:
    """Return the cells that a pawn reaches before the other."""
    own, other = _distances(position, side), _distances(position, side.other)
    return {cell for cell, steps in own.items() if steps < other.get(cell, math.inf)}


def _steps(line: tuple[Move, ...], first: int) -> list[str]:
    """Return the cells that one side steps to in a line."""
    return [move[:2] for move in line[first::2]]


def _exits(claim: Claim, line: tuple[Move, ...]) -> set[str]:
    """Return the mover's exits after some moves."""
    return _names(claim.along(line)[-1].exits(claim.start.side))


def _shut_in(claim: Claim, line: tuple[Move, ...], side: Side) -> bool:
    """Say whether a pawn reaches first only shaded cells, after some moves."""
    return _nearer(claim.along(line)[-1], side) <= claim.cells


def _stays(claim: Claim, line: tuple[Move, ...], first: int) -> bool:
    return claim.cells.issuperset(_steps(line, first))


def _shuts(claim: Claim, *moves: Move) -> bool:
    line = claim.played[: 2 * len(moves)]
    return line[1::2] == moves and _shut_in(claim, line, claim.start.side)


def _wins(claim: Claim, move: Move, turns: str = "5") -> bool:
    after = claim.start.play(move)
    return move == claim.better[0] and is_trapped(after, after.side, int(turns) - 1)


def _loses(claim: Claim, turns: str = "1") -> bool:
    return is_trapped(claim.start.play(claim.played[0]), claim.start.side, int(turns))


def _quickest_way(claim: Claim, cell: str, side: Side) -> bool:
    """Say whether each shaded cell is soon farther from a pawn without a cell than with it."""
    bit = cells_in(cell)[0].bit
    for at in claim.along(claim.played)[1:]:
        near, far = (
            _distances(replace(at, tiles=t), side) for t in (at.tiles | bit, at.tiles & ~bit)
        )
        if all(near.get(it, math.inf) < far.get(it, math.inf) for it in claim.cells):
            return True
    return False


def _instead(claim: Claim, better: str, cell: str) -> bool:
    """Say whether the two moves differ only in condemning these cells."""
    step = claim.played[0][:2]
    return (claim.better[0], claim.played[0]) == (f"{step}/{better}", f"{step}/{cell}")


def _stepped(claim: Claim, cell: str, better: str) -> bool:
    return (claim.played[0][:2], claim.better[0][:2]) == (cell, better)


def _changes_hands(claim: Claim) -> list[BlocusPosition]:
    """Return where Opponent is nearer to the shaded cells, and Mover is in the better line."""
    side, pairs = (
        claim.start.side,
        zip(*map(claim.along, (claim.played, claim.better)), strict=False),
    )
    return [
        played
        for played, better in pairs
        if claim.cells <= _nearer(played, side.other) & _nearer(better, side)
    ]


def _cut_off(claim: Claim, cell: str) -> bool:
    side = claim.start.side
    return claim.played[0][:2] == cell and any(
        len(_nearer(at, side)) < len(_nearer(at, side.other)) for at in _changes_hands(claim)
    )


def _key_cell(claim: Claim, cell: str) -> bool:
    side = claim.start.side

    def lead(line: tuple[Move, ...]) -> float:
        positions = claim.along(line)[min(2, len(line)) :]
        if outcome := positions[-1].outcome():
            return math.inf if outcome.winner == side else -math.inf
        leads = [len(_nearer(at, side)) - len(_nearer(at, side.other)) for at in positions]
        return sum(leads) / len(leads)

    shared = all(cell in _names(claim.start.exits(it)) for it in Side)
    return shared and claim.better[0][:2] == cell and lead(claim.played) < lead(claim.better)


def _parted(claim: Claim) -> int:
    """Return how many moves it takes until no path joins the pawns."""
    for count, at in enumerate(claim.along(claim.played)):
        alone = replace(at, pawns=(at.pawns[0], 0))
        if str(at.pawn(Side.SECOND)) not in _distances(alone, Side.FIRST):
            return count
    return 0


def _rooms(claim: Claim, own: str, other: str) -> bool:
    at, side = claim.along(claim.played)[_parted(claim)], claim.start.side
    mine, theirs = _distances(at, side), _distances(at, side.other)
    return claim.cells == set(mine) and (len(mine) - 1, len(theirs) - 1) == (int(own), int(other))


def _from_edge(claim: Claim, cell: str) -> int:
    column, row = cells_in(cell)[0]
    return int(min(column, row, claim.start.size - 1 - column, claim.start.size - 1 - row))


def _beside_path(claim: Claim, cell: str) -> bool:
    """Say whether Opponent stands on or beside a cell in the next three turns."""
    column, row = cells_in(cell)[0]
    pawns = (at.pawn(claim.start.side.other) for at in claim.along(claim.played)[:7])
    return any(max(abs(column - at[0]), abs(row - at[1])) <= 1 for at in pawns)


def _number(text: str) -> int:
    return int({"none": "0", "one": "1"}.get(text, text))


def _hemmed_in(claim: Claim, cell: str, replies: str, count: str) -> bool:
    moves = tuple(replies.split(" and "))
    line, better = (it[: 2 * len(moves)] for it in (claim.played, claim.better))
    left, kept = (len(_exits(claim, it)) for it in (line, better))
    return (line[0][:2], line[1::2]) == (cell, moves) and left == _number(count) < kept


C, M = r"([a-i]\d)", r"([a-i]\d(?:/[a-i]\d)?)"

CHECKS: Checks = {
    "Mover is trapped on the next turn": _loses,
    r"Mover is trapped within (\d) turns, against any defence": _loses,
    f"{M} would have left Opponent no exit, and won at once": lambda c, move: _wins(c, move, "1"),
    rf"{M} would have trapped Opponent within (\d) turns, against any defence": _wins,
    f"Now Opponent (?:has time to step to|gets out by) {C}": (
        lambda c, cell: cell in _steps(c.played, 1)
    ),
    "Both pawns are running out of room, and every turn counts": lambda c: _loses(c, "5"),
    f"{M} would have trapped Opponent first, but {M} is too slow": (
        lambda c, move, played: _wins(c, move) and played == c.played[0]
    ),
    f"{M} would have shut Opponent in the shaded cells": lambda c, move: (
        move == c.better[0]
        and _stays(c, c.better, 1)
        and not _stays(c, c.played, 1)
        and any(_shut_in(c, c.better[:plies], c.start.side.other) for plies in (1, 3))
    ),
    "The shaded pocket has few ways out": lambda c: (
        _stays(c, c.played, 0) and not _stays(c, c.better, 0)
    ),
    f"Opponent steps to {C} and condemns {C}, which shuts Mover in": (
        lambda c, step, cell: _shuts(c, f"{step}/{cell}")
    ),
    f"Opponent shuts Mover in with {M}, then {M}": _shuts,
    f"The wall closes at {C}": lambda c, cell: c.played[_parted(c) - 1].endswith(f"/{cell}"),
    r"That leaves Mover (\d+) free cells in the shaded room, while Opponent has (\d+)": _rooms,
    f"{C} was one of Mover's own exits": lambda c, cell: (
        c.played[0].endswith(cell) and cell in _exits(c, c.better[:1])
    ),
    f"{C} was Mover's last exit": lambda c, cell: (
        c.played[0].endswith(cell) and not _exits(c, c.played[:1])
    ),
    r"Without it, only (one|\d) (?:is|are) left": (
        lambda c, count: len(_exits(c, c.played[:1])) == _number(count)
    ),
    f"{C} was Mover's quickest way to the shaded cells, and now it is closed": (
        lambda c, cell: c.played[0].endswith(cell) and _quickest_way(c, cell, c.start.side)
    ),
    f"Mover's own best path went through {C}, and now it is closed": (
        lambda c, cell: c.played[0].endswith(cell) and cell in _steps(c.better, 0)
    ),
    f"The gap at {C} is Opponent's quickest way to the shaded cells": (
        lambda c, cell: _quickest_way(c, cell, c.start.side.other)
    ),
    f"Condemning {C}, instead of {C}, would have closed it": _instead,
    f"Opponent's best path goes through {C}": lambda c, cell: cell in _steps(c.played, 1),
    f"Condemning it, instead of {C}, would have blocked that path": (
        lambda c, cell: _instead(c, min(c.cells), cell)
    ),
    f"Opponent does not need to go near {C}, so condemning it gains nothing": (
        lambda c, cell: c.played[0].endswith(cell) and not _beside_path(c, cell)
    ),
    f"Condemning {C} would have taken an exit along Opponent's path": (
        lambda c, cell: _instead(c, cell, c.played[0][3:]) and _beside_path(c, cell)
    ),
    f"Both pawns could step to {C}, and whoever stands there gets more room": _key_cell,
    "Now Opponent takes it first": lambda c: {c.played[1][:2]} == c.cells,
    f"{C} is on the side with less room, and Opponent cuts Mover off from the shaded cells": (
        _cut_off
    ),
    f"(?:The way to them was by|There was more room on) {C}": lambda c, cell: (
        c.better[0][:2] == cell
    ),
    f"{C} is nearer the edge than {C}": lambda c, cell, better: (
        _stepped(c, cell, better) and _from_edge(c, cell) < _from_edge(c, better)
    ),
    "That lets Opponent reach the shaded cells first": lambda c: bool(_changes_hands(c)),
    "The edge of the board acts as a wall": lambda c: not _from_edge(c, c.played[0][:2]),
    rf"From {C} Mover has (\d) exits, against (\d) from {C}": lambda c, cell, few, more, better: (
        _stepped(c, cell, better)
        and [len(_exits(c, it[:1])) for it in (c.played, c.better)] == [int(few), int(more)]
    ),
    rf"From {C} Mover [a-z ]+: after (.+), (?:only )?(\w+) (?:exits? )?(?:is|are) left": _hemmed_in,
}
