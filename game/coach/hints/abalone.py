"""Explains good Abalone moves by ejections, the edge, the centre and cohesion."""

from collections.abc import Iterator
from dataclasses import replace

from game.coach.hints.idea import Idea, Start, looking_ahead
from game.coach.motif import Line
from game.i18n import _, ngettext
from game.rules import Move, Side
from game.rules.abalone import AbalonePosition
from game.rules.abalone.geometry import AXES, CENTRE, RADIUS, distance, shift
from game.rules.cell import cells_of
from game.study.insight.abalone import targets


def ideas(line: Line[AbalonePosition]) -> Iterator[Idea]:
    """Yield what a line's first move achieves, the main point first."""
    yield from _about_ejections(line)
    start, after, side, foe = line.start, line.after, line.start.side, line.start.side.other
    slides = start.effects(line.moves[0]).slides
    moved = [slide.target for slide in slides if slide.side == side]
    pushed = [slide.target for slide in slides if slide.side == foe and not slide.ejected]
    if pushed and sum(_reach(after, foe)) > sum(_reach(start, foe)):
        reason = _("It pushes your opponent towards the edge, where marbles fall.")
        yield Idea("push", _("Look for a push towards the edge."), reason, pushed)
    if pushed and _bonds(after, foe) < _bonds(start, foe):
        reason = _("It splits your opponent's marbles, which are weaker apart.")
        yield Idea("split", _("Look for a push that splits your opponent's group."), reason, pushed)
    if _reach(after, side).count(RADIUS) < _reach(start, side).count(RADIUS):
        reason = _("It takes a marble away from the edge, where it could fall.")
        yield Idea("edge", _("Get a marble away from the edge."), reason, moved)
    if sum(_reach(after, side)) < sum(_reach(start, side)):
        reason = _("It brings you nearer the centre, where no marble can fall.")
        yield Idea("centre", _("Head for the centre."), reason, moved)
    if _bonds(after, side) > _bonds(start, side):
        reason = _("It brings your marbles together, which makes them harder to push.")
        yield Idea("together", _("Bring your marbles closer together."), reason, moved)
    if _pushes(after, foe) < _pushes(start, foe):
        reason = _("It leaves your opponent fewer ways to push you.")
        yield Idea("block", _("See where you can be pushed, and prevent it."), reason, moved)
    if _pushes(after, side) > _pushes(start, side):
        reason = _("It lines your marbles up for a push.")
        yield Idea("line-up", _("Prepare a push: make a longer line than theirs."), reason, moved)
    if pushed:
        reason = _("It drives your opponent back, since your line is the longer.")
        yield Idea("push", _("One of your lines is long enough to push."), reason, pushed)
    exposed = sorted(targets(after, foe))
    reason = _("It leaves {cells} in danger, but no move looks much better.")
    reason = reason if exposed else _("None of your marbles can be ejected in reply.")
    aim = _("Before you move, check which of your marbles could be ejected.")
    yield Idea("safety", aim, reason.format(cells=", ".join(map(str, exposed))), exposed)
    yield looking_ahead()
    inside = [c for c in cells_of(after.marbles[side]) if distance(c, CENTRE) < RADIUS]
    reason = _("It keeps {count} of your marbles off the edge.").format(count=len(inside))
    yield Idea("inside", _("Keep as many marbles as you can off the edge."), reason, inside)


def start_of(line: Line[AbalonePosition]) -> Start:
    """Show the marbles that move, but not where to."""
    slides = line.start.effects(line.moves[0]).slides
    cells = tuple(sorted(s.origin for s in slides if s.side == line.start.side and s.origin))
    text = ngettext(
        "Move the marble on {cells}. Which way?",
        "Move the marbles on {cells}. Which way?",
        len(cells),
        cells=", ".join(map(str, cells)),
    )
    return Start(text, cells)


def cost(line: Line[AbalonePosition], *, named: bool) -> str:
    """Warn that the move exposes one of the mover's marbles, if it does."""
    foe = line.start.side.other
    if line.after.outcome() or not (exposed := targets(line.after, foe) - targets(line.start, foe)):
        return ""
    if named:
        return _("Note that your marble on {cell} can then be ejected.").format(cell=min(exposed))
    return _("It will put one of your own marbles in danger.")


def _about_ejections(line: Line[AbalonePosition]) -> Iterator[Idea]:
    """Yield the marbles that the move wins, saves or threatens."""
    start, after, side, foe = line.start, line.after, line.start.side, line.start.side.other
    if fallen := [s.origin for s in start.effects(line.moves[0]).slides if s.ejected and s.origin]:
        tally = {"count": after.won(side), "goal": after.goal, "cell": fallen[0]}
        aim = _("You can eject a marble, which would make {count} of {goal}.")
        reason = _("It ejects the marble on {cell}.")
        if after.outcome():
            reason = _("It ejects the last marble that you need to win.")
        yield Idea("eject", aim.format(**tally), reason.format(**tally), fallen, decisive=True)
    if (saved := targets(start, foe)) and not targets(after, foe):
        reason = _("It saves your marble on {cell} from being ejected.").format(cell=min(saved))
        yield Idea("save", _("One of your marbles is about to be ejected."), reason, sorted(saved))
    if threatened := sorted(targets(after, side) - targets(start, side)):
        reason = _("It threatens to eject {cell} next.").format(cell=threatened[0])
        yield Idea("threat", _("You can threaten a marble on the edge."), reason, threatened)
    if not (fallen or targets(line.end, foe)) and _lead(line.end, side) > _lead(start, side):
        reason = _("It starts an attack that should win a marble.")
        yield Idea("attack", _("You may win a marble within a few turns."), reason)


def _lead(position: AbalonePosition, side: Side) -> int:
    """Return how many more marbles a side has ejected than it has lost."""
    return position.score[side] - position.score[side.other]


def _pushes(position: AbalonePosition, side: Side) -> int:
    """Count the pushes that a side could make on its turn."""
    position = replace(position, side=side)

    def is_push(move: Move) -> bool:
        return any(slide.side != side for slide in position.effects(move).slides)

    return sum(map(is_push, position.legal_moves()))


def _bonds(position: AbalonePosition, side: Side) -> int:
    """Count the pairs of a side's marbles that touch."""
    own = position.marbles[side]
    return sum((own & shift(own, axis.number)).bit_count() for axis in AXES)


def _reach(position: AbalonePosition, side: Side) -> list[int]:
    """Return how far each of a side's marbles is from the centre."""
    return [distance(cell, CENTRE) for cell in cells_of(position.marbles[side])]
