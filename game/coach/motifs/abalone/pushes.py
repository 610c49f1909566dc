"""The motifs about a push that the move allows or passes up."""

from game.coach.motif import Finding
from game.coach.motifs.abalone.board import (
    EDGE,
    MIDDLE,
    AbaloneCase,
    AbaloneLine,
    Push,
    allows,
    apart,
    entered,
    finding,
    left,
    named,
    push_at,
    pushes_by,
    said,
    track,
)
from game.coach.motifs.abalone.shape import price
from game.i18n import _
from game.rules import Side
from game.rules.abalone.geometry import shift
from game.study.insight.abalone import ejectable_by

LEAST_CUT = 2
"""A cut parts at least this many marbles from the rest."""


def group_cut(case: AbaloneCase) -> Finding | None:
    """Find a push, among the opponent's next two moves, that splits a group for good."""
    line, side = case.line, case.side
    lasting = apart(line.end, side).bit_count() - apart(case.other.end, side).bit_count()
    for push in filter(None, (_new_push(case), _prepared_push(case))):
        before, after = (apart(it, side).bit_count() for it in line.positions[push.ply :][:2])
        if min(after - before, lasting) < LEAST_CUT:
            continue
        if push.ply == 1:
            text = _("{opponent:You push|@ pushes} into {cells} with {reply}.")
        else:
            text = _("After {first}, {opponent:you push|@ pushes} into {cells} with {reply}.")
        cut = _(
            "That cuts {count} of {mover:your|@'s} marbles off from the rest. {better} prevents it."
        )
        text = _said(case, f"{text} {cut}", push, first=line.moves[1], count=after - before)
        return finding(case, _("{mover:Your|@'s} group was cut in two"), (text,), push.pushed)
    return None


def weakened_line(case: AbaloneCase) -> Finding | None:
    """Find a push that the move allows by taking the last marble from behind a line."""
    line, push = case.line, _new_push(case)
    if not (push and push.beyond & left(line)) or allows(line.start, case.side.other, push):
        return None
    text = _(
        "The marble on {support} was backing up {cells}. Without it, "
        "{opponent:you push|@ pushes} with {reply}."
    )
    text = _said(case, text, push, support=named(push.beyond))
    title = _("{mover:You|@} weakened a line")
    return _with_outcome(case, line, push, title, text, push.pushed | push.beyond)


def into_push(case: AbaloneCase) -> Finding | None:
    """Find a push that the opponent did not have before the move."""
    push = _new_push(case)
    if not push or allows(case.line.start, case.side.other, push):
        return None
    text = _(
        "{move} leaves {cells} facing a longer line, and {opponent:you push|@ pushes} with {reply}."
    )
    title, text = _("{mover:You|@} walked into a push"), _said(case, text, push)
    return _with_outcome(case, case.line, push, title, text, push.pushers | push.pushed)


def ignored_push(case: AbaloneCase) -> Finding | None:
    """Find a push that the opponent threatened, and that only the other move answers."""
    line, foe = case.line, case.side.other
    push = push_at(line, 1)
    if not (push and allows(line.start, foe, push)):
        return None
    if _new_push(case):
        cure = _("{better} would prevent it.")
    elif price(case) and _effect(case, line, push) and not _played(case.other, foe, push):
        cure = _("After {better} it would not pay.")
    else:
        return None
    text = _(
        "{opponent:You were|@ was} threatening to push {cells} with {reply}, "
        "and {move} lets it happen."
    )
    title, text = _("{mover:You|@} ignored a threat"), _said(case, text, push)
    found = _with_outcome(case, line, push, title, text, push.pushers | push.pushed)
    return found and found._replace(text=f"{found.text} {said(case, cure)}")


def missed_push(case: AbaloneCase) -> Finding | None:
    """Find a push that the other move makes or lines up, and this line makes late or never."""
    line, other, side = case.line, case.other, case.side
    push = push_at(other, 0) or push_at(other, 2)
    rival = push_at(line, 0)
    if not push or (rival and _effect(case, line, rival) and not price(case)):
        return None
    if not (own := _played(line, side, push)):
        if not push.ply:
            text = _("{better} pushes {cells}.")
        elif push.pushers & entered(other) and not allows(line.after, side, push):
            text = _("{better} lines up a push on {cells}, which follows with {reply}.")
        else:
            return None
    elif own.ply > push.ply:
        text = _(
            "{better} pushes {cells} at once, before {opponent:you have|@ has} time for {first}."
        )
    else:
        return None
    title = _("{mover:You|@} missed a strong push")
    text = _said(case, text, push, first="".join(line.moves[1:2]))
    return _with_outcome(case, other, push, title, text, push.pushed)


