"""The motifs that blame the cell condemned, when the step was right."""

from game.coach.motif import Finding
from game.coach.motifs.blocus import space
from game.coach.motifs.blocus.space import (
    CLEAR_LEAD,
    HORIZON,
    BlocusCase,
    behind,
    condemned,
    named,
    path,
    step,
)
from game.coach.motifs.blocus.turns import finding
from game.i18n import _, ngettext
from game.rules.blocus import grow

CRAMPED = 3
"""A pawn with no more exits than this misses each one."""


def own_exit(case: BlocusCase) -> Finding | None:
    """Find a condemned cell that was one of the mover's last exits, or its way to more room."""
    line, side, cell = case.line, case.side, condemned(case.line)
    if not _same_step(case):
        return None
    exits = line.after.exits(side).bit_count()
    walked = cell & path(case.other, side, HORIZON + 1)
    own, foe = (behind(line.after, it, cell) for it in (side, side.other))
    leads_out = own.bit_count() >= (CLEAR_LEAD if walked else CLEAR_LEAD + foe.bit_count())
    soon_trapped = space.trapped(line, side) and len(line.moves) <= HORIZON
    if cell & grow(step(line)) and exits <= CRAMPED and (walked or leads_out or soon_trapped):
        text = ngettext(
            "{cell} was one of {mover:your|@'s} own exits. Without it, only one is left.",
            "{cell} was one of {mover:your|@'s} own exits. Without it, only {count} are left.",
            exits,
            cell=named(cell),
            **case.people,
        )
        own = 0
    elif leads_out:
        text = _(
            "{cell} was {mover:your|@'s} own way to the shaded cells. "
            "Condemning it hurts {mover:you|@} more than {opponent:you|@}."
        )
        text = case.say(text, cell=named(cell))
    elif walked and space.loses_ground(line, case.other):
        text = _("{mover:You need|@ needs} to step on {cell} soon, and now it is gone.")
        text, own = case.say(text, cell=named(cell)), 0
    else:
        return None
    title = case.say(_("{mover:You blocked your|@ blocked their} own way"))
    return finding(case, title, text, cell | own)


def open_gap(case: BlocusCase) -> Finding | None:
    """Find a gap that the other move closes, and that the opponent needs most."""
    line, side, gap = case.line, case.side, condemned(case.other)
    if not _same_step(case):
        return None
    own, foe = (behind(line.after, it, gap) for it in (side, side.other))
    used = gap & path(line, side.other)
    if foe.bit_count() < (CLEAR_LEAD if used else CLEAR_LEAD + own.bit_count()):
        return None
    text = _(
        "The gap at {gap} is {opponent:your|@'s} way to the shaded cells. "
        "Condemning {gap}, instead of {cell}, would have closed it."
    )
    text = case.say(text, gap=named(gap), cell=named(condemned(line)))
    return finding(case, case.say(_("{mover:You|@} left a gap open")), text, gap | foe)


def open_path(case: BlocusCase) -> Finding | None:
    """Find a cell that the other move condemns, and that the opponent soon steps on."""
    line, cell = case.line, condemned(case.other)
    if not (_same_step(case) and cell & path(line, case.side.other, HORIZON)):
        return None
    text = _(
        "{opponent:Your|@'s} best path goes through {better}. "
        "Condemning it, instead of {cell}, would have blocked that path."
    )
    text = case.say(text, better=named(cell), cell=named(condemned(line)))
    return finding(case, case.say(_("{mover:You|@} left the way open")), text, cell)


def wasted_cell(case: BlocusCase) -> Finding | None:
    """Find a condemned cell far from the opponent's path, where the other move's is beside it."""
    line, foe = case.line, case.side.other
    cell, better = condemned(line), condemned(case.other)
    near = grow(path(line, foe, HORIZON))
    if not _same_step(case) or cell & near or not better & near:
        return None
    text = _(
        "{opponent:You do|@ does} not need to go near {cell}, so condemning it gains nothing. "
        "Condemning {better} would have taken an exit along {opponent:your|@'s} path."
    )
    text = case.say(text, cell=named(cell), better=named(better))
    title = case.say(_("{mover:You|@} condemned a useless cell"))
    return finding(case, title, text, cell | better)


def _same_step(case: BlocusCase) -> bool:
    """Say whether the two moves differ only in the cell that they condemn."""
    return step(case.line) == step(case.other) and condemned(case.line) != condemned(case.other)
