"""The first screen: which game, on what board, against whom."""

from dataclasses import replace
from functools import partial
from typing import Any

from pyglet.math import Vec2

from game import words
from game.career.pairing import Pairing
from game.engine.backends import backend_class
from game.engine.levels import LEVELS
from game.i18n import _
from game.records import RecordError
from game.rules import GAMES
from game.session import narration
from game.session.clock import USUAL_CONTROLS
from game.session.setup import SideChoice
from game.ui import theme
from game.ui.art import shapes
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.navigator import Navigator
from game.ui.services import Services
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import CHOICE_HEIGHT, Button, button, button_row, choices
from game.ui.widgets.controls import Control
from game.ui.widgets.variants import preview, variant_choices


class MenuView(Screen):
    """Edits the `Setup`."""

    def __init__(self, services: Services, navigator: Navigator) -> None:
        super().__init__(services, navigator)
        games = services.profile.games
        self._last = next(map(games.load, games.paths()), None)
        self._unfinished = games.last_unfinished()
        self._warning = ""
        if isinstance(self._last, RecordError):
            self._warning = _("The last saved game is damaged: see Past games")
        elif backend_class().name != "native":
            self._warning = _(
                "No native engine: the Python engine plays, and its upper levels are weaker"
            )

    def paint(self, canvas: Canvas) -> None:
        page = Box.around(canvas.bounds.centre, 944, 690)
        logo, page = page.cut_top(62, gap=0)
        motto, page = page.cut_top(26, gap=22)
        corner = logo.cut_right(280)[0].inset(0, 10)
        canvas.text("Blocus", logo, theme.LOGO)
        canvas.text(_("Two games of space and patience"), motto, theme.LEAD, theme.MUTED)
        body, page = page.cut_top(474, gap=30)
        options, cards = body.cut_right(372, gap=30)
        studies, cards = cards.cut_bottom(56, gap=12)
        for game, card in zip(GAMES, cards.columns(len(GAMES), gap=16), strict=True):
            self._paint_card(canvas, card, game)
        self._paint_options(options)
        self._paint_studies(studies)
        self._paint_footer(canvas, page)
        ways_out = [
            Button(_("Settings"), self.navigator.open_settings),
            Button(_("Quit"), self.navigator.quit),
        ]
        button_row(self.controls, corner, ways_out)

    def escape(self) -> None:
        """Stay: a key pressed once too often should not close the window."""

    def _set(self, **changes: Any) -> None:
        """Change some of the choices."""
        self.services.setup = replace(self.services.setup, **changes)

    def _paint_card(self, canvas: Canvas, box: Box, game: str) -> None:
        """Paint a game, on the board that is chosen for it."""
        setup, name = self.services.setup, words.of(game).name()
        light = self.controls.add(Control(name, box, partial(self._set, game=game)))
        canvas.panel(box, theme.mix(theme.PANEL, theme.WHITE, light / 3), radius=18)
        if game == setup.game:
            canvas.outline(box, theme.ACCENT, radius=18)
            canvas.spot(shapes.tick, Vec2(box.right - 32, box.top + 309), 20, tint=theme.ACCENT)
        picture, text = box.inset(16, 22).cut_top(254, gap=16)
        text = text.inset(6, 0)
        board = preview(game, GAMES[game].among(setup.options)[GAMES[game].option])
        board.paint(canvas, picture, bare=True)
        title, text = text.cut_top(34, gap=6)
        canvas.text(name, title, theme.Font(23, bold=True))
        for line in board.blurb():
            strip, text = text.cut_top(22, gap=0)
            canvas.text(line, strip, theme.Font(14), theme.MUTED)

    def _paint_options(self, box: Box) -> None:
        """Paint the choices, and the button that starts the game."""
        setup, controls = self.services.setup, self.controls
        play, box = box.cut_bottom(56)
        rows = [
            Box(box.left, box.top - 4 + 82 * index, box.width, CHOICE_HEIGHT) for index in range(5)
        ]

        option = GAMES[setup.game].option

        def set_variant(variant: str) -> None:
            self.services.setup = setup.with_option(option, variant)

        variant_choices(controls, rows[0], setup.game, setup.chosen[option], set_variant)
        players = {1: _("One player"), 2: _("Two players"), 0: _("Watch")}
        choices(
            controls, rows[1], _("Players"), players, setup.players, lambda n: self._set(players=n)
        )
        alone = setup.players == 1
        levels = {level: str(level) for level in LEVELS}
        set_level = (lambda level: self._set(level=level)) if setup.players < 2 else None
        choices(controls, rows[2], words.level_name(setup.level), levels, setup.level, set_level)
        seats = {
            SideChoice.FIRST: _("First"),
            SideChoice.RANDOM: _("Random"),
            SideChoice.SECOND: _("Second"),
        }
        set_seat = (lambda seat: self._set(side=seat)) if alone else None
        choices(controls, rows[3], _("You play"), seats, setup.side, set_seat)
        clocks = {None: _("None")} | {str(control): control.label for control in USUAL_CONTROLS}
        title = _("Clock: minutes + seconds a move")
        choices(controls, rows[4], title, clocks, setup.clock, lambda c: self._set(clock=c))
        button(controls, play, Button(_("Play"), self._start, primary=True))

    def _paint_studies(self, box: Box) -> None:
        """Paint the ways to learn the chosen game."""
        setup = self.services.setup
        specs = [
            Button(
                _("How to play"),
                partial(self.navigator.open_lessons, setup.game, self._start),
            ),
            Button(_("Puzzles"), partial(self.navigator.open_puzzles, setup.game)),
            Button(
                _("Position editor"),
                partial(self.navigator.open_editor, setup.start, self.navigator.open_menu),
            ),
        ]
        button_row(self.controls, box, specs)

    def _paint_footer(self, canvas: Canvas, box: Box) -> None:
        """Paint the ways back to earlier games, and anything that the player should know."""
        row, box = box.cut_top(theme.BUTTON_HEIGHT, gap=8)
        resume = self.navigator.resume if self._unfinished else None
        button_row(
            self.controls,
            row,
            [
                Button(_("Continue"), resume),
                Button(
                    _("Last game"),
                    partial(self.navigator.open_replay, self._last) if self._last else None,
                ),
                Button(_("Past games"), self.navigator.open_past_games),
                Button(_("Paste a game"), self.navigator.paste),
            ],
        )
        left, right = box.cut_top(22)[0].cut_left(280)
        if self._unfinished:
            canvas.text(
                narration.title(self._unfinished[1]), left.inset(4, 0), theme.SMALL, theme.MUTED
            )
        if self._warning:
            canvas.text(self._warning, right, theme.SMALL, theme.ACCENT, "right")

    def _start(self) -> None:
        """Begin the game that is set up."""
        self.navigator.open_game(Pairing.of(self.services.setup, self.services.settings))
