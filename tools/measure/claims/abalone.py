"""What each sentence of an Abalone reason must mean on the board. Cells are their names."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from game.rules import Cell, Move, Side
from game.rules.abalone import AbalonePosition
from game.rules.abalone.geometry import CELLS, CENTRE, distance
from game.rules.cell import cells_in
from tools.measure.claims import Checks, Claim

_RINGS = {str(cell): distance(cell, CENTRE) for cell in CELLS}
_MIDDLE = {name for name, ring in _RINGS.items() if ring <= 1}
_EDGE = {name for name, ring in _RINGS.items() if ring == 4}


class _Turn(NamedTuple):
    """A move of a line. Each marble goes by the name of the cell that it had at the start."""

    move: Move
    before: AbalonePosition
    after: AbalonePosition
    marbles: dict[str, str]
    """By cell, before the move."""
    pushed: set[str]
    ejected: set[str]


def _turns(claim: Claim, line: tuple[Move, ...]) -> list[_Turn]:
    """Replay a line."""
    positions, turns = claim.along(line), []
    marbles = {name: name for side in Side for name in _held(claim.start, side)}
    for move, before, after in zip(line, positions, positions[1:], strict=False):
        turns.append(_Turn(move, before, after, marbles, *_pushed(before, move)))
        targets = {str(s.origin): str(s.target) for s in before.effects(move).slides}
        marbles = {targets.get(at, at): it for at, it in marbles.items() if at not in turns[-1][-1]}
    return turns


def _pushed(position: AbalonePosition, move: Move) -> tuple[set[str], set[str]]:
    """Return the opponent's cells that a move pushes, and any from which a marble falls."""
    slides = [slide for slide in position.effects(move).slides if slide.side != position.side]
    return {str(s.origin) for s in slides}, {str(s.origin) for s in slides if s.ejected}


def _held(position: AbalonePosition, side: Side) -> set[str]:
    return {str(cell) for cell in CELLS if position.owner(cell) == side}


def _set(cells: str) -> set[str]:
    return set(cells.split(", "))


def _side(claim: Claim, name: str) -> Side:
    side: Side = claim.start.side
    return side if name == "Mover" else side.other


def _in_danger(position: AbalonePosition, attacker: Side) -> set[str]:
    """Return the cells from which a side could eject a marble, if it were its turn."""
    position = replace(position, side=attacker)
    return {cell for move in position.legal_moves() for cell in _pushed(position, move)[1]}


def _can_push(position: AbalonePosition, attacker: Side, turn: _Turn) -> bool:
    """Say whether a side could push any of a turn's cells in the same direction."""
    position, way = replace(position, side=attacker), _way(turn.move)
    moves = (move for move in position.legal_moves() if _way(move) == way)
    return any(_pushed(position, move)[0] & turn.pushed for move in moves)


def _way(move: Move) -> Cell:
    first, *_, last = cells_in(move)
    return first.way_to(last)


def _outside(position: AbalonePosition, side: Side) -> int:
    """Count a side's marbles outside its largest group."""
    return len(_held(position, side)) - max(map(len, _groups(position, side)))


def _groups(position: AbalonePosition, side: Side) -> list[set[Cell]]:
    groups: list[set[Cell]] = []
    for cell in (cell for cell in CELLS if position.owner(cell) == side):
        near = [group for group in groups if any(distance(cell, it) == 1 for it in group)]
        groups = [*(group for group in groups if group not in near), {cell}.union(*near)]
    return groups


def _central(position: AbalonePosition, side: Side) -> int:
    return sum(4 - _RINGS[cell] for cell in _held(position, side))


def _fallen(turns: list[_Turn]) -> set[str]:
    """Return the marbles that some turns eject."""
    return {turn.marbles[cell] for turn in turns for cell in turn.ejected}


def _played(claim: Claim) -> list[_Turn]:
    return _turns(claim, claim.played)


def _better(claim: Claim) -> list[_Turn]:
    return _turns(claim, claim.better)


def _reply(claim: Claim, move: Move) -> _Turn:
    """Return the opponent's push that is spelled so, among its first two moves."""
    return next(turn for turn in _played(claim)[1:4:2] if turn.move == move and turn.pushed)


