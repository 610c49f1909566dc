"""The choice of a board size or of a layout."""

from collections.abc import Callable
from functools import cache

from game import words
from game.i18n import _
from game.records import Node
from game.rules import GAMES
from game.ui.art import theme
from game.ui.boards.base import Board
from game.ui.boards.factory import BOARDS, board_for
from game.ui.render.box import Box
from game.ui.widgets.buttons import choices, option_boxes
from game.ui.widgets.controls import Controls


@cache
def preview(game: str, variant: str) -> Board:
    """Return the board that stands for a variant."""
    return board_for(BOARDS[game].preview_node(Node(GAMES[game].starts[variant])))


def variant_choices(
    controls: Controls, box: Box, name: str, chosen: str, choose: Callable[[str], object]
) -> None:
    """Paint a game's sizes as numbers, or its layouts as small boards."""
    game, canvas = GAMES[name], controls.canvas
    if (option := game.options[0]).numeric:
        title = words.of(name).option_titles()[option.name]
        choices(controls, box, title, {value: value for value in option.choices}, chosen, choose)
        return

    def picture(variant: str, place: Box) -> None:
        preview(name, variant).paint(canvas, place.inset(1.5), bare=True)

    names = {variant: words.of(name).choice(game.option, variant) for variant in game.starts}
    places = dict(zip(names, option_boxes(box, len(names)), strict=True))
    shown = next((v for v, place in places.items() if place.holds(controls.pointer)), chosen)
    tournament = shown == game.tournament_variant
    title = _("{layout}, the tournament layout") if tournament else _("Layout: {layout}")
    choices(controls, box, title.format(layout=names[shown]), names, chosen, choose, picture)
    star = places[game.tournament_variant]
    canvas.text("★", Box(star.right - 13, star.top - 3, 16, 14), theme.Font(11), theme.ACCENT)
