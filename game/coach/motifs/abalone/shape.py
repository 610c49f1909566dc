"""The motifs about where the marbles stand, and the words for how a line ends."""

from typing import NamedTuple

from game.coach.motif import Finding
from game.coach.motifs.abalone.board import (
    EDGE,
    MIDDLE,
    AbaloneCase,
    apart,
    centrality,
    entered,
    finding,
    ground,
    left,
    named,
    push_at,
    said,
    won,
)
from game.i18n import _, ngettext
from game.rules import Side

CLEAR_GAP = 2
"""Two lines differ clearly in a count of marbles if they differ by this many."""
CLEAR_GROUND = 3
"""They differ clearly in `ground` if they differ by this many steps."""


class Cost(NamedTuple):
    """A count that differs between the ends of the two lines."""

    gap: int
    """By how much the line is worse for the mover than the other one."""
    text: str


def price(case: AbaloneCase) -> str | None:
    """Return a sentence on how the line ends worse than the other one, if the board shows it."""
    if won(case.line) < won(case.other):
        return case.say(_("In the end it costs {mover:you|@} at least a marble."))
    cost = max(count(case, side) for count in (_centre, _edge, _apart) for side in Side)
    if cost.gap >= CLEAR_GAP and lost_ground(case) >= 0:
        return cost.text
    own, other = (centrality(it.end, case.side) for it in (case.line, case.other))
    if min(other - own, lost_ground(case)) >= CLEAR_GROUND:
        return said(
            case,
            _("In the end {mover:you stand|@ stands} further from the centre than after {better}."),
        )
    return None


def lost_ground(case: AbaloneCase) -> int:
    """Return how much less `ground` the mover has at the end of the line than of the other."""
    return ground(case.other.end, case.side) - ground(case.line.end, case.side)


def left_behind(case: AbaloneCase) -> Finding | None:
    """Find marbles that the move leaves alone or on the edge, and that stay there."""
    line, other, side = case.line, case.other, case.side
    title = _("{mover:You|@} left marbles behind")
    alone = apart(line.after, side) & ~apart(other.after, side)
    if not price(case):
        alone &= apart(line.end, side)
    if alone and apart(line.after, side).bit_count() > apart(other.after, side).bit_count():
        text = _(
            "{move} leaves {cells} cut off from {mover:your|@'s} main group. "
            "{better} keeps the marbles together."
        )
        return finding(case, title, (said(case, text, cells=named(alone)), price(case)), alone)
    idle = EDGE & left(other) & line.after.marbles[side] & line.end.marbles[side]
    if idle and not entered(other) & EDGE and _edge(case, side).gap > 0:
        text = _("{better} brings {cells} in from the edge, which {move} does not.")
        sentences = said(case, text, cells=named(idle)), _edge(case, side).text
        return finding(case, title, sentences, idle)
    return None


def centre_lost(case: AbaloneCase) -> Finding | None:
    """Find a central cell that the move leaves or neglects, if the line loses the centre."""
    line, other, side = case.line, case.other, case.side
    costs = [_centre(case, each) for each in Side]
    if sum(cost.gap for cost in costs) < (1 if lost_ground(case) > 0 else CLEAR_GAP):
        return None
    gained = MIDDLE & line.end.marbles[side.other] & ~other.end.marbles[side.other]
    if cells := MIDDLE & left(line) & other.after.marbles[side]:
        text = _("{move} moves out of {cells}, in the centre.")
    elif cells := MIDDLE & entered(other) & ~line.after.marbles[side]:
        text = _("{better} takes {cells}, in the centre, and {move} does not.")
    elif cells := entered(line, 1) & gained if line.moves[1:] else 0:
        text = _("{move} lets {opponent:you|@} take {cells}, in the centre.")
    elif ground(line.after, side) < ground(other.after, side):
        text = _("{better} heads for the centre faster than {move}.")
    else:
        return None
    sentences = said(case, text, cells=named(cells)), max(costs).text
    return finding(case, _("{mover:You|@} gave up the centre"), sentences, cells or MIDDLE)


def gap_left(case: AbaloneCase) -> Finding | None:
    """Find a cell that the reply moves into, and that the mover holds after the other move."""
    line, cost = case.line, price(case)
    if not (cost and line.moves[1:]) or push_at(line, 1):
        return None
    if cells := entered(line, 1) & left(line) & case.other.after.marbles[case.side]:
        text = _("{move} opens a gap on {cells}, and {opponent:you move|@ moves} in with {reply}.")
    elif cells := entered(line, 1) & entered(case.other):
        text = _("{better} would fill {cells}. Now {opponent:you move|@ moves} in with {reply}.")
    else:
        return None
    text = said(case, text, cells=named(cells), reply=line.moves[1])
    return finding(case, _("{mover:You|@} left a gap"), (text, cost), cells)


def _centre(case: AbaloneCase, side: Side) -> Cost:
    """Compare the central cells that a side holds."""
    count, other = ((it.end.marbles[side] & MIDDLE).bit_count() for it in (case.line, case.other))
    text = _(
        "In the end {who:you hold|@ holds} {count} of the 7 central cells, "
        "against {other} after {better}."
    )
    return _cost(case, side, other - count, text.format(count=count, **_fields(case, side, other)))


def _edge(case: AbaloneCase, side: Side) -> Cost:
    """Compare a side's marbles on the edge."""
    count, other = ((it.end.marbles[side] & EDGE).bit_count() for it in (case.line, case.other))
    text = ngettext(
        "In the end {who:you have|@ has} {count} marble on the edge, "
        "against {other} after {better}.",
        "In the end {who:you have|@ has} {count} marbles on the edge, "
        "against {other} after {better}.",
        count,
        **_fields(case, side, other),
    )
    return _cost(case, side, count - other, text)


def _apart(case: AbaloneCase, side: Side) -> Cost:
    """Compare a side's marbles outside its main group."""
    count, other = (apart(it.end, side).bit_count() for it in (case.line, case.other))
    text = ngettext(
        "In the end {who:you have|@ has} {count} marble outside the main group, "
        "against {other} after {better}.",
        "In the end {who:you have|@ has} {count} marbles outside the main group, "
        "against {other} after {better}.",
        count,
        **_fields(case, side, other),
    )
    return _cost(case, side, count - other, text)


def _cost(case: AbaloneCase, side: Side, harm: int, text: str) -> Cost:
    """Return the mover's cost, given the harm that the line does to one side."""
    return Cost(harm if side == case.side else -harm, text)


def _fields(case: AbaloneCase, side: Side, other: int) -> dict[str, object]:
    who = case.people["mover" if side == case.side else "opponent"]
    return {"who": who, "other": other, "better": case.other.moves[0]}
