"""The motifs that blame a whole turn, for what it allows or misses."""

from game.coach.motif import Finding
from game.coach.motifs.blocus import space
from game.coach.motifs.blocus.space import HORIZON, BlocusCase, condemned, listed, named, step
from game.i18n import _, ngettext
from game.study.insight.blocus import FEW_EXITS, rooms

SHORT_TRAP = 3
"""The turns of a trap that a player can be expected to see."""
LONG_TRAP = 5
"""The turns of the longest trap that is announced."""


def finding(
    case: BlocusCase, title: str, text: str, cells: int, plies: int = HORIZON - 1
) -> Finding:
    """Return a finding that shows some plies, or announces and shows a trap if one is proved."""
    if not case.line.loses or (turns := -case.line.score.value) > LONG_TRAP:
        return Finding(title, text, listed(cells), plies)
    ending = ngettext(
        "{mover:You are|@ is} trapped on the next turn.",
        "{mover:You are|@ is} trapped within {count} turns, "
        "{mover:whatever you do|against any defence}.",
        turns,
        **case.people,
    )
    return Finding(title, f"{text} {ending}", listed(cells))


def missed_trap(case: BlocusCase) -> Finding | None:
    """Find a short trap that the other move is proved to spring."""
    line, other = case.line, case.other
    turns = other.score.value
    if line.wins or not other.wins or turns > SHORT_TRAP or _is_race(case):
        return None
    text = ngettext(
        "{move} would have left {opponent:you|@} no exit, and won at once.",
        "{move} would have trapped {opponent:you|@} within {count} turns, "
        "{opponent:whatever you did|against any defence}.",
        turns,
        move=other.moves[0],
        **case.people,
    )
    if line.moves[1:]:
        slips = _("Now {opponent:you have|@ has} time to step to {cell}.")
        text += " " + case.say(slips, cell=named(step(line, 1)))
    exits = line.after.exits(case.side.other)
    return finding(case, case.say(_("{mover:You|@} missed a trap")), text, exits, 1)


def lost_race(case: BlocusCase) -> Finding | None:
    """Find a move that lets the opponent's trap close first, when each side has one."""
    if not _is_race(case):
        return None
    text = _(
        "Both pawns are running out of room, and every turn counts. "
        "{move} would have trapped {opponent:you|@} first, but {played} is too slow."
    )
    cells = case.line.after.exits(case.side) | case.line.after.exits(case.side.other)
    title = case.say(_("{mover:You|@} lost the race"))
    text = case.say(text, move=case.other.moves[0], played=case.line.moves[0])
    return finding(case, title, text, cells)


def escape(case: BlocusCase) -> Finding | None:
    """Find a pocket that the other move shuts the opponent in, and that it now walks out of."""
    line, other, foe = case.line, case.other, case.side.other
    shut = space.pocket(other, foe)
    if not shut or shut.plies > SHORT_TRAP or space.pocket(line, foe):
        return None
    if shut.cells & step(line) or (line.loses and -line.score.value < SHORT_TRAP):
        return None
    for ply in range(1, min(len(line.moves), HORIZON), 2):
        if out := step(line, ply) & ~shut.cells:
            text = _(
                "{move} would have shut {opponent:you|@} in the shaded cells. "
                "Now {opponent:you get|@ gets} out by {cell}."
            )
            text = case.say(text, move=other.moves[0], cell=named(out))
            title = case.say(_("{mover:You|@} let {opponent:you|@} escape"))
            return finding(case, title, text, shut.cells, ply)
    return None


def smaller_room(case: BlocusCase) -> Finding | None:
    """Find a wall that soon parts the pawns, and gives the opponent much the larger room."""
    line, side = case.line, case.side
    if rooms(line.start, side) or space.trapped(line, side.other):
        return None
    for ply, position in enumerate(line.positions[1 : HORIZON + 3]):
        if sizes := rooms(position, side):
            own, other = sizes
            if own <= FEW_EXITS or 3 * own > 2 * other:
                return None
            text = _(
                "The wall closes at {cell}. That leaves {mover:you|@} {own} free cells in the "
                "shaded room, while {opponent:you have|@ has} {other}."
            )
            text = case.say(text, cell=named(condemned(line, ply)), own=own, other=other)
            title = case.say(_("{mover:You|@} got the smaller room"))
            return finding(case, title, text, space.room(position, side), max(1, ply))
    return None


def _is_race(case: BlocusCase) -> bool:
    """Say whether the move loses about as fast as the other one wins."""
    lost_in, won_in = -case.line.score.value, case.other.score.value
    if not (case.line.loses and case.other.wins):
        return False
    return won_in > 1 and max(won_in, lost_in) <= LONG_TRAP and abs(lost_in - won_in) <= 1
