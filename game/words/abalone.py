"""The words of Abalone."""

from collections.abc import Mapping, Sequence

from game.i18n import _, ngettext
from game.rules import Position, Side
from game.rules.abalone import AbalonePosition


def name() -> str:
    """Name the game."""
    return _("Abalone")


def sides() -> tuple[str, str]:
    """Name the sides by their colours."""
    return _("Black"), _("White")


def standing(position: Position, side: Side) -> str:
    """Say how a side is doing."""
    assert isinstance(position, AbalonePosition)
    return ngettext("{count} marble won", "{count} marbles won", position.won(side))


def move_help() -> str:
    """Say how a move is typed."""
    return _(
        "Type the rear marble and its next cell (c3c4), or for a broadside\n"
        "both ends and where the first one lands (c3c5d4)."
    )


def option_titles() -> Mapping[str, str]:
    """Name the options."""
    return {"layout": _("Layout"), "goal": _("Marbles to win")}


def choice(option: str, value: str, /) -> str:
    """Name an option's value."""
    if option == "goal":
        return _("First to {count}").format(count=value)
    return {
        "standard": _("Standard"),
        "belgian": _("Belgian Daisy"),
        "german_daisy": _("German Daisy"),
        "dutch_daisy": _("Dutch Daisy"),
        "swiss_daisy": _("Swiss Daisy"),
        "alien": _("Alien"),
        "the_wall": _("The Wall"),
        "domination": _("Domination"),
        "infiltration": _("Infiltration"),
    }[value]


def rules(position: Position, /) -> Sequence[tuple[str, str]]:
    """Return the rules of the game that a position is from, each under its name."""
    assert isinstance(position, AbalonePosition)
    return (
        (
            _("Aim"),
            ngettext(
                "Push an enemy marble off the board. Black starts.",
                "Push {count} enemy marbles off the board. Black starts.",
                position.goal,
            ),
        ),
        (
            _("Move"),
            _(
                "Move one, two or three adjacent marbles in a line by one cell, along the line or"
                " broadside. You may not move your own marble off."
            ),
        ),
        (
            _("Sumito"),
            _(
                "Along its line, two marbles push one, and three push one or two, into an empty"
                " cell or off the board. A broadside move never pushes."
            ),
        ),
        (
            _("Pac"),
            _(
                "Equal numbers cannot push. Nor can a line of four, or a line with your own marble"
                " behind the enemy's."
            ),
        ),
        (
            _("Ending"),
            _(
                "The ejection that reaches the goal wins, and having no move loses. The same"
                " position three times, or 100 moves each without an ejection, is a draw."
            ),
        ),
    )
