"""The home screen."""

from itertools import islice

from msgspec.structs import asdict

from game import words
from game.app.faces.svg import face_colour, face_url
from game.app.home.controller import HomeController
from game.app.home.state import Command
from game.app.interface import Tool
from game.app.polling import poll_analysis
from game.career.ladder import Opponent
from game.career.opponents.character import Mood
from game.career.rated import games_helped_by
from game.career.rating import spell_change
from game.coach import habits, practice
from game.coach.findings import FindingsFile
from game.i18n import _
from game.records import Record
from game.records.tree import UNFINISHED
from game.rules import GAMES
from game.session.seats import own_side
from game.storage.profile import Profile
from game.study.analysis_queue import Job
from game.study.review_cache import ReviewCache
from game.web import routes
from game.web.screens.base import Screen, Services, State, offered

_CALM_SECONDS = 2
"""Reviews start this long after home opens, so a player who passes through never waits for one."""
_REVIEWED_GAMES = 5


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
            self._reviews = self.services.queue.start(_review_latest(self.profile))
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


def _review_latest(profile: Profile) -> Job[None]:
    """Review the latest games that were left too soon, and add their mistakes to practice."""
    games, names = profile.games, profile.settings.value.names[:1]
    for record in map(games.load, [*islice(games.paths(), _REVIEWED_GAMES)]):
        if not isinstance(record, Record) or record.result == UNFINISHED:
            continue
        side, findings = own_side(record, names), FindingsFile.of(games.folder, record)
        if side is None or findings.path.exists() or games_helped_by(profile, record):
            continue
        cache = ReviewCache(games.folder, record)
        try:
            yield from cache.review.run()
        finally:
            cache.save()
        practice.add_review(profile, cache.review, side)
        habits.remember(profile, cache.review)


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
