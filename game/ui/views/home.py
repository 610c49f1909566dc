"""The home screen. It draws a `HomeController`."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from game import words
from game.app.home.controller import HomeController
from game.app.home.state import ChooseGame, ChooseOpponent, ChooseOption
from game.app.interface import Tool
from game.app.routes import Route
from game.career.curriculum import with_defaults
from game.career.ladder import Opponent
from game.career.opponents.character import Mood
from game.i18n import _
from game.records import Node, Record
from game.rules import GAMES, Position
from game.ui.art import theme
from game.ui.boards.base import Board
from game.ui.boards.factory import board_for
from game.ui.context.navigator import Navigator
from game.ui.context.services import Services
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.exercises import emblems
from game.ui.views.screen import Screen
from game.ui.widgets import ladder_row
from game.ui.widgets.buttons import Button, button, segments, tooltip
from game.ui.widgets.controls import Callback, Control
from game.ui.widgets.nav_cards import NavCard, link_width, paint_link, paint_nav_card
from game.ui.widgets.overlays import MenuDialog
from game.ui.widgets.pickers import stepper
from game.ui.widgets.portrait import HOP, colour_of, paint_face, paint_stars
from game.ui.widgets.rating_graph import RatingPage, rating_change
from game.ui.widgets.variants import preview

_WIDEST, _HEIGHT = 1140, 694
_INVITATIONS_A_PAGE = 8
_LINK_ICONS = {
    "continue": "history",
    "replay": "step-back",
    "report": "trending-up",
    "resign": "flag",
    "lessons": "graduation-cap",
}
_EMBLEMS = {
    "daily": emblems.DAILY,
    "practise": emblems.PRACTICE,
    "puzzles": emblems.RUSH,
    "invite": emblems.Emblem("qr-code", theme.SKY),
}


@cache
def _board_of(start: Position) -> Board:
    """Return a board that knows every option chosen, which a layout's preview does not."""
    return board_for(Node(start))


