"""The characters who play Abalone, and what they react to."""

from collections.abc import Iterator

from game.career.opponents.character import Character, Mood, Reaction
from game.i18n import _
from game.rules import Move, Side
from game.rules.abalone import ABALONE, GOAL, LAYOUT, AbalonePosition
from game.study.insight.abalone import targets

DEFAULTS = {LAYOUT.name: ABALONE.tournament_variant, GOAL.name: "3"}
RATED = {GOAL.name: ("3", "6")}


def default_name() -> str:
    """Name the game with its usual options."""
    return _("Quick Abalone")


def characters() -> list[Character]:
    """Return the ladder's characters, from the first."""
    lines = {
        "Guppy": (
            _("Swims after whatever you moved last, even to the very edge."),
            _("Ooh, marbles! Wait for me!"),
        ),
        "Coco": (
            _("Answers your move with its mirror image, wherever that leads."),
            _("Pretty move! Pretty move!"),
        ),
        "Pinch": (
            _("Pushes whatever can be pushed, and asks questions later."),
            _("Out of my way."),
        ),
        "Bernie": (
            _("Sends marbles out one at a time. They like their own company."),
            _("Oh. A visitor."),
        ),
        "Salsa": (
            _("Sidesteps in pairs and threes, just when you were about to push."),
            _("And a step to the side!"),
        ),
        "Finn": (
            _("Circles round the outside, looking for a straggler."),
            _("Come on in, the water's fine."),
        ),
        "Bosco": (
            _("Lines up three marbles, and sails them straight ahead."),
            _("Full steam ahead!"),
        ),
        "Coral": (
            _("Grows a reef of threes that nothing can push."),
            _("Good things grow slowly."),
        ),
        "Shelly": (
            _("Draws back from every fight, until you reach too far."),
            _("Knock all you like."),
        ),
        "Stella": (
            _("Settles in the centre, and leaves you the edge."),
            _("The middle is taken, darling."),
        ),
        "Lux": (
            _("Creeps round your marbles, and catches them in a sandwich."),
            _("Follow the pretty light."),
        ),
        "Triton": (
            _("The engine at full strength. The tide only goes one way."),
            _("Few come this deep."),
        ),
    }
    return [Character(name, *words) for name, words in lines.items()]


def reactions(before: AbalonePosition, move: Move, me: Side) -> Iterator[Reaction]:
    """Yield one side's reactions to a move by either side, the most important first."""
    after, mover = before.play(move), before.side
    pushed = [slide for slide in before.effects(move).slides if slide.side != mover]
    if any(slide.ejected for slide in pushed):
        yield _ejection(after, mover, me)
    elif mover == me:
        if targets(after, me) and not targets(before, me):
            yield Reaction(Mood.SMUG, (_("Mind the edge."), _("That one looks wobbly.")))
        elif targets(before, me.other) and not targets(after, me.other):
            yield Reaction(Mood.CALM, (_("Not that one, you don't."), _("Phew. That was close.")))
        elif len(pushed) == 2:
            yield Reaction(Mood.SMUG, (_("Three beats two."),))
    elif targets(before, mover):
        yield Reaction(Mood.CALM, (_("You could have had one there."), _("Spared! Thank you.")))
    elif targets(after, mover):
        yield Reaction(Mood.WORRIED, (_("That's a long way down."), _("Not so near the edge!")))
    elif pushed:
        yield Reaction(Mood.WORRIED, (_("No shoving!"), _("I was standing there.")))


def _ejection(after: AbalonePosition, mover: Side, me: Side) -> Reaction:
    """Return the reaction to an ejection, given the new score."""
    last, level = after.won(mover) == after.goal - 1, after.won(me) == after.won(me.other)
    remarks: tuple[str, ...]
    if mover == me:
        remarks = _("Splash!"), _("Over it goes."), _("One for my collection."), _("Overboard!")
        remarks = (_("Now we're even."),) if level else remarks
        return Reaction(Mood.SMUG, (_("One more and I win."),) if last else remarks, urgent=True)
    remarks = _("That marble had a family."), _("Ouch!"), _("I was using that!"), _("Come back!")
    remarks = (_("There goes my lead."),) if level else remarks
    remarks = (_("I can't spare another."),) if last else remarks
    return Reaction(Mood.SHOCKED, remarks, urgent=True)