def hasty_push(case: AbaloneCase) -> Finding | None:
    """Find a push by the move that is soon hit from the side, or that achieves nothing."""
    line, foe, own = case.line, case.side.other, push_at(case.line, 0)
    if not own or own.ejected:
        return None
    title = _("{mover:You|@} pushed too soon")
    for push in filter(None, (push_at(line, 1), push_at(line, 3))):
        places = track(line, push.pushed, push.ply)
        cells = shift(own.pushers, own.step) & places[1] & push.pushed
        if cells and abs(push.step) != abs(own.step) and not _played(case.other, foe, push):
            text = _(
                "{move} pushes, but leaves {cells} open from the side, "
                "where {opponent:you push|@ pushes} with {reply}."
            )
            text = said(case, text, cells=named(cells), reply=push.move)
            sentences = text, _effect(case, line, push), price(case)
            return finding(case, title, sentences, cells)
    if _effect(case, line, own) or push_at(case.other, 0) or not (cost := price(case)):
        return None
    text = _("{move} pushes {cells}, but that threatens nothing and costs a turn.")
    return finding(case, title, (_said(case, text, own), cost), shift(own.pushed, own.step))


def slow_move(case: AbaloneCase) -> Finding | None:
    """Find a push that the opponent has time to line up, and the other line never allows."""
    line, push = case.line, _prepared_push(case)
    if not (push and push.pushers & entered(line, 1)) or allows(line.after, case.side.other, push):
        return None
    text = _(
        "{move} gives {opponent:you|@} time to line up with {first}, "
        "then push {cells} with {reply}."
    )
    text = _said(case, text, push, first=line.moves[1])
    title = _("{mover:You|@} allowed an attack to build up")
    return _with_outcome(case, line, push, title, text, push.pushed)


def _played(line: AbaloneLine, side: Side, push: Push) -> Push | None:
    """Return a side's repeat of a push among its first two moves in a line."""
    return next((it for it in pushes_by(line, side) if it.ply <= 3 and it.repeats(push)), None)


def _new_push(case: AbaloneCase) -> Push | None:
    """Return the opponent's reply, if it is a push that the other move does not allow."""
    push = push_at(case.line, 1)
    return push if push and not allows(case.other.after, case.side.other, push) else None


def _prepared_push(case: AbaloneCase) -> Push | None:
    """Return the opponent's second move, if it is a push that the other line never allows."""
    push, foe = push_at(case.line, 3), case.side.other
    chances = case.other.positions[1:4:2]
    return push if push and not any(allows(it, foe, push) for it in chances) else None


def _effect(case: AbaloneCase, line: AbaloneLine, push: Push) -> str | None:
    """Return a sentence on what a push achieves at once, if anything."""
    before, after = line.positions[push.ply :][:2]
    side, foe = before.side, before.side.other
    if cells := ejectable_by(after, side) & ~ejectable_by(before, side):
        text = _("That push threatens to eject {cells}.")
    elif apart(after, foe).bit_count() > apart(before, foe).bit_count():
        text = _("That push splits {who:your|@'s} marbles.")
    elif (cells := MIDDLE & entered(line, push.ply)) and not push.beyond & MIDDLE:
        text = _("That push takes {cells}, in the centre.")
    elif (cells := EDGE & push.beyond) and not push.pushed & EDGE:
        text = _("That push drives a marble to the edge, on {cells}.")
    else:
        return None
    who = case.people["mover" if foe == case.side else "opponent"]
    return text.format(cells=named(cells), who=who)


def _said(case: AbaloneCase, text: str, push: Push, **fields: object) -> str:
    """Fill in a message about a push."""
    return said(case, text, cells=named(push.pushed), reply=push.move, **fields)


def _with_outcome(
    case: AbaloneCase, line: AbaloneLine, push: Push, title: str, text: str, cells: int
) -> Finding | None:
    """Add what comes of a push. One that changes nothing visible is no reason.

    Nor is one that shows only in the end, when the other move is a push that tells at once.
    """
    effect, cost, better = _effect(case, line, push), price(case), push_at(case.other, 0)
    if push.ejected or not (effect or cost):
        return None
    if not effect and better and not better.ejected and _effect(case, case.other, better):
        return None
    return finding(case, title, (text, effect, cost), cells)