def _the_push(claim: Claim) -> _Turn:
    """Return the push that a reason's first sentence is about."""
    words = claim.text.partition(". ")[0].replace(",", "").split()
    if words[0] == claim.better[0]:
        return _better(claim)[2 if "lines" in words else 0]
    if "Without" in claim.text or words[0] == "Opponent":
        return _played(claim)[1]
    return _played(claim)[3] if {"time", "After"} & {*words} else _reply(claim, words[-1])


def _falls(claim: Claim, cell: str, move: Move | None = None) -> bool:
    """Say whether the marble that is on a cell after the move is ejected in the line."""
    turns = _played(claim)
    falls = [turn for turn in turns[1::2] if move in (None, turn.move)]
    return turns[1].marbles[cell] in _fallen(falls)


def _avoids(claim: Claim) -> bool:
    """Say whether the better line keeps the marble of the first sentence for two turns at least."""
    cell = claim.text.partition("marble on ")[2][:2]
    return _played(claim)[1].marbles[cell] not in _fallen(_better(claim)[:4])


def _gets_away(claim: Claim) -> bool:
    return str(cells_in(claim.text.partition(" ")[2])[0]) not in _fallen(_played(claim))


def _ends(count: Callable[[AbalonePosition, Side], int]) -> Callable[..., bool]:
    """Return the check of a count at the ends of both lines."""

    def check(claim: Claim, name: str, *numbers: str) -> bool:
        ends = (claim.along(line)[-1] for line in (claim.played, claim.better))
        return tuple(str(count(end, _side(claim, name))) for end in ends) == numbers

    return check


def _worse(claim: Claim, measure: Callable[[AbalonePosition, Side], int], ply: int = -1) -> bool:
    """Say whether a measure of the mover is lower in the line than in the better one."""
    played, better = (claim.along(line)[ply] for line in (claim.played, claim.better))
    return measure(played, claim.start.side) < measure(better, claim.start.side)


def _prevents(claim: Claim) -> bool:
    """Say whether a reason's push is impossible after the better move, and in its place."""
    push, foe = _the_push(claim), claim.start.side.other
    turns = _better(claim)[: 1 if push.before == _played(claim)[0].after else 3 : 2]
    return not any(_can_push(turn.after, foe, push) for turn in turns)


def _backed(claim: Claim, support: str, cells: str) -> bool:
    first, reply = _played(claim)[:2]
    landings = {str(slide.target) for slide in reply.before.effects(reply.move).slides}
    left = _held(first.before, claim.start.side) - _held(first.after, claim.start.side)
    return reply.pushed == _set(cells) and support in left & landings


def _new(claim: Claim, move: Move) -> bool:
    """Say whether the reply is a given push, which was impossible before the move."""
    reply = _played(claim)[1]
    return reply.move == move and not _can_push(claim.start, reply.before.side, reply)


def _from_the_side(claim: Claim, cells: str, move: Move) -> bool:
    first, push = _played(claim)[0], _reply(claim, move)
    moved = {str(s.target) for s in claim.start.effects(first.move).slides}
    way = _way(first.move)
    across = _way(move) not in (way, Cell(-way.letter, -way.digit))
    return bool(first.pushed) and _set(cells) <= moved & push.pushed and across


def _moves_in(claim: Claim, cells: str, move: Move) -> bool:
    reply = _played(claim)[1]
    taken = _held(reply.after, reply.before.side) - {*reply.marbles}
    return reply.move == move and _set(cells) <= taken


def _apart(claim: Claim, cells: str) -> bool:
    """Say whether some marbles are outside a largest group after the move."""
    groups = _groups(_played(claim)[0].after, claim.start.side)
    largest = (group for group in groups if len(group) == max(map(len, groups)))
    return any(_set(cells).isdisjoint(map(str, group)) for group in largest)


def _only_after(claim: Claim, line: tuple[Move, ...], cells: str, ring: set[str]) -> bool:
    """Say whether the mover holds some cells of a ring after one line's first move only."""
    other = claim.better if line is claim.played else claim.played
    own, others = (_held(claim.along(it)[1], claim.start.side) for it in (line, other))
    return _set(cells) <= ring & own - others


_CELL, _CELLS, _MOVE = r"(\w\d)", r"((?:\w\d, )*\w\d)", r"((?:\w\d){2,3})"
_ANY = r"(?:\w\d){2,3}"
_END = rf"against (\d+) after {_ANY}"

