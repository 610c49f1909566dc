"""The words of Blocus."""

from collections.abc import Mapping, Sequence

from game.i18n import _, ngettext
from game.rules import Position, Side


def name() -> str:
    """Name the game."""
    return _("Blocus")


def sides() -> tuple[str, str]:
    """Name the sides by their colours."""
    return _("Amber"), _("Blue")


def standing(position: Position, side: Side) -> str:
    """Say how a side is doing."""
    if (count := position.standing(side)) is None:
        return _("Not placed yet")
    return ngettext("{count} exit", "{count} exits", count)


def move_help() -> str:
    """Say how a move is typed."""
    return _("Place your pawn with a cell (b2). Then step and condemn in one line (b3/a1).")


def option_titles() -> Mapping[str, str]:
    """Name the options."""
    return {"size": _("Board size")}


def choice(_option: str, value: str, /) -> str:
    """Name an option's value."""
    return f"{value}×{value}"


def rules(_position: Position, /) -> Sequence[tuple[str, str]]:
    """Return the rules, each under its name."""
    return (
        (_("Aim"), _("Leave the other pawn no exit: no cell to step to. There are no draws.")),
        (_("Opening"), _("Amber places a pawn on any cell, then Blue on any other.")),
        (
            _("Step"),
            _(
                "On your turn, step to one of the eight adjacent cells that is neither condemned"
                " nor occupied. A diagonal step may pass between two condemned cells."
            ),
        ),
        (
            _("Condemn"),
            _("Then you must condemn a free cell: any one, the one just left included."),
        ),
        (_("Ending"), _("A player who cannot step on their turn loses.")),
    )
