"""The screen where any game is set up: its board, its players, their strength and the clock."""

from dataclasses import replace
from functools import partial
from typing import Any

from game import words
from game.app.help_gate import HelpGate
from game.career.curriculum import with_defaults
from game.career.game_config import GameConfig
from game.career.ladder import is_rated, ladder
from game.career.rated import why_blocked, why_too_strong
from game.career.rating import Rating
from game.engine.game_specs import ENGINE_GAMES
from game.i18n import _
from game.records import Node, Record
from game.rules import GAMES
from game.session.setup import Players, SideChoice
from game.ui.art import theme
from game.ui.boards.factory import board_for
from game.ui.context.navigator import Back, Navigator
from game.ui.context.services import Services
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import CHOICE_HEIGHT, Button, button, segments
from game.ui.widgets.pickers import slider, stepper
from game.ui.widgets.setup_choices import (
    clock_choices,
    option_choices,
    options_height,
    side_choices,
)
from game.ui.widgets.variants import preview

_STEP = 50
"""What the buttons and the wheel change the strength by."""


class CustomView(Screen):
    """Edits the `Setup`. Given a node to start from, it asks only for players and a clock."""

    def __init__(
        self,
        services: Services,
        navigator: Navigator,
        back: Back,
        start: Node | None = None,
        players: Players = 1,
    ) -> None:
        super().__init__(services, navigator)
        self._back, self._start = back, start
        self._board = board_for(start) if start else None
        self._setup = replace(with_defaults(services.setup), players=players)
        if start:
            side = SideChoice.SECOND if start.position.side else SideChoice.FIRST
            self._set(game=start.position.game, side=side)
        results = services.profile.progress.results
        open_games = services.profile.rated.games(ended=False).values()
        self._blocked = {stored.game: why_blocked(stored) for stored in open_games}
        self._own_ratings = {game: Rating.of(results(game)).value for game in GAMES}

    @property
    def _strength(self) -> int:
        """The rating that our engine will play at."""
        setup = self._setup
        chosen = replace(setup, rating=self._own_ratings[setup.game]) if setup.my_level else setup
        return chosen.computer.strength(setup.game)

    @property
    def _engines(self) -> list[str]:
        """The listed engine in each computer's seat; ours has no name."""
        names, listed = self._setup.engines[: 2 - self._setup.players], self.services.settings
        return [name if listed.engine_seat(name) else "" for name in names]

    def suspend(self) -> None:
        saved = self.services.setup
        setup = (
            replace(self._setup, game=saved.game, side=saved.side) if self._start else self._setup
        )
        self.services.setup = replace(setup, players=saved.players)

    def escape(self) -> None:
        self._back()

    def scrolled(self, rows: float) -> None:
        if "" in self._engines:
            self._set_strength(self._strength - _STEP * rows)

    def paint(self, canvas: Canvas) -> None:
        head, page = Box.around(canvas.bounds.centre, 944, 660).cut_top(44, gap=22)
        back, title = head.cut_left(head.height, gap=16)
        canvas.text(_("Play from here") if self._start else _("Custom game"), title, theme.TITLE)
        left, right = page.columns(2, gap=36)
        self._paint_board(canvas, left)
        play, right = right.cut_bottom(theme.BIG_BUTTON_HEIGHT)
        note, right = right.cut_bottom(24)
        self._paint_players(canvas, right)
        canvas.text(self._rating_note(), note, theme.SMALL, theme.MUTED, "centre")
        label = _("Play") if self._setup.players else _("Start the game")
        button(self.controls, play, Button(label, self._play, True, "play", captioned=True))
        button(self.controls, back, Button(_("Back"), self._back, icon="arrow-left"))

    def _set(self, **changes: Any) -> None:
        """Change some of the choices."""
        self._setup = replace(self._setup, **changes)

    def _set_one(self, name: str, value: object) -> None:
        """Change one of the choices."""
        self._set(**{name: value})

    def _set_option(self, name: str, value: str) -> None:
        """Change one of the game's options."""
        self._setup = self._setup.with_option(name, value)

    def _set_engine(self, index: int, name: str) -> None:
        """Put an engine in a computer's seat."""
        first, second = self._setup.engines
        self._set(engines=(first, name) if index else (name, second))

    def _set_strength(self, rating: float) -> None:
        """Choose a round rating, or either end of the scale."""
        ratings, rounded = ENGINE_GAMES[self._setup.game].scale.ratings, round(rating / 10) * 10
        rounded = (
            ratings[-1] if rating >= ratings[-1] else min(max(rounded, ratings[0]), ratings[-1])
        )
        self._set(rating=rounded, my_level=False)

    def _paint_board(self, canvas: Canvas, box: Box) -> None:
        """Paint the position to start from, and the choices that lead to it."""
        if self._board:
            canvas.card(box)
            self._board.paint(canvas, box.inset(20), bare=True)
            return
        setup, controls = self._setup, self.controls
        game = GAMES[setup.game]
        tabs, box = box.cut_top(46, gap=14)
        rows, card = box.cut_bottom(options_height(setup), gap=12)
        games = {name: words.of(name).name() for name in GAMES}
        segments(controls, tabs, games, game.name, partial(self._set_one, "game"))
        canvas.card(card)
        preview(game.name, setup.chosen[game.option]).paint(canvas, card.inset(20), bare=True)
        option_choices(controls, rows, setup, self._set_option)

    def _paint_players(self, canvas: Canvas, box: Box) -> None:
        """Paint who plays, on which side, and with how much time."""
        setup, controls = self._setup, self.controls
        tabs, box = box.cut_top(46, gap=14)
        players = {1: _("One player"), 2: _("Two players"), 0: _("Watch")}
        segments(controls, tabs, players, setup.players, partial(self._set_one, "players"))
        if self._engines:
            row, box = box.cut_top(CHOICE_HEIGHT, gap=16)
            self._paint_engines(canvas, row)
        if "" in self._engines:
            row, box = box.cut_top(CHOICE_HEIGHT, gap=16)
            self._paint_strength(canvas, row)
        if setup.players == 1:
            row, box = box.cut_top(CHOICE_HEIGHT, gap=16)
            title = _("You play") if self._start else ""
            side_choices(controls, row, setup, partial(self._set_one, "side"), title)
        row = box.cut_top(CHOICE_HEIGHT)[0]
        clock_choices(controls, row, setup, partial(self._set_one, "clock"))

    def _paint_engines(self, canvas: Canvas, box: Box) -> None:
        """Paint the choice of an engine for each computer's seat."""
        listed = {e.name: words.printable(e.name) for e in self.services.settings.engines}
        titles = (_("Opponent"),) if self._setup.players else words.of(self._setup.game).sides()
        for index, column in enumerate(box.columns(len(titles))):
            heading, row = column.cut_top(22, gap=3)
            canvas.text(titles[index], heading, theme.SMALL, theme.MUTED)
            engines, choose = {"": _("Computer"), **listed}, partial(self._set_engine, index)
            if listed:
                stepper(self.controls, row, titles[index], engines, self._engines[index], choose)
            else:
                listing = partial(self.navigator.open_engines, partial(self.navigator.go, self))
                add = Button(_("Add an engine"), listing, icon="plug")
                place, row = row.cut_right(row.height, gap=8)
                segments(self.controls, row, engines, "", choose)
                button(self.controls, place, add)

    def _paint_strength(self, canvas: Canvas, box: Box) -> None:
        """Paint the slider, and name the opponent of the ladder who is nearest to it."""
        setup, controls, rating = self._setup, self.controls, self._strength
        ratings = ENGINE_GAMES[setup.game].scale.ratings
        nearest = min(ladder(setup.game), key=lambda o: abs(o.seat.strength(setup.game) - rating))
        title = _("Strength: {rating}, about as strong as {name}")
        title = _("Strength: {rating}, full strength") if rating == ratings[-1] else title
        heading, row = box.cut_top(22, gap=3)
        canvas.text(
            title.format(rating=rating, name=nearest.name), heading, theme.SMALL, theme.MUTED
        )
        mine, row = row.cut_right(112)
        less, row = row.cut_left(row.height, gap=4)
        more, row = row.cut_right(row.height, gap=4)
        low, span = ratings[0], len(ratings) - 1
        weaker, stronger = (partial(self._set_strength, rating + way * _STEP) for way in (-1, 1))
        button(controls, less, Button(_("Weaker"), weaker, icon="minus"))
        slider(
            controls,
            row,
            "strength",
            (rating - low) / span,
            lambda s: self._set_strength(low + s * span),
        )
        button(controls, more, Button(_("Stronger"), stronger, icon="plus"))
        match = partial(self._set, my_level=not setup.my_level)
        button(controls, mine, Button(_("My level"), match, lit=setup.my_level))

    def _rating_note(self) -> str:
        """Say whether the game will count."""
        if self._engines != [""]:
            return ""
        if self._start or not is_rated(self._setup.start):
            return _("A practice game: no stars or rating on this board")
        game, counts = self._setup.game, _("It counts for your rating once each side has moved")
        return self._blocked.get(game) or why_too_strong(game, self._strength) or counts

    def _play(self) -> None:
        """Begin the game. A computer that plays on from an open rated game is help in that game."""
        setup = replace(self._setup, rating=self._strength)
        config = GameConfig.of(setup, self.services.settings, start=self._start)
        if not (self._start and self._engines):
            self.navigator.open_game(config)
            return
        gate = HelpGate(self.services.profile, Record(self._start.path()[0]))

        def begin() -> None:
            gate.open()
            self.navigator.open_game(config)

        self.confirm(gate.check(), begin)
