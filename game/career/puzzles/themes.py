"""The ideas that puzzles are sorted by, and their words."""

from enum import StrEnum, auto
from typing import NamedTuple

from game.i18n import _


class Theme(StrEnum):
    """An idea that a solution shows. Each game uses only some of them."""

    GAIN = auto()
    SAVE = auto()
    SIXTH = auto()
    FORK = auto()
    DRIVE = auto()
    BROADSIDE = auto()
    COUNTER = auto()
    ONCE = auto()
    SHORT = auto()
    CORNER = auto()
    OPEN = auto()
    BLOCK = auto()
    WALL = auto()
    ESCAPE = auto()
    QUIET = auto()
    LONG = auto()


class ThemeWords(NamedTuple):
    """What a player reads about a theme."""

    name: str
    idea: str


def wording(theme: Theme) -> ThemeWords:
    """Name a theme, and give its idea in a line."""
    return ThemeWords(
        *{
            Theme.GAIN: (_("Win a marble"), _("Eject one, and lose none.")),
            Theme.SAVE: (_("Save a marble"), _("Find the defence that holds.")),
            Theme.SIXTH: (_("The last marble"), _("Finish the game.")),
            Theme.FORK: (_("Double threat"), _("Attack two marbles at once.")),
            Theme.DRIVE: (_("Push first"), _("Drive them to the edge.")),
            Theme.BROADSIDE: (_("Broadside"), _("Move side by side.")),
            Theme.COUNTER: (_("Counter-push"), _("Defend by pushing back.")),
            Theme.ONCE: (_("The last exit"), _("One move ends it.")),
            Theme.SHORT: (_("Quick trap"), _("Two turns, and no exit.")),
            Theme.CORNER: (_("Cornered"), _("The hunt ends in a corner.")),
            Theme.OPEN: (_("In the open"), _("A trap away from the edge.")),
            Theme.BLOCK: (_("Body block"), _("Your pawn closes an exit.")),
            Theme.WALL: (_("The wall"), _("Split the board, and outlast.")),
            Theme.ESCAPE: (_("Narrow escape"), _("Win while nearly trapped.")),
            Theme.QUIET: (_("Quiet move"), _("No threat yet, and no defence.")),
            Theme.LONG: (_("Long hunt"), _("Four turns or more.")),
        }[theme]
    )
