"""The motifs that blame the pawn's step."""

from game.coach.motif import Finding
from game.coach.motifs.blocus import space
from game.coach.motifs.blocus.space import (
    CLEAR_LEAD,
    HORIZON,
    BlocusCase,
    condemned,
    ground,
    listed,
    loses_ground,
    named,
    step,
)
from game.coach.motifs.blocus.turns import SHORT_TRAP, finding
from game.i18n import _, ngettext
from game.rules.blocus import grow

POCKET_WALLS = 3
"""The fewest condemned cells round a dead end."""
DEAD_END_PLIES = 4
"""A dead end is shut within this many plies, the step into it included."""


def dead_end(case: BlocusCase) -> Finding | None:
    """Find a step into a walled pocket, which the opponent shuts within two turns."""
    line, side = case.line, case.side
    shut = space.pocket(line, side)
    if not shut or shut.plies > DEAD_END_PLIES or step(case.other) & shut.cells:
        return None
    walls = grow(shut.cells) & space.holes(line.after)
    if walls.bit_count() < POCKET_WALLS or not line.positions[2].exits(side):
        return None
    if shut.plies < DEAD_END_PLIES:
        text = _(
            "The shaded cells are a dead end. {opponent:You step|@ steps} to {step} and "
            "{opponent:condemn|condemns} {cell}, which shuts {mover:you|@} in."
        )
        text = case.say(text, step=named(step(line, 1)), cell=named(condemned(line, 1)))
    else:
        text = _(
            "The shaded cells are a dead end. {opponent:You shut|@ shuts} {mover:you|@} in "
            "with {first}, then {second}."
        )
        text = case.say(text, first=line.moves[1], second=line.moves[3])
    title = case.say(_("{mover:You|@} walked into a dead end"))
    return finding(case, title, text, shut.cells, shut.plies + 1)


def few_exits(case: BlocusCase) -> Finding | None:
    """Find a step to a cell with too few exits, after which the pawn is soon trapped."""
    line, side = case.line, case.side
    if step(line) == step(case.other) or not space.trapped(line, side):
        return None
    exits = line.after.exits(side)
    title = case.say(_("{mover:You|@} ran out of exits"))
    if line.moves[2:]:
        soon = line.loses and -line.score.value <= SHORT_TRAP
        text = _fewer_exits(case)
        return finding(case, title, text, exits) if soon and text else None
    text = _(
        "From {cell} {mover:you have|@ has} no exit to spare. {opponent:You step|@ steps} to "
        "{step} and {opponent:condemn|condemns} {condemned}, and none is left."
    )
    text = case.say(
        text, cell=named(step(line)), step=named(step(line, 1)), condemned=named(condemned(line, 1))
    )
    return Finding(title, text, listed(exits | step(line)))


def key_cell(case: BlocusCase) -> Finding | None:
    """Find a cell that the other move steps to, and that the opponent gains ground by taking."""
    line, key = case.line, step(case.other)
    if not line.moves[1:] or step(line, 1) != key or line.start.placing:
        return None
    if not loses_ground(line, case.other):
        return None
    text = _(
        "Both pawns could step to {cell}, and whoever stands there gets more room. "
        "Now {opponent:you take|@ takes} it first."
    )
    title = case.say(_("{mover:You|@} gave up the key cell"))
    return finding(case, title, case.say(text, cell=named(key)), key, 3)


def cut_off(case: BlocusCase) -> Finding | None:
    """Find a step that leaves the opponent most of the board, which the other step prevents."""
    line, other, side = case.line, case.other, case.side
    if step(line) == step(other) or not loses_ground(line, other):
        return None
    for plies in range(2, min(len(line.moves), len(other.moves), HORIZON) + 1, 2):
        own, foe = (ground(line.positions[plies], it) for it in (side, side.other))
        lost = foe & ground(other.positions[plies], side)
        if 3 * own.bit_count() <= 2 * foe.bit_count() and lost.bit_count() >= CLEAR_LEAD:
            text = _(
                "{cell} is on the side with less room. After {reply}, {opponent:you reach|@ "
                "reaches} the shaded cells first. Stepping to {better} would have kept them."
            )
            cell, better = named(step(line)), named(step(other))
            text = case.say(text, cell=cell, reply=line.moves[plies - 1], better=better)
            title = case.say(_("{mover:You were|@ was} cut off"))
            return finding(case, title, text, lost, plies - 1)
    return None


def edge(case: BlocusCase) -> Finding | None:
    """Find a step to the edge, which leaves the pawn fewer exits and less ground."""
    line, other = case.line, case.other
    if not space.on_edge(line.start, step(line)) or space.on_edge(line.start, step(other)):
        return None
    if not (loses_ground(line, other) and (count := _fewer_exits(case))):
        return None
    text = " ".join((_("The edge of the board acts as a wall."), count))
    title = case.say(_("{mover:You|@} went to the edge"))
    return finding(case, title, text, line.after.exits(case.side))


def _fewer_exits(case: BlocusCase) -> str:
    """Compare the pawn's exits after the two steps, if this one leaves at least two fewer."""
    exits, more = (it.after.exits(case.side).bit_count() for it in (case.line, case.other))
    if exits + 1 >= more:
        return ""
    return ngettext(
        "From {cell} {mover:you have|@ has} one exit, against {more} from {better}.",
        "From {cell} {mover:you have|@ has} {count} exits, against {more} from {better}.",
        exits,
        cell=named(step(case.line)),
        more=more,
        better=named(step(case.other)),
        **case.people,
    )
