"""The characters who play Blocus, and what they react to."""

from collections.abc import Iterator

from game.career.opponents.character import Character, Mood, Reaction
from game.i18n import _
from game.rules import Move, Side
from game.rules.blocus import SIZE, BlocusPosition
from game.study.insight.blocus import rooms

DEFAULTS = {SIZE.name: SIZE.default}
RATED = {SIZE.name: tuple(size for size in SIZE.choices if int(size) >= 6)}
"""Smaller boards are solved, so that the side decides the game."""


def default_name() -> str:
    """Name the game with its usual options, if that has a name of its own."""
    return ""


def characters() -> list[Character]:
    """Return the ladder's characters, from the first."""
    lines = {
        "Pip": (
            _("Runs straight at you, and forgets to keep an exit."),
            _("Is it tag? I love tag!"),
        ),
        "Echo": (
            _("Answers your step with its mirror image, wherever that leads."),
            _("After you. After you."),
        ),
        "Vex": (
            _("Trips you up by condemning the cell straight ahead of your last step."),
            _("Mind your step."),
        ),
        "Moss": (
            _("Keeps as far from you as the board allows."),
            _("You stay there. I'll stay here."),
        ),
        "Tango": (
            _("Moves on the diagonal, and slips through gaps that you thought were shut."),
            _("Shall we dance?"),
        ),
        "Fen": (
            _("Sneaks round the outside while you guard the middle."),
            _("Don't mind me."),
        ),
        "Major": (
            _("Picks a direction and marches. Turning is for other people."),
            _("Forward, march!"),
        ),
        "Brick": (
            _("Condemns cells in a row until you are on the wrong side of a wall."),
            _("Nice board. It needs a wall."),
        ),
        "Sage": (
            _("Keeps every exit open, and waits for you to run out of yours."),
            _("I am in no hurry."),
        ),
        "Sol": (
            _("Condemns the centre first, and leaves you to orbit the hole."),
            _("Everything turns round me."),
        ),
        "Onyx": (
            _("Leaves your exits alone, and takes the cells that they lead to."),
            _("Go wherever you like."),
        ),
        "Oracle": (
            _("The engine at full strength. Sees the end long before you do."),
            _("I have been expecting you."),
        ),
    }
    return [Character(name, *words) for name, words in lines.items()]


def reactions(before: BlocusPosition, move: Move, me: Side) -> Iterator[Reaction]:
    """Yield one side's reactions to a move by either side, the most important first."""
    after = before.play(move)
    if not all(before.pawns):
        return
    if (sizes := rooms(after, me)) and not rooms(before, me):
        mine, yours = sizes
        if mine > yours:
            counted = _("My cells: {mine}. Yours: {yours}.").format(mine=mine, yours=yours)
            yield Reaction(Mood.SMUG, (counted, _("I'll take the bigger room.")), urgent=True)
        elif mine < yours:
            cries = _("Why is your room bigger?"), _("Wrong side of the wall!")
            yield Reaction(Mood.SHOCKED, cries, urgent=True)
    exits = after.standing(after.side)
    if before.side == me and exits == 1:
        remarks = _("One exit. Take it."), _("That is your last exit."), _("Feeling cramped?")
        yield Reaction(Mood.SMUG, remarks)
    elif before.side == me and exits == 2:
        yield Reaction(Mood.CALM, (_("Two exits left. I counted."), _("Left or right?")))
    elif exits == 1:
        robbed = before.exits(me) & ~after.tiles
        cry = _("Hey, I needed that cell.") if robbed else _("It's tight in here.")
        yield Reaction(Mood.SHOCKED, (_("Only one exit!"), cry), urgent=True)
    elif exits == 2:
        yield Reaction(Mood.WORRIED, (_("Two exits is plenty. Isn't it?"), _("Give me some room.")))
    pawn = after.pawn(before.side)
    if pawn and set(pawn) <= {0, after.size - 1}:
        if before.side == me:
            yield Reaction(Mood.WORRIED, (_("I meant to be in this corner."),))
        else:
            yield Reaction(Mood.SMUG, (_("A corner? Brave."),))
