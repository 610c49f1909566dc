"""The first screen: which game, on what board, against whom."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from pyglet.math import Vec2

from game import words
from game.career.games import lessons_of
from game.engine.backends import backend_class
from game.engine.levels import LEVELS
from game.i18n import _
from game.records import RecordError
from game.rules import GAMES
from game.session import narration
from game.session.clock import USUAL_CONTROLS
from game.session.live import LiveGame
from game.session.setup import Seat
from game.storage.library import Library
from game.ui import theme
from game.ui.art import shapes
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import CHOICE_HEIGHT, Button, button, button_row, choices
from game.ui.widgets.controls import Control
from game.ui.widgets.variants import preview, variant_choices

if TYPE_CHECKING:
    from game.ui.window import Window


class MenuView(Screen):
    """Edits the window's `Setup`."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._saved = Library.saved(window.store)
        self._unfinished = next(window.store.unfinished(self._saved.paths), None)
        self._warning = ""
        if self._saved.size and isinstance(self._saved.entry(0), RecordError):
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
            Button(_("Settings"), self.window.open_settings),
            Button(_("Quit"), self.window.close),
        ]
        button_row(self.controls, corner, ways_out)

    def escape(self) -> None:
        """Stay: a key pressed once too often should not close the window."""

    def _set(self, **changes: Any) -> None:
        """Change some of the choices."""
        self.window.setup = replace(self.window.setup, **changes)

    def _paint_card(self, canvas: Canvas, box: Box, game: str) -> None:
        """Paint a game, on the board that is chosen for it."""
        setup, name = self.window.setup, words.of(game).name()
        light = self.controls.add(Control(name, box, partial(self._set, game=game)))
        canvas.panel(box, theme.mix(theme.PANEL, theme.WHITE, light / 3), radius=18)
        if game == setup.game:
            canvas.outline(box, theme.ACCENT, radius=18)
            canvas.spot(shapes.tick, Vec2(box.right - 32, box.top + 309), 20, tint=theme.ACCENT)
        picture, text = box.inset(16, 22).cut_top(254, gap=16)
        text = text.inset(6, 0)
        board = preview(game, setup.variant(game))
        board.paint(canvas, picture, bare=True)
        title, text = text.cut_top(34, gap=6)
        canvas.text(name, title, theme.Font(23, bold=True))
        for line in board.blurb():
            strip, text = text.cut_top(22, gap=0)
            canvas.text(line, strip, theme.Font(14), theme.MUTED)

    def _paint_options(self, box: Box) -> None:
        """Paint the choices, and the button that starts the game."""
        setup, controls = self.window.setup, self.controls
        play, box = box.cut_bottom(56)
        rows = [
            Box(box.left, box.top - 4 + 82 * index, box.width, CHOICE_HEIGHT) for index in range(5)
        ]

        def set_variant(variant: str) -> None:
            self.window.setup = setup.with_variant(variant)

        variant_choices(controls, rows[0], setup.game, setup.variant(), set_variant)
        players = {1: _("One player"), 2: _("Two players")}
        choices(
            controls, rows[1], _("Players"), players, setup.players, lambda n: self._set(players=n)
        )
        alone = setup.players == 1
        levels = {level: str(level) for level in LEVELS}
        set_level = (lambda level: self._set(level=level)) if alone else None
        choices(controls, rows[2], words.level_name(setup.level), levels, setup.level, set_level)
        seats = {Seat.FIRST: _("First"), Seat.RANDOM: _("Random"), Seat.SECOND: _("Second")}
        set_seat = (lambda seat: self._set(seat=seat)) if alone else None
        choices(controls, rows[3], _("You play"), seats, setup.seat, set_seat)
        clocks = {None: _("None")} | {control: control.label for control in USUAL_CONTROLS}
        title = _("Clock: minutes + seconds a move")
        choices(controls, rows[4], title, clocks, setup.clock, lambda c: self._set(clock=c))
        button(controls, play, Button(_("Play"), self._start, primary=True))

    def _paint_studies(self, box: Box) -> None:
        """Paint the ways to learn the chosen game."""
        window, setup = self.window, self.window.setup
        specs = [
            Button(
                _("How to play"),
                lambda: window.open_exercises(lessons_of(setup.game), 0, window.open_menu),
            ),
            Button(_("Puzzles"), partial(window.open_puzzles, setup.game)),
            Button(
                _("Position editor"), partial(window.open_editor, setup.start, window.open_menu)
            ),
        ]
        button_row(self.controls, box, specs)

    def _paint_footer(self, canvas: Canvas, box: Box) -> None:
        """Paint the ways back to earlier games, and anything that the player should know."""
        window, saved = self.window, self._saved
        row, box = box.cut_top(theme.BUTTON_HEIGHT, gap=8)
        resume = partial(window.resume, self._unfinished[0]) if self._unfinished else None
        button_row(
            self.controls,
            row,
            [
                Button(_("Continue"), resume),
                Button(
                    _("Last game"),
                    (lambda: window.open_replay(saved.entry(0))) if saved.size else None,
                ),
                Button(_("Past games"), window.open_past_games),
                Button(_("Paste a game"), window.paste),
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
        window = self.window
        window.open_game(LiveGame.from_setup(window.setup, window.store, window.settings.names))
