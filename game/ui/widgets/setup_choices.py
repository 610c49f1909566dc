"""The rows that choose a game's options, the player's side and the clock."""

from collections.abc import Callable
from functools import partial

from game import words
from game.i18n import _
from game.rules import GAMES
from game.session.clock import USUAL_CONTROLS
from game.session.setup import Setup, SideChoice
from game.ui.render.box import Box
from game.ui.widgets.buttons import CHOICE_HEIGHT, choices
from game.ui.widgets.controls import Controls
from game.ui.widgets.variants import variant_choices

_GAP = 12


def options_height(setup: Setup) -> float:
    """Return the room that `option_choices` needs."""
    return (CHOICE_HEIGHT + _GAP) * len(setup.chosen) - _GAP


def option_choices(
    controls: Controls, box: Box, setup: Setup, choose: Callable[[str, str], object]
) -> None:
    """Paint a row for each of the chosen game's options."""
    for option in GAMES[setup.game].options:
        row, box = box.cut_top(CHOICE_HEIGHT, gap=_GAP)
        chosen, pick = setup.chosen[option.name], partial(choose, option.name)
        if option.numeric:
            title = words.of(setup.game).option_titles()[option.name]
            choices(controls, row, title, {v: v for v in option.choices}, chosen, pick)
        else:
            variant_choices(controls, row, setup.game, chosen, pick)


def side_choices(
    controls: Controls,
    box: Box,
    setup: Setup,
    choose: Callable[[SideChoice], object],
    title: str = "",
) -> None:
    """Paint the choice of a side, under a title that by default says who starts."""
    first, second = words.of(setup.game).sides()
    sides = dict(zip(SideChoice, (first, _("Random"), second), strict=True))
    title = title or _("You play ({side} starts)").format(side=first)
    choices(controls, box, title, sides, setup.side, choose)


def clock_choices(
    controls: Controls, box: Box, setup: Setup, choose: Callable[[str | None], object]
) -> None:
    """Paint the usual clocks, and any other that has been chosen."""
    clocks = {None: _("None")} | {str(control): control.label for control in USUAL_CONTROLS}
    clocks |= {setup.clock: setup.control.label} if setup.control else {}
    choices(controls, box, _("Clock: minutes + seconds a move"), clocks, setup.clock, choose)
