"""The motifs that blame the cell condemned, when the step was right."""

from game.coach.motif import Finding
from game.coach.motifs.blocus.space import (
    CRAMPED,
    HORIZON,
    BlocusCase,
    condemned,
    gateway,
    ground_lost,
    named,
    path,
    step,
)
from game.coach.motifs.blocus.turns import finding
from game.i18n import _, ngettext
from game.rules.blocus import grow


def own_exit(case: BlocusCase) -> Finding | None:
    """Find a condemned cell that was one of the mover's last exits, or its way to more room."""
    line, side, cell = case.line, case.side, condemned(case.line)
    if not _same_step(case) or ground_lost(case) <= 0:
        return None
    exits = line.after.exits(side).bit_count()
    used = bool(cell & path(case.other, side, HORIZON + 1))
    missed = [at for at in line.positions[2:HORIZON] if used or cell & grow(at.pawns[side])]
    space_lost = gateway([line.after, *missed], side, cell, used=used)
    beside = cell & grow(step(line))
    if beside and not exits:
        text, space_lost = (
            case.say(_("{cell} was {mover:your|@'s} last exit."), cell=named(cell)),
            0,
        )
    elif beside and exits <= CRAMPED and (used or not open_path(case)):
        text = ngettext(
            "{cell} was one of {mover:your|@'s} own exits. Without it, only one is left.",
            "{cell} was one of {mover:your|@'s} own exits. Without it, only {count} are left.",
            exits,
            cell=named(cell),
            **case.people,
        )
        space_lost = 0
    elif space_lost:
        text = _(
            "{cell} was {mover:your|@'s} quickest way to the shaded cells, and now it is closed."
        )
        text = case.say(text, cell=named(cell))
    elif used:
        text = _("{mover:Your|@'s} own best path went through {cell}, and now it is closed.")
        text = case.say(text, cell=named(cell))
    else:
        return None
    title = case.say(_("{mover:You blocked your|@ blocked their} own way"))
    return finding(case, title, text, cell | space_lost)


def open_gap(case: BlocusCase) -> Finding | None:
    """Find a gap that the other move closes, and that leads the opponent to more room."""
    line, foe, gap = case.line, case.side.other, condemned(case.other)
    if not _same_step(case) or ground_lost(case) <= 0:
        return None
    used = bool(gap & path(line, foe))
    if not (beyond := gateway(line.positions[1 : HORIZON if used else 2], foe, gap, used=used)):
        return None
    text = _(
        "The gap at {gap} is {opponent:your|@'s} quickest way to the shaded cells. "
        "Condemning {gap}, instead of {cell}, would have closed it."
    )
    text = case.say(text, gap=named(gap), cell=named(condemned(line)))
    return finding(case, case.say(_("{mover:You|@} left a gap open")), text, gap | beyond)


def open_path(case: BlocusCase) -> Finding | None:
    """Find a cell that the other move condemns, and that the opponent soon steps on."""
    line, cell = case.line, condemned(case.other)
    if not (_same_step(case) and cell & path(line, case.side.other, HORIZON)):
        return None
    if condemned(line) & path(case.other, case.side.other, HORIZON) and ground_lost(case) <= 0:
        return None  # Each move blocks a path, and the one left open is no better.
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
    near, soon_near = (grow(path(line, foe, plies)) for plies in (HORIZON, HORIZON - 2))
    if not _same_step(case) or cell & near or not better & soon_near:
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
