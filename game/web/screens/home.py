"""The home screen."""

from msgspec.structs import asdict

from game import words
from game.app.faces.svg import face_colour, face_url
from game.app.home.controller import HomeController
from game.app.home.state import Command
from game.app.interface import Tool
from game.app.polling import poll_analysis
from game.career.ladder import Opponent
from game.career.opponents.character import Mood
from game.career.rating import spell_change
from game.coach.latest_games import review_latest
from game.i18n import _
from game.rules import GAMES
from game.study.analysis_queue import Job
from game.web import routes
from game.web.screens.base import Screen, Services, State, offered

_CALM_SECONDS = 2
"""Reviews start this long after home opens, so a player who passes through never waits for one."""


class HomeScreen(Screen):
    """One game's ladder, and the ways to every other screen. It reviews games while it shows."""

    name, commands = "home", Command

    def __init__(self, services: Services) -> None:
        super().__init__(services, routes.Home())
        self._controller = HomeController(self.profile, self.profile.settings.value.menu)
        self._opened_at: float | None = None
        self._reviews: Job[None] | None = None

    def handle(self, command: Command) -> None:
        self._controller.handle(command)

    def tick(self, now: float) -> None:
        if self._opened_at is None:
            self._opened_at = now
        elif not self._reviews and now >= self._opened_at + _CALM_SECONDS:
            self._reviews = self.services.queue.start(review_latest(self.profile))
        poll_analysis(self.services.queue, 0)  # A failure is reported when the game is opened.

    def close(self) -> None:
        if self._reviews:
            self._reviews.close()

    def state(self) -> State:
        state = self._controller.state()
        games = Tool("games", _("Your games"), routes.GameList())
        cards = [*state.cards, (state.two_players, ""), (state.lessons, ""), (games, "")]
        return asdict(state) | {
            "games": {game: words.of(game).name() for game in GAMES},
            "rating": state.rating.value,
            "history": state.rating.history,
            "change_today": spell_change(state.change_today) if state.change_today else "",
            "opponents": [*map(_opponent, state.opponents)],
            "selected": state.selected.number,
            "links": [tool for tool in offered(state.links) if tool.command],
            "cards": [card for card in cards if offered(card[:1])],
            "settings": Tool("settings", _("Settings"), routes.Settings()),
        }


def _opponent(opponent: Opponent) -> State:
    """Describe an opponent of the ladder."""
    return {
        "number": opponent.number,
        "name": opponent.name,
        "rating": opponent.seat.rating,
        "motto": opponent.character.motto,
        "unlocked": opponent.unlocked,
        "stars": opponent.stars,
        "face": face_url(opponent.name, Mood.CALM if opponent.unlocked else None),
        "colour": face_colour(opponent.name),
    }
