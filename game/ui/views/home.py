"""The first screen: where the player stands, one click to play, and the ways to all the rest."""

import datetime
from dataclasses import replace
from functools import partial

from game import words
from game.career.curriculum import CAREER_GAMES, with_defaults
from game.career.game_config import GameConfig
from game.career.ladder import Opponent, furthest, is_rated, ladder
from game.career.opponents.character import Mood
from game.career.rated import opponent_name
from game.career.rating import Rating
from game.engine.backends import backend_class
from game.i18n import _, ngettext
from game.records import Node, Record, RecordError
from game.rules import GAMES
from game.session.setup import Setup
from game.ui.art import theme
from game.ui.boards.factory import board_for
from game.ui.context.navigator import Navigator
from game.ui.context.services import Services
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.puzzles import looks
from game.ui.views.screen import Screen
from game.ui.views.unfinished import Unfinished, continuation
from game.ui.widgets import ladder_row
from game.ui.widgets.buttons import Button, button, segments, tooltip
from game.ui.widgets.controls import Callback, Control
from game.ui.widgets.nav_cards import NavCard, link_width, paint_door, paint_link
from game.ui.widgets.overlays import MenuDialog
from game.ui.widgets.pickers import stepper
from game.ui.widgets.portrait import HOP, colour_of, paint_face, paint_stars
from game.ui.widgets.rating_graph import RatingPage, rating_change
from game.ui.widgets.variants import preview

_WIDEST, _HEIGHT = 1140, 694


