"""The motifs that blame the pawn's step."""

from game.coach.motif import Finding
from game.coach.motifs.blocus import space
from game.coach.motifs.blocus.space import (
    CLEAR_LEAD,
    CRAMPED,
    HORIZON,
    BlocusCase,
    condemned,
    from_edge,
    ground,
    ground_lost,
    listed,
    named,
    step,
)
from game.coach.motifs.blocus.turns import finding
from game.i18n import _, ngettext
from game.rules.blocus import grow
from game.study.insight.blocus import FEW_EXITS

POCKET_WALLS = 3
"""The fewest condemned cells round a dead end."""
SOON = 4
"""A pawn is shut in or hemmed in within this many plies, its own step included."""


def dead_end(case: BlocusCase) -> Finding | None:
    """Find a step into a walled pocket, which the opponent shuts within two turns."""
    line, side = case.line, case.side
    shut = space.pocket(line, side)
    if not shut or shut.plies > SOON or step(line) == step(case.other) or line.score.value > 0:
        return None
    if not space.path(case.other, side, SOON) & ~shut.cells:
        return None
    walls = grow(shut.cells) & space.holes(line.after)
    if walls.bit_count() < POCKET_WALLS or not line.positions[2].exits(side):
        return None
    if shut.plies < SOON:
        text = _(
            "The shaded pocket has few ways out. {opponent:You step|@ steps} to {step} and "
            "{opponent:condemn|condemns} {cell}, which shuts {mover:you|@} in."
        )
        text = case.say(text, step=named(step(line, 1)), cell=named(condemned(line, 1)))
    else:
        text = _(
            "The shaded pocket has few ways out. {opponent:You shut|@ shuts} {mover:you|@} in "
            "with {first}, then {second}."
        )
        text = case.say(text, first=line.moves[1], second=line.moves[3])
    title = case.say(_("{mover:You|@} walked into a dead end"))
    return finding(case, title, text, shut.cells, shut.plies + 1)


def few_exits(case: BlocusCase) -> Finding | None:
    """Find a step after which the opponent soon leaves the pawn few exits, or none."""
    line, other, side = case.line, case.other, case.side
    if step(line) == step(other) or ground_lost(case) <= 0:
        return None
    for plies, few in ((2, CRAMPED - 1), (SOON, FEW_EXITS)):
        exits, kept = (it.positions[: plies + 1][-1].exits(side) for it in (line, other))
        if line.moves[plies - 1 :] and exits.bit_count() < min(kept.bit_count(), few + 1):
            break
    else:
        return None
    cell, better = named(step(line)), named(step(other))
    first, *later = line.moves[1:plies:2]
    replies = _("{first} and {second}").format(first=first, second=later[0]) if later else first
    title = case.say(_("{mover:You|@} ran short of exits"))
    if not exits:
        text = _(
            "From {cell} {mover:you have|@ has} no exit to spare: after {replies}, none is left."
        )
        text = case.say(text, cell=cell, replies=replies)
        return Finding(title, text, listed(line.after.exits(side)))
    text = ngettext(
        "From {cell} {mover:you are|@ is} easy to hem in: after {replies}, only one exit is left. "
        "There was more room on {better}.",
        "From {cell} {mover:you are|@ is} easy to hem in: after {replies}, only {count} exits are "
        "left. There was more room on {better}.",
        exits.bit_count(),
        cell=cell,
        replies=replies,
        better=better,
        **case.people,
    )
    return finding(case, title, text, exits | space.path(line, side, plies), plies + 1)


def key_cell(case: BlocusCase) -> Finding | None:
    """Find a cell that the other move steps to, and that the opponent gains ground by taking."""
    line, key = case.line, step(case.other)
    if not line.moves[2:] or step(line, 1) != key or line.start.placing:
        return None
    same_end = line.end.outcome() and line.end.outcome() == case.other.end.outcome()
    if same_end or ground_lost(case) < 1:
        return None
    text = _(
        "Both pawns could step to {cell}, and whoever stands there gets more room. "
        "Now {opponent:you take|@ takes} it first."
    )
    title = case.say(_("{mover:You|@} gave up the key cell"))
    return finding(case, title, case.say(text, cell=named(key)), key, 3)


def cut_off(case: BlocusCase) -> Finding | None:
    """Find a step that leaves the opponent most of the board, which the other step prevents."""
    plies, lost = _space_given_up(case)
    if not lost:
        return None
    own, foe = (ground(case.line.positions[plies], it) for it in (case.side, case.side.other))
    if 3 * own.bit_count() > 2 * foe.bit_count():
        return None
    text = _(
        "{cell} is on the side with less room, and {opponent:you cut|@ cuts} {mover:you|@} off "
        "from the shaded cells. The way to them was by {better}."
    )
    text = case.say(text, cell=named(step(case.line)), better=named(step(case.other)))
    return finding(case, case.say(_("{mover:You were|@ was} cut off")), text, lost, plies + 1)


def edge(case: BlocusCase) -> Finding | None:
    """Find a step towards the edge, which costs the pawn exits or ground."""
    line, cell, better = case.line, step(case.line), step(case.other)
    depth = from_edge(line.start, cell)
    if depth >= from_edge(line.start, better) or ground_lost(case) <= 0:
        return None
    title = case.say(_("{mover:You|@} drifted to the edge"))
    exits, more = (it.after.exits(case.side).bit_count() for it in (line, case.other))
    if not depth and 1 < exits < more - 1:
        text = _(
            "The edge of the board acts as a wall. From {cell} {mover:you have|@ has} "
            "{exits} exits, against {more} from {better}."
        )
        text = case.say(text, cell=named(cell), exits=exits, more=more, better=named(better))
        return finding(case, title, text, line.after.exits(case.side))
    plies, lost = _space_given_up(case)
    if not lost:
        return None
    text = _(
        "{cell} is nearer the edge than {better}. That lets {opponent:you|@} reach the shaded "
        "cells first."
    )
    text = case.say(text, cell=named(cell), better=named(better))
    return finding(case, title, text, lost, plies + 1)


def _space_given_up(case: BlocusCase) -> tuple[int, int]:
    """Return a ply, and the opponent's ground then that is the mover's after the other step.

    The ply is the first with many such cells. There are none unless ground is clearly lost.
    """
    line, other, side = case.line, case.other, case.side
    if step(line) == step(other) or not line.moves[2:] or ground_lost(case) < CLEAR_LEAD / 2:
        return 0, 0
    found = []
    for plies in range(2, min(len(line.moves), len(other.moves), HORIZON) + 1, 2):
        lost = ground(line.positions[plies], side.other) & ground(other.positions[plies], side)
        if lost.bit_count() >= CLEAR_LEAD:
            found.append((plies, lost))
    return max(found, key=lambda it: min(it[1].bit_count(), 2 * CLEAR_LEAD), default=(0, 0))
