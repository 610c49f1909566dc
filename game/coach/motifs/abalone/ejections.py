"""The motifs about marbles won and lost."""

from game.coach.motif import Finding
from game.coach.motifs.abalone.board import (
    AbaloneCase,
    AbaloneLine,
    Push,
    ejections_by,
    finding,
    named,
    push_at,
    pushes_by,
    said,
    track,
    won,
)
from game.coach.motifs.abalone.shape import price
from game.i18n import _
from game.rules import Side
from game.study.insight.abalone import ejectable_by
from game.study.judgement import SOON

HORIZON = 7
"""An ejection later than this ply is too far off to blame the first move for it."""


def missed_ejection(case: AbaloneCase) -> Finding | None:
    """Find an ejection that the other move makes, if this line ends worse without it."""
    line, other = case.line, case.other
    push = _ejection_at(other, 0)
    if not push or _ejection_at(line, 0):
        return None
    if other.after.outcome():
        text, cost = _("{better} ejects {cell} and wins the game at once."), None
    elif won(line) < won(other) and push in _extra(other, line, case.side):
        text, cost = _("{better} ejects {cell}. After {move}, that marble gets away."), None
    elif cost := price(case):
        text = _("{better} ejects {cell} at once, and {move} waits too long.")
    else:
        return None
    sentences = said(case, text, cell=named(push.ejected)), cost
    return finding(case, _("{mover:You|@} missed an ejection"), sentences, push.ejected)


def greedy(case: AbaloneCase) -> Finding | None:
    """Find an ejection, made or begun by the move, that costs a marble or ground."""
    line, other, side = case.line, case.other, case.side
    push = _ejection_at(line, 0) or _ejection_at(line, 2)
    if not push or _ejection_at(other, 0) or (push.ply and not _starts_on(line, push)):
        return None
    if push.ply and _ejection_at(other, 2):
        return None
    title = _("{mover:You|@} paid too much for a marble")
    if push.ply:
        text = _("{move} goes after {cell} and wins it, but that takes two turns.")
    else:
        text = _("{move} ejects {cell}, but that takes a turn and draws marbles to the edge.")
    places = track(line, push.ejected, push.ply)
    text = said(case, text, cell=named(places[0]))
    waits = places[0] in _fallen(other, side)
    later = said(case, _("After {better}, that marble falls anyway.")) if waits else None
    if (lost := _extra(line, other, side.other)) and won(line) <= won(other):
        cell = track(line, lost[0].ejected, lost[0].ply)[1]
        cost = _("{opponent:You win|@ wins} the marble on {cell} in return.")
        return finding(case, title, (text, later, said(case, cost, cell=named(cell))), cell)
    return (
        finding(case, title, (text, later, ends), push.ejected) if (ends := price(case)) else None
    )


def marble_left(case: AbaloneCase) -> Finding | None:
    """Find a marble that the reply ejects, and that the other line keeps."""
    line, foe = case.line, case.side.other
    push = _ejection_at(line, 1)
    if not (push and push in _losses(case)):
        return None
    if push.ejected & ejectable_by(line.start, foe):
        title = _("{mover:You|@} left a marble to be ejected")
        text = _("The marble on {cell} was in danger, and {reply} ejects it.")
    else:
        title = _("{mover:You|@} exposed a marble")
        text = _("{move} exposes the marble on {cell}, and {reply} ejects it.")
    if push.ejected & ejectable_by(case.other.after, foe):
        cure = _("After {better}, taking it does not pay.")
    else:
        cure = _("After {better} it is safe.")
    text = said(case, text, cell=named(push.ejected), reply=push.move)
    sentences = text, _fatal(line, push), said(case, cure)
    return finding(case, title, sentences, push.pushers | push.pushed, 1)


def driven_off(case: AbaloneCase) -> Finding | None:
    """Find a marble that the opponent attacks and soon ejects, and that the other line keeps."""
    line, foe = case.line, case.side.other
    fall = next((push for push in _losses(case) if 1 < push.ply <= HORIZON), None)
    if not fall:
        return None
    places = track(line, fall.ejected, fall.ply)
    first = next(push for push in pushes_by(line, foe) if places[push.ply] & push.pushed)
    if first.ply < fall.ply:
        text = _(
            "{opponent:You push|@ pushes} the marble on {cell} with {start}, "
            "then {opponent:eject|ejects} it with {reply}. {better} avoids that."
        )
    else:
        text = _(
            "{opponent:You close|@ closes} in on the marble on {cell}, "
            "then {opponent:eject|ejects} it with {reply}. {better} avoids that."
        )
    text = said(case, text, cell=named(places[1]), start=first.move, reply=fall.move)
    title = _("{mover:You|@} let a marble be driven off")
    sentences = [text, _fatal(line, fall)]
    if earlier := _ejection_at(line, 1):
        also = _("On the way, {reply} ejects {cell} too.")
        sentences.append(said(case, also, reply=earlier.move, cell=named(earlier.ejected)))
    return finding(case, title, sentences, places[1] | fall.ejected, fall.ply)


def missed_attack(case: AbaloneCase) -> Finding | None:
    """Find a marble that the other move attacks and soon ejects, and that this line lets go."""
    line, other = case.line, case.other
    falls = _extra(other, line, case.side) if won(line) < won(other) else []
    fall = next((it for it in falls if 0 < it.ply < HORIZON and _starts_on(other, it)), None)
    if not fall:
        return None
    cell = track(other, fall.ejected, fall.ply)[0]
    text = _(
        "{better} goes after the marble on {cell}, which {reply} then ejects. "
        "After {move} it gets away."
    )
    text = said(case, text, cell=named(cell), reply=fall.move)
    return finding(case, _("{mover:You|@} missed an attack"), (text,), cell)


def _fatal(line: AbaloneLine, fall: Push) -> str | None:
    """Return a sentence if an ejection ends the game."""
    return _("That marble decides the game.") if line.positions[fall.ply + 1].outcome() else None


def _ejection_at(line: AbaloneLine, ply: int) -> Push | None:
    push = push_at(line, ply)
    return push if push and push.ejected else None


def _fallen(line: AbaloneLine, side: Side) -> dict[int, Push]:
    """Return a side's ejections in a line, by the cell that the marble had at the start."""
    return {track(line, push.ejected, push.ply)[0]: push for push in ejections_by(line, side)}


def _extra(line: AbaloneLine, other: AbaloneLine, side: Side) -> list[Push]:
    """Return a side's ejections of marbles that the other line spares, if it ejects more."""
    falls, others = _fallen(line, side), _fallen(other, side)
    return [push for cell, push in falls.items() if cell not in others and len(falls) > len(others)]


def _losses(case: AbaloneCase) -> list[Push]:
    """Return the ejections that the mover suffers in this line only, if it ends no better."""
    line, other, foe = case.line, case.other, case.side.other
    if won(line) > won(other):
        return []
    if won(line, SOON) < min(0, won(other, SOON)):
        doomed = {cell for cell, push in _fallen(other, foe).items() if push.ply < SOON}
        return [push for cell, push in _fallen(line, foe).items() if cell not in doomed]
    return _extra(line, other, foe) if price(case) else []


def _starts_on(line: AbaloneLine, fall: Push) -> bool:
    """Say whether a line's first move pushes the marble that falls, or moves one that ejects it."""
    before, after = (track(line, fall.pushers | fall.ejected, fall.ply)[ply] for ply in (0, 1))
    return before != after
