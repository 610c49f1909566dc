"""Each game's rules, on one page."""

from collections.abc import Sequence

from game.i18n import _


def rules_of(game: str) -> Sequence[tuple[str, str]]:
    """Return a game's rules, each under its name."""
    return {"blocus": _blocus, "abalone": _abalone}[game]()


def _blocus() -> Sequence[tuple[str, str]]:
    """Return the rules of Blocus."""
    return (
        (_("Aim"), _("Leave the other pawn no cell to step to. There are no draws.")),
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


def _abalone() -> Sequence[tuple[str, str]]:
    """Return the rules of Abalone."""
    return (
        (_("Aim"), _("Push six enemy marbles off the board. Black starts.")),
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
                "The sixth ejection wins, and having no move loses. The same position three times,"
                " or 200 moves without an ejection, is a draw."
            ),
        ),
    )