class HomeView(Screen):
    """Shows one game's ladder, and the selected opponent large."""

    def __init__(self, services: Services, navigator: Navigator) -> None:
        super().__init__(services, navigator)
        self.controller = HomeController(services.profile, services.setup)
        self.state = self.controller.state()
        self._selected_at = 0.0

    def send(self, command: Any) -> None:
        """Give the controller a command, or the router a route."""
        if isinstance(command, Route):
            self.navigator.open(command)
            return
        self.controller.handle(command)
        self.state = self.controller.state()
        if self.controller.setup is not self.services.setup:
            self.services.setup = self.controller.setup
        if not isinstance(command, ChooseOption):
            self._selected_at = self.age

    def tick(self, seconds: float) -> bool:
        return self.services.animation_age(self.age - seconds - self._selected_at) < HOP

    def paint(self, canvas: Canvas) -> None:
        state = self.state = self.controller.state()  # The date or the language may have changed.
        width = min(_WIDEST, canvas.bounds.width - 2 * theme.MARGIN)
        header, page = Box.around(canvas.bounds.centre, width, _HEIGHT).cut_top(48, gap=20)
        card, page = page.cut_top(366, gap=18)
        strip, page = page.cut_top(ladder_row.HEIGHT, gap=18)
        row, foot = page.cut_top(92, gap=8)
        self._paint_header(canvas, header)
        self._paint_opponent_card(canvas, card)
        ladder_row.paint_ladder(self.controls, strip, state.opponents, state.selected, self._select)
        cards = self._nav_cards()
        for nav_card, place in zip(cards, row.columns(len(cards), gap=12), strict=True):
            paint_nav_card(self.controls, place, nav_card)
        if state.warning:
            line = foot._replace(height=24)
            canvas.text(state.warning, line, theme.SMALL, theme.ACCENT, "centre")

    def escape(self) -> None:
        """Stay: a key pressed once too often should not close the window."""

    def _select(self, opponent: Opponent) -> None:
        """Show an opponent large."""
        self.send(ChooseOpponent(opponent.number))

    def _button(self, tool: Tool, icon: str = "", **style: Any) -> Button:
        """Return a tool's button, which asks first if the tool says so."""
        action = partial(self.use, tool, self.send) if tool.command else None
        return Button(tool.label, action, icon=icon, **style)

    def _paint_header(self, canvas: Canvas, box: Box) -> None:
        """Paint the name, the choice of game, the rating and the row of icons."""
        navigator, middle = self.navigator, box.centre
        font = theme.DISPLAY
        canvas.text("Blocus", box, font)
        canvas.text(".", box.cut_left(canvas.text_width("Blocus", font), 0)[1], font, theme.ACCENT)
        icons = [
            self._button(self.state.lessons, "graduation-cap"),
            Button(_("Watch two engines"), partial(navigator.open_custom, players=0), icon="tv"),
            Button(_("Settings"), navigator.open_settings, icon="settings"),
            Button(_("Quit"), navigator.quit, icon="power"),
        ]
        row, box = box.cut_right(52 * len(icons) - 8)
        change = self.state.change_today
        today, ink = rating_change(change)
        today = _("{change} today").format(change=today) if change else ""
        chip, box = box.cut_right(200, gap=12)
        chip = chip.cut_right(106 + canvas.text_width(today, theme.CAPTION))[0]
        tabs = Box.around(middle, 270, box.height)
        tabs = tabs._replace(left=min(tabs.left, box.right - tabs.width))
        games = {game: words.of(game).name() for game in GAMES}
        segments(self.controls, tabs, games, self.state.game, lambda g: self.send(ChooseGame(g)))
        canvas.card(
            chip, light=self.controls.add(Control(_("Your rating"), chip, self._show_graph))
        )
        tooltip(self.controls, chip, _("Your rating"))
        icon, figures = chip.inset(14, 0).cut_left(20, gap=8)
        canvas.icon("trending-down" if change < 0 else "trending-up", icon.centre, colour=ink)
        canvas.text(str(self.state.rating.value), figures, theme.STRONG)
        canvas.text(today, figures, theme.CAPTION, ink, "right")
        for spec, place in zip(icons, row.inset(0, 2).columns(len(icons), gap=8), strict=True):
            button(self.controls, place, spec)

    def _paint_opponent_card(self, canvas: Canvas, box: Box) -> None:
        """Paint the selected opponent, the ways to play, and the board."""
        opponent, spare = self.state.selected, max(0, box.width - 948)
        canvas.card(box, gradient=colour_of(opponent.seat))
        portrait, box = box.inset(16 + spare / 12, 20).cut_left(
            190 + spare / 4, gap=14 + spare / 16
        )
        board, box = box.cut_right(240 + spare / 4, gap=20 + spare / 8)
        face, below = portrait.inset(0, 14).cut_top(238, gap=0)
        mood, age = Mood.CALM if opponent.unlocked else None, self.age - self._selected_at
        paint_face(canvas, face, opponent.seat, mood, self.services.animation_age(age))
        if opponent.unlocked:
            paint_stars(canvas, below.cut_top(44)[0].centre, 28, opponent.stars)
        links, box = box.cut_bottom(36, gap=20)
        buttons, box = box.cut_bottom(theme.BIG_BUTTON_HEIGHT, gap=12)
        self._paint_description(canvas, box.cut_top(12, gap=0)[1])
        self._paint_play_buttons(buttons)
        self._paint_links(links)
        self._paint_board(canvas, board)

    def _paint_description(self, canvas: Canvas, box: Box) -> None:
        """Paint who the opponent is, and what a game can earn."""
        state, opponent = self.state, self.state.selected
        overline, box = box.cut_top(20, gap=0)
        name, box = box.cut_top(56, gap=0)
        note, line = box.cut_bottom(22, gap=0)
        canvas.text(state.overline.upper(), overline, theme.CAPTION, theme.MUTED)
        canvas.text(opponent.name, name, theme.DISPLAY)
        strength = name.cut_left(canvas.text_width(opponent.name, theme.DISPLAY), gap=12)[1]
        strength = strength._replace(top=strength.top + 9)
        canvas.text(str(opponent.seat.rating), strength, theme.LEAD, theme.MUTED)
        canvas.paragraph(opponent.character.motto, line, theme.LEAD)
        text = state.note or " ".join(
            _board_of(with_defaults(self.controller.setup).start).tagline()
        )
        canvas.text(text, note, theme.SMALL, theme.ACCENT)

    def _paint_play_buttons(self, box: Box) -> None:
        """Paint the big button, and the two beside it."""
        state, controls = self.state, self.controls
        custom, box = box.cut_right(box.height - 6)
        two, play = box.cut_right(156)
        icon = "play" if state.play.command else "lock"
        button(controls, play, self._button(state.play, icon, primary=True, captioned=True))
        button(controls, two, self._button(state.two_players, "users", captioned=True))
        spec = Button(_("Custom game"), self.navigator.open_custom, icon="sliders-horizontal")
        button(controls, custom, spec)

    def _paint_links(self, box: Box) -> None:
        """Paint the links. The longer of two is cut short if there is no room."""
        links = [
            self._button(tool, _LINK_ICONS[tool.name], lit=tool.name == "lessons")
            for tool in self.state.links
        ]
        room = box.width - min(link_width(self.controls, link) for link in links) - 8
        room = room if len(links) > 1 else box.width
        for link in links:
            place, box = box.cut_left(min(room, link_width(self.controls, link)), gap=8)
            paint_link(self.controls, place, link)

    def _paint_board(self, canvas: Canvas, box: Box) -> None:
        """Paint the board that will be played on, over its options."""
        options = self.state.options
        rows, box = box.cut_bottom(42 * len(options) - 6, gap=12)
        preview(self.state.game, options[0].value).paint(canvas, box, bare=True)
        for name, title, labels, value in options:
            row, rows = rows.cut_top(36, gap=6)
            row = Box.around(row.centre, 240, row.height)
            stepper(self.controls, row, title, labels, value, partial(self._choose_option, name))

    def _choose_option(self, name: str, value: str) -> None:
        """Change the board."""
        self.send(ChooseOption(name, value))

    def _nav_cards(self) -> list[NavCard]:
        """Return the cards at the foot of the screen."""
        cards = []
        for tool, detail in self.state.cards:
            action = partial(self.send, tool.command)
            if tool.name == "invite" and self.state.invitations:
                action = partial(self._list_invitations, self.state.invitations, action)
            count = self.state.due if tool.name == "practise" else 0
            done = tool.name == "daily" and self.state.daily_solved
            cards.append(NavCard(tool.label, detail, *_EMBLEMS[tool.name], action, count, done))
        study = NavCard(
            _("Study"), _("Your games and archives"), "library", emblems.LEVEL.colour, self._study
        )
        return [*cards, study]

    def _list_invitations(self, tools: Sequence[Tool], invite: Callback) -> None:
        """Offer the unfinished games with friends, a page at a time, and a new invitation."""
        page, rest = tools[:_INVITATIONS_A_PAGE], tools[_INVITATIONS_A_PAGE:]
        more = Button(_("More"), partial(self._list_invitations, rest, invite) if rest else None)
        new = Button(_("New invitation"), invite)
        self.dialog = MenuDialog([*map(self._button, page), more, new])

    def _show_graph(self) -> None:
        """Show the rating's history."""
        self.dialog = RatingPage(self.state.game, self.state.rating, self.state.opponents)

    def _study(self) -> None:
        """List the ways to look at games and positions."""
        navigator, back = self.navigator, self.navigator.open_home
        start = with_defaults(self.controller.setup).start
        ways = [
            Button(_("Library"), navigator.open_library),
            self._button(self.state.report),
            Button(_("Analysis board"), partial(navigator.new_study, Record(Node(start)), back)),
            Button(_("Open a file"), navigator.ask_for_file),
            Button(_("Paste a game"), navigator.paste),
            Button(_("Position editor"), partial(navigator.open_editor, start, back)),
        ]
        self.dialog = MenuDialog(ways)