# fmt: off
CHECKS: Checks = {
    rf"{_ANY} ejects {_CELL} and wins the game at once": lambda c, cell: (
        _better(c)[0].ejected == {cell} and bool(_better(c)[0].after.outcome())),
    rf"{_ANY} ejects {_CELL}": lambda c, cell: _better(c)[0].ejected == {cell},
    rf"{_ANY} ejects {_CELL} at once, and {_ANY} waits too long": lambda c, cell: (
        _better(c)[0].ejected == {cell} and not _played(c)[0].ejected),
    rf"After {_ANY}(?:, that marble| it) gets away": _gets_away,
    rf"{_ANY} goes after {_CELL} and wins it, but that takes two turns": lambda c, cell: (
        cell in _fallen(_played(c)[2:3])),
    rf"{_ANY} ejects {_CELL}, but that takes a turn and draws marbles to the edge": (
        lambda c, cell: _played(c)[0].ejected == {cell}),
    rf"After {_ANY}, that marble falls anyway": lambda c: (
        str(cells_in(c.text.partition(" ")[2])[0]) in _fallen(_better(c))),
    rf"Opponent wins the marble on {_CELL} in return": _falls,
    rf"The marble on {_CELL} was in danger, and {_MOVE} ejects it": lambda c, cell, move: (
        cell in _in_danger(c.start, c.start.side.other) and _falls(c, cell, move)),
    rf"{_ANY} exposes the marble on {_CELL}, and {_MOVE} ejects it": lambda c, cell, move: (
        cell not in _in_danger(c.start, c.start.side.other) and _falls(c, cell, move)),
    rf"After {_ANY} it is safe": lambda c: _avoids(c) and (
        _played(c)[1].ejected.isdisjoint(_in_danger(_better(c)[0].after, c.start.side.other))),
    rf"After {_ANY}, taking it does not pay": _avoids,
    rf"Opponent pushes the marble on {_CELL} with {_MOVE}, then ejects it with {_MOVE}": (
        lambda c, cell, first, move: _falls(c, cell, move) and any(
            it.move == first and _played(c)[1].marbles[cell] in map(it.marbles.get, it.pushed)
            for it in _played(c))),
    rf"Opponent closes in on the marble on {_CELL}, then ejects it with {_MOVE}": _falls,
    rf"On the way, {_MOVE} ejects {_CELL} too": lambda c, move, cell: _falls(c, cell, move),
    "That marble decides the game": lambda c: bool(_played(c)[-1].after.outcome()),
    rf"{_ANY} avoids that": _avoids,
    rf"{_ANY} goes after the marble on {_CELL}, which {_MOVE} then ejects": lambda c, cell, move: (
        cell in _fallen([turn for turn in _better(c) if turn.move == move])),
    rf"(?:After {_ANY}, )?Opponent pushes into {_CELLS} with {_MOVE}": lambda c, cells, move: (
        (_the_push(c).move, _the_push(c).pushed) == (move, _set(cells))),
    r"That cuts (\d+) of Mover's marbles off from the rest": lambda c, count: int(count) == (
        _outside(_the_push(c).after, c.start.side) - _outside(_the_push(c).before, c.start.side)),
    rf"{_ANY} (?:prevents|would prevent) it": _prevents,
    rf"The marble on {_CELL} was backing up {_CELLS}": _backed,
    rf"Without it, Opponent pushes with {_MOVE}": _new,
    rf"{_ANY} leaves {_CELLS} facing a longer line, and Opponent pushes with {_MOVE}": (
        lambda c, cells, move: _played(c)[1].pushed == _set(cells) and _new(c, move)),
    rf"Opponent was threatening to push {_CELLS} with {_MOVE}, and {_ANY} lets it happen": (
        lambda c, cells, move: _played(c)[1].move == move and _set(cells) == _played(c)[1].pushed
        and _can_push(c.start, c.start.side.other, _played(c)[1])),
    rf"After {_ANY} it would not pay": lambda c: not any(
        it.pushed & _played(c)[1].pushed and _way(it.move) == _way(c.played[1])
        for it in _better(c)[1:4:2]),
    rf"{_ANY} pushes {_CELLS}": lambda c, cells: _better(c)[0].pushed == _set(cells),
    rf"{_ANY} lines up a push on {_CELLS}, which follows with {_MOVE}": lambda c, cells, move: (
        (_better(c)[2].move, _better(c)[2].pushed) == (move, _set(cells))
        and not _can_push(c.start, c.start.side, _better(c)[2])),
    rf"{_ANY} pushes {_CELLS} at once, before Opponent has time for {_MOVE}": (
        lambda c, cells, move: _better(c)[0].pushed == _set(cells) and c.played[1] == move),
    rf"{_ANY} pushes, but leaves {_CELLS} open from the side, where .* {_MOVE}": _from_the_side,
    rf"{_ANY} pushes {_CELLS}, but that threatens nothing and costs a turn": lambda c, cells: (
        (it := _played(c)[0]).pushed == _set(cells)
        and _in_danger(it.after, c.start.side) <= _in_danger(c.start, c.start.side)),
    rf"{_ANY} gives Opponent time to line up with {_MOVE}, then push {_CELLS} with {_MOVE}": (
        lambda c, first, cells, move: c.played[1:4:2] == (first, move)
        and _played(c)[3].pushed == _set(cells)
        and not _can_push(_played(c)[0].after, c.start.side.other, _played(c)[3])),
    rf"That push threatens to eject {_CELLS}": lambda c, cells: (
        _set(cells) <= _in_danger((it := _the_push(c)).after, it.before.side)),
    r"That push splits (\w+)'s marbles": lambda c, name: (
        _outside((it := _the_push(c)).after, _side(c, name)) > _outside(it.before, _side(c, name))),
    rf"That push takes {_CELL}, in the centre": lambda c, cell: (
        cell in _MIDDLE & (it := _the_push(c)).pushed & _held(it.after, it.before.side)),
    rf"That push drives a marble to the edge, on {_CELL}": lambda c, cell: (
        cell in _EDGE & _held((it := _the_push(c)).after, it.after.side) - {*it.marbles}),
    rf"{_ANY} opens a gap on {_CELLS}, and Opponent moves in with {_MOVE}": lambda c, cells, move: (
        _set(cells) <= _held(c.start, c.start.side) and _moves_in(c, cells, move)),
    rf"{_ANY} would fill {_CELLS}": lambda c, cells: (
        _only_after(c, c.better, cells, {*_RINGS} - _held(c.start, c.start.side))),
    rf"Now Opponent moves in with {_MOVE}": lambda c, move: (
        _moves_in(c, c.text.partition(" fill ")[2].partition(".")[0], move)),
    rf"{_ANY} leaves {_CELLS} cut off from Mover's main group": _apart,
    rf"{_ANY} keeps the marbles together": lambda c: _worse(c, lambda *at: -_outside(*at), 1),
    rf"{_ANY} brings {_CELLS} in from the edge, which {_ANY} does not": lambda c, cells: (
        _only_after(c, c.played, cells, _EDGE)),
    rf"{_ANY} moves out of {_CELLS}, in the centre": lambda c, cells: (
        _only_after(c, c.better, cells, _MIDDLE & _held(c.start, c.start.side))),
    rf"{_ANY} takes {_CELLS}, in the centre, and {_ANY} does not": lambda c, cells: (
        _only_after(c, c.better, cells, _MIDDLE - _held(c.start, c.start.side))),
    rf"{_ANY} lets Opponent take {_CELLS}, in the centre": lambda c, cells: (
        _set(cells) <= _MIDDLE & _held((it := _played(c)[1]).after, it.before.side)
        - _held(it.before, it.before.side)),
    rf"{_ANY} heads for the centre faster than {_ANY}": lambda c: _worse(c, _central, 1),
    "In the end it costs Mover at least a marble": lambda c: (
        _worse(c, lambda at, side: at.score[side] - at.score[side.other])),
    rf"In the end Mover stands further from the centre than after {_ANY}": lambda c: (
        _worse(c, _central)),
    rf"In the end (\w+) holds (\d+) of the 7 central cells, {_END}": (
        _ends(lambda *at: len(_held(*at) & _MIDDLE))),
    rf"In the end (\w+) has (\d+) marbles? on the edge, {_END}": (
        _ends(lambda *at: len(_held(*at) & _EDGE))),
    rf"In the end (\w+) has (\d+) marbles? outside the main group, {_END}": _ends(_outside),
}
# fmt: on
