"""What the list of lessons and the list of puzzles share."""

from abc import abstractmethod
from functools import partial

from game import words
from game.app.routes import Route
from game.i18n import _
from game.rules import GAMES
from game.ui.art import theme
from game.ui.context.navigator import Back, Navigator
from game.ui.context.services import Services
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.screen import Screen
from game.ui.widgets import cards
from game.ui.widgets.buttons import Button, button, segments
from game.ui.widgets.controls import Callback, Control

GAP = 14


class MenuScreen(Screen):
    """A page of cards for one game. Each opens a screen that comes back here."""

    game: str

    def __init__(
        self, services: Services, navigator: Navigator, game: str, back: Back | None = None
    ) -> None:
        super().__init__(services, navigator)
        self._back = back or navigator.open_home
        self.choose(game)

    @abstractmethod
    def choose(self, game: str) -> None:
        """Show a game, as the player's files now have it."""

    def on_show_view(self) -> None:
        self.choose(self.game)

    def escape(self) -> None:
        self._back()

    def opener(self, route: object) -> Callback | None:
        """Return what opens a route, if it is one."""
        back = partial(self.navigator.go, self)
        return partial(self.navigator.open, route, back) if isinstance(route, Route) else None

    def paint_header(self, canvas: Canvas, title: str) -> tuple[Box, Box]:
        """Paint the way back, a title and the choice of game. Return that row, and the rest."""
        bounds = canvas.bounds
        page = Box.around(bounds.centre, min(bounds.width - 2 * theme.MARGIN, 1096), 690)
        header, page = page.cut_top(48, gap=22)
        back, rest = header.cut_left(header.height, gap=16)
        button(self.controls, back, Button(_("Back"), self.escape, icon="arrow-left"))
        canvas.text(title, rest, theme.TITLE)
        names = {game: words.of(game).name() for game in GAMES}
        switch = Box.around(header.centre, 290, header.height)
        segments(self.controls, switch, names, self.game, self.choose)
        return header, page

    def paint_card(
        self,
        box: Box,
        name: str,
        click: Callback | None,
        gradient: theme.Colour | None = None,
        group: str = "",
    ) -> Box:
        """Paint a card that can be clicked, and return its inside."""
        assert click
        light = self.controls.add(Control(name, box, click, group=group))
        self.controls.canvas.card(box, gradient, light)
        return box.inset(cards.PADDING)