class HomeView(Screen):
    """Shows one game's ladder, and one opponent of it large."""

    def __init__(self, services: Services, navigator: Navigator) -> None:
        super().__init__(services, navigator)
        self._load()
        self._warning = ""
        if isinstance(self._last, RecordError):
            self._warning = _("The last saved game is damaged: see the library")
        elif backend_class().name != "native":
            self._warning = _(
                "No native engine: the Python engine plays, and its upper levels are weaker"
            )

    @property
    def _setup(self) -> Setup:
        """The player's choices."""
        return with_defaults(self.services.setup)

    @property
    def _must_finish(self) -> Record | None:
        """The open rated game, if it stands in the way of another on the chosen board."""
        return self._unfinished.rated if is_rated(self._setup.start) else None

    def tick(self, seconds: float) -> bool:
        return self.services.lively(self.age - seconds - self._chosen_at) < HOP

    def paint(self, canvas: Canvas) -> None:
        width = min(_WIDEST, canvas.bounds.width - 2 * theme.MARGIN)
        header, page = Box.around(canvas.bounds.centre, width, _HEIGHT).cut_top(48, gap=20)
        hero, page = page.cut_top(366, gap=18)
        strip, page = page.cut_top(ladder_row.HEIGHT, gap=18)
        doors, foot = page.cut_top(92, gap=8)
        self._paint_header(canvas, header)
        self._paint_hero(canvas, hero)
        ladder_row.paint_ladder(self.controls, strip, self._opponents, self._chosen, self._choose)
        for door, place in zip(self._doors(), doors.columns(4, gap=12), strict=False):
            paint_door(self.controls, place, door)
        if self._warning:
            canvas.text(
                self._warning, foot._replace(height=24), theme.SMALL, theme.ACCENT, "centre"
            )

    def escape(self) -> None:
        """Stay: a key pressed once too often should not close the window."""

    def _load(self) -> None:
        """Work out where the player stands in the chosen game."""
        game, games = self._setup.game, self.services.profile.games
        self._last = next(map(games.load, games.paths()), None)
        self._results = self.services.profile.progress.results(game)
        self._opponents, self._rating = ladder(game, self._results), Rating.of(self._results)
        self._unfinished = Unfinished(self, game)
        playing = opponent_name(record) if (record := self._unfinished.rated) else None
        met = (o for o in self._opponents if o.name == playing and o.unlocked)
        self._choose(next(met, furthest(self._opponents)))

    def _choose(self, opponent: Opponent) -> None:
        """Show an opponent large."""
        self._chosen, self._chosen_at = opponent, self.age

    def _choose_game(self, game: str) -> None:
        """Turn to another game."""
        self.services.setup = replace(self.services.setup, game=game)
        self._load()

    def _choose_option(self, name: str, value: str) -> None:
        """Change the board."""
        self.services.setup = self.services.setup.with_option(name, value)

    def _paint_header(self, canvas: Canvas, box: Box) -> None:
        """Paint the name, the choice of game, the rating and the small ways out."""
        navigator, middle = self.navigator, box.centre
        font = theme.DISPLAY
        canvas.text("Blocus", box, font)
        canvas.text(".", box.cut_left(canvas.text_width("Blocus", font), 0)[1], font, theme.ACCENT)
        icons = [
            Button(_("How to play"), self._learn, icon="graduation-cap"),
            Button(_("Watch two engines"), partial(navigator.open_custom, players=0), icon="tv"),
            Button(_("Settings"), navigator.open_settings, icon="settings"),
            Button(_("Quit"), navigator.quit, icon="power"),
        ]
        row, box = box.cut_right(52 * len(icons) - 8)
        change = self._rating.change_on(datetime.date.today())
        today, ink = rating_change(change)
        today = _("{change} today").format(change=today) if change else ""
        chip, box = box.cut_right(200, gap=12)
        chip = chip.cut_right(106 + canvas.text_width(today, theme.CAPTION))[0]
        tabs = Box.around(middle, 270, box.height)
        tabs = tabs._replace(left=min(tabs.left, box.right - tabs.width))
        games = {game: words.of(game).name() for game in GAMES}
        segments(self.controls, tabs, games, self._setup.game, self._choose_game)
        canvas.card(
            chip, light=self.controls.add(Control(_("Your rating"), chip, self._show_graph))
        )
        tooltip(self.controls, chip, _("Your rating"))
        icon, figures = chip.inset(14, 0).cut_left(20, gap=8)
        canvas.icon("trending-down" if change < 0 else "trending-up", icon.centre, colour=ink)
        canvas.text(str(self._rating.value), figures, theme.STRONG)
        canvas.text(today, figures, theme.CAPTION, ink, "right")
        for spec, place in zip(icons, row.inset(0, 2).columns(len(icons), gap=8), strict=True):
            button(self.controls, place, spec)

    def _paint_hero(self, canvas: Canvas, box: Box) -> None:
        """Paint the chosen opponent, the ways to play, and the board."""
        opponent, spare = self._chosen, max(0, box.width - 948)
        canvas.card(box, gradient=colour_of(opponent.seat))
        portrait, box = box.inset(16 + spare / 12, 20).cut_left(
            190 + spare / 4, gap=14 + spare / 16
        )
        board, box = box.cut_right(240 + spare / 4, gap=20 + spare / 8)
        face, below = portrait.inset(0, 14).cut_top(238, gap=0)
        mood, age = Mood.CALM if opponent.unlocked else None, self.age - self._chosen_at
        paint_face(canvas, face, opponent.seat, mood, self.services.lively(age))
        if opponent.unlocked:
            paint_stars(canvas, below.cut_top(44)[0].centre, 28, opponent.stars)
        links, box = box.cut_bottom(36, gap=20)
        buttons, box = box.cut_bottom(theme.BIG_BUTTON_HEIGHT, gap=12)
        self._paint_billing(canvas, box.cut_top(12, gap=0)[1])
        self._paint_ways_to_play(buttons)
        self._paint_links(links)
        self._paint_board(canvas, board)

    def _paint_billing(self, canvas: Canvas, box: Box) -> None:
        """Paint who the opponent is, and what is at stake."""
        opponent, setup = self._chosen, self._setup
        due = opponent.unlocked and not opponent.stars
        place = _("Next on the ladder") if due else _("On the ladder")
        rank = _("{number} of {total}").format(number=opponent.number, total=len(self._opponents))
        kicker, box = box.cut_top(20, gap=0)
        name, box = box.cut_top(56, gap=0)
        stake, line = box.cut_bottom(22, gap=0)
        career = CAREER_GAMES[setup.game]
        variant = career.default_name() if setup.chosen == career.defaults else ""
        canvas.text(
            " · ".join(filter(None, (variant, place, rank))).upper(),
            kicker,
            theme.CAPTION,
            theme.MUTED,
        )
        canvas.text(opponent.name, name, theme.DISPLAY)
        strength = name.cut_left(canvas.text_width(opponent.name, theme.DISPLAY), gap=12)[1]
        strength = strength._replace(top=strength.top + 9)
        canvas.text(str(opponent.seat.rating), strength, theme.LEAD, theme.MUTED)
        canvas.paragraph(opponent.character.motto, line, theme.LEAD)
        if record := self._must_finish:
            text = _("Your rated game against {name} is open, at turn {turn}")
            text = text.format(name=opponent_name(record), turn=record.end.ply // 2 + 1)
        elif not opponent.unlocked:
            text = _("Beat {name} first").format(name=self._opponents[opponent.number - 2].name)
        elif not is_rated(setup.start):
            text = _("A practice game: no stars or rating on this board")
        elif self._results:
            text = ladder_row.next_star(setup.game, opponent)
        else:
            text = " ".join(board_for(Node(setup.start)).tagline())
        canvas.text(text, stake, theme.SMALL, theme.ACCENT)

    def _paint_ways_to_play(self, box: Box) -> None:
        """Paint the big button, and the two beside it."""
        opponent, controls = self._chosen, self.controls
        custom, box = box.cut_right(box.height - 6)
        two, play = box.cut_right(156)
        label = _("Play {name}").format(name=opponent.name)
        start: Callback | None = partial(self._challenge, opponent) if opponent.unlocked else None
        if self._must_finish:
            label, start = _("Continue"), self._unfinished.resume_rated
        icon = "play" if start else "lock"
        button(controls, play, Button(label, start, primary=True, icon=icon, captioned=True))
        button(
            controls, two, Button(_("Two players"), self._play_two, icon="users", captioned=True)
        )
        spec = Button(_("Custom game"), self.navigator.open_custom, icon="sliders-horizontal")
        button(controls, custom, spec)

    def _paint_links(self, box: Box) -> None:
        """Paint the ways back to earlier games, or for a newcomer the way to the lessons."""
        replay = partial(self.navigator.open_replay, self._last) if self._last else None
        links = [Button(_("Last game"), replay, icon="step-back")]
        unfinished = self._unfinished
        if record := unfinished.rated:
            resign = Button(_("Resign it"), partial(unfinished.ask_resign, self._load), icon="flag")
            resume = Button(continuation(record), unfinished.resume_rated, icon="history")
            links = (
                [resign, unfinished.other or links[0]] if self._must_finish else [resume, resign]
            )
        elif unfinished.other:
            links.insert(0, unfinished.other)
        elif not self._results:
            label = _("New here? Learn in a minute")
            links.insert(0, Button(label, self._learn, icon="graduation-cap", lit=True))
        room = box.width - min(link_width(self.controls, link) for link in links) - 8
        room = room if len(links) > 1 else box.width
        for link in links:
            place, box = box.cut_left(min(room, link_width(self.controls, link)), gap=8)
            paint_link(self.controls, place, link)

    def _paint_board(self, canvas: Canvas, box: Box) -> None:
        """Paint the board that will be played on, over its options."""
        setup = self._setup
        game, career, wording = GAMES[setup.game], CAREER_GAMES[setup.game], words.of(setup.game)
        rows, box = box.cut_bottom(42 * len(game.options) - 6, gap=12)
        preview(game.name, setup.chosen[game.option]).paint(canvas, box, bare=True)
        for option in game.options:
            row, rows = rows.cut_top(36, gap=6)
            chosen, title = setup.chosen[option.name], wording.option_titles()[option.name]
            offered = option.choices if option.name == game.option else career.rated[option.name]
            labels = {v: wording.choice(option.name, v) for v in dict.fromkeys((*offered, chosen))}
            row = Box.around(row.centre, 240, row.height)
            stepper(
                self.controls, row, title, labels, chosen, partial(self._choose_option, option.name)
            )

    def _doors(self) -> list[NavCard]:
        """Return the cards at the foot of the screen."""
        navigator, game, book = self.navigator, self._setup.game, self.services.profile.puzzles
        streak, rush = looks.streak_text(book, datetime.date.today()), book.best_rush(game)
        best = _("Best rush: {count}").format(count=rush) if rush else _("At your level")
        waiting = len(self._unfinished.invitations)
        friend = ngettext("{count} game is waiting", "{count} games are waiting", waiting)
        friend = friend if waiting else _("By a link, on any phone")
        return [
            NavCard(_("Daily puzzle"), streak, *looks.DAILY, partial(navigator.open_daily, game)),
            NavCard(_("Puzzles"), best, *looks.RUSH, partial(navigator.open_puzzles, game)),
            NavCard(_("Invite a friend"), friend, "qr-code", theme.SKY, self._invite),
            NavCard(_("Study"), _("Your games and archives"), "library", theme.GOOD, self._study),
        ]

    def _invite(self) -> None:
        """Invite a friend, first offering the games with friends that are waiting."""
        invite = partial(self.navigator.open_invitation, self._setup)
        if self._unfinished.invitations:
            self._unfinished.list_invitations(Button(_("New invitation"), invite))
        else:
            invite()

    def _challenge(self, opponent: Opponent) -> None:
        """Play an opponent of the ladder."""
        self.navigator.open_game(
            GameConfig.against(opponent, self._setup.start, self.services.settings)
        )

    def _play_two(self) -> None:
        """Start a game between two people at this machine."""
        setup = replace(self._setup, players=2, clock=None)
        self.navigator.open_game(GameConfig.of(setup, self.services.settings))

    def _learn(self) -> None:
        """Take the lessons, which lead into the first opponent."""
        self.navigator.open_lessons(self._setup.game, partial(self._challenge, self._opponents[0]))

    def _show_graph(self) -> None:
        """Show the rating's history."""
        self.dialog = RatingPage(self._setup.game, self._rating, self._opponents)

    def _study(self) -> None:
        """List the ways to look at games and positions."""
        navigator, start, back = self.navigator, self._setup.start, self.navigator.open_home
        ways = [
            Button(_("Library"), navigator.open_library),
            Button(_("Analysis board"), partial(navigator.new_study, Record(Node(start)), back)),
            Button(_("Open a file"), navigator.ask_for_file),
            Button(_("Paste a game"), navigator.paste),
            Button(_("Position editor"), partial(navigator.open_editor, start, back)),
        ]
        self.dialog = MenuDialog(ways)
