"""Explains good Blocus moves by exits, rooms and territory."""

from collections.abc import Iterator

from game.coach.hints.idea import Idea, Start, looking_ahead
from game.coach.motif import Line
from game.i18n import _, ngettext
from game.rules import Cell, Side
from game.rules.blocus import BlocusPosition, grow
from game.rules.cell import cells_of
from game.study.insight.blocus import FEW_EXITS, first_to_reach, rooms

_LAST_EXITS = 3


def ideas(line: Line[BlocusPosition]) -> Iterator[Idea]:
    """Yield what a line's first move achieves, the main point first."""
    start, after, side = line.start, line.after, line.start.side
    exits, foe_exits = _exits(after, side), _exits(after, side.other)
    own, foe = _territory(after, side), _territory(after, side.other)
    if after.outcome():
        aim = _("You can trap your opponent this turn.")
        yield Idea("trap", aim, _("It leaves your opponent nowhere to step."), decisive=True)
    if start.placing:
        reason = ngettext(
            "From there your pawn has one exit.",
            "From there your pawn has {count} exits.",
            len(exits),
        )
        yield Idea("place", _("Start where your pawn has room to move."), reason, exits)
        return
    yield from _about_rooms(line)
    had, foe_had = len(_exits(start, side)), len(_exits(start, side.other))
    left = ngettext(
        "It leaves your opponent only one exit.",
        "It leaves your opponent {count} exits.",
        len(foe_exits),
    )
    kept = ngettext(
        "It keeps one exit for your pawn.", "It keeps {count} exits for your pawn.", len(exits)
    )
    if had <= FEW_EXITS < len(exits):
        reason = _("You were nearly trapped: it gets your pawn back into the open.")
        yield Idea("escape", _("Your pawn is nearly trapped: get it into the open."), reason, exits)
    if foe_had > len(foe_exits) <= FEW_EXITS:
        yield Idea("exits", _("Your opponent is short of exits: press on."), left, foe_exits)
    if len(exits) >= had + 2:
        reason = _("It takes your pawn from {before} exits to {after}, so it is harder to trap.")
        reason = reason.format(before=had, after=len(exits)) if had > 1 else kept
        yield Idea("own-exits", _("Give your pawn more room."), reason, exits)
    ground = _("You now reach {own} of the free cells first, and your opponent {other}.")
    ground = ground.format(own=len(own), other=len(foe))
    lead = len(_territory(start, side)) - len(_territory(start, side.other))
    if len(own) - len(foe) > lead and not rooms(start, side):
        aim = _("Gain ground: get between your opponent and the open part of the board.")
        regained = _("It wins back some ground from your opponent.")
        yield Idea("ground", aim, ground if len(own) > len(foe) else regained, own)
    if len(foe_exits) < foe_had:
        yield Idea("exits", _("Take an exit away from your opponent."), left, foe_exits)
    if (condemned := start.effects(line.moves[0]).condemned) in _territory(start, side.other):
        reason = _("It condemns {cell}, which your opponent would have reached first.")
        aim = _("Condemn a cell on your opponent's side of the board.")
        yield Idea("far-side", aim, reason.format(cell=condemned), foe)
    if exits:
        aim = _("Before you step, count the exits that you will have.")
        yield Idea("own-exits", aim, kept, exits)
    yield looking_ahead()
    yield Idea("ground", _("Count the cells that each pawn can reach first."), ground, own)


def start_of(line: Line[BlocusPosition]) -> Start:
    """Show the step. If that is forced, or is the whole move, show only a row."""
    start = line.start
    (slide,), condemned = start.effects(line.moves[0])
    if condemned and len(_exits(start, start.side)) > 1:
        text = _("Step to {cell}. Which cell will you condemn?").format(cell=slide.target)
        return Start(text, (slide.target,))
    text = _("Your step is forced. Condemn a cell in row {row}.")
    text = text if condemned else _("Place your pawn in row {row}.")
    row, free = (condemned or slide.target).digit, line.after.free | start.free
    return Start(text.format(row=row + 1), tuple(c for c in cells_of(free) if c.digit == row))


def cost(line: Line[BlocusPosition], *, named: bool) -> str:
    """Warn that the move condemns one of the mover's own last exits, if it does."""
    start, after = line.start, line.after
    if not (condemned := start.effects(line.moves[0]).condemned) or after.outcome():
        return ""
    after_step = grow(after.pawns[start.side]) & (after.free | condemned.bit)
    last = (e for e in (start.exits(start.side), after_step) if e.bit_count() <= _LAST_EXITS)
    if not any(exits & condemned.bit for exits in last):
        return ""
    if named:
        return _("Note that {cell} was also one of your own last exits.").format(cell=condemned)
    return _("It will cost one of your own last exits.")


def _about_rooms(line: Line[BlocusPosition]) -> Iterator[Idea]:
    """Yield what the move does to the wall between the pawns, now or by the end of the line."""
    side = line.start.side
    before, sizes = rooms(line.start, side), rooms(line.after, side)
    foe = _territory(line.after, side.other)
    if sizes and before and sizes[1] < before[1]:
        reason = ngettext(
            "It cuts your opponent's room down to {count} cell, against your {own}.",
            "It cuts your opponent's room down to {count} cells, against your {own}.",
            sizes[1],
            own=sizes[0],
        )
        aim = _("The pawns are walled apart, so it is a race: shrink your opponent's room.")
        yield Idea("race", aim, reason, foe)
    elif sizes and not before and sizes[0] > sizes[1]:
        reason = ngettext(
            "It walls your opponent into the smaller room: {count} cell against your {own}.",
            "It walls your opponent into the smaller room: {count} cells against your {own}.",
            sizes[1],
            own=sizes[0],
        )
        aim = _("You can wall your opponent into the smaller room.")
        yield Idea("wall", aim, reason, foe, decisive=True)
    elif not sizes and line.score.value > 0:
        later = next(filter(None, (rooms(position, side) for position in line.positions)), None)
        if later and later[0] > later[1]:
            reason = _("It prepares a wall that should leave your opponent the smaller room.")
            aim = _("Start on a wall that leaves you the larger room.")
            yield Idea("wall", aim, reason)


def _exits(position: BlocusPosition, side: Side) -> list[Cell]:
    """List the cells that a side's pawn can step to."""
    return list(cells_of(position.exits(side)))


def _territory(position: BlocusPosition, side: Side) -> list[Cell]:
    """List the free cells that a side's pawn reaches first."""
    return [cell for cell, owner in first_to_reach(position).items() if owner == side]
