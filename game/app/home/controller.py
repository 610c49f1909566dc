"""What the home screen offers: the ladder, the rating, and the games to go back to."""

from dataclasses import replace
from datetime import date

from msgspec import structs

from game import words
from game.app import routes
from game.app.exercise.puzzles import Streak
from game.app.game.commands import ResignRequest
from game.app.game.source import resign_tool
from game.app.home.state import (
    ChooseGame,
    ChooseOpponent,
    ChooseOption,
    Command,
    HomeState,
    OptionChoice,
)
from game.app.interface import Tool
from game.career import rated
from game.career.curriculum import CAREER_GAMES, with_defaults
from game.career.ladder import furthest, is_rated, ladder, next_star
from game.career.rating import Rating
from game.coach import practice
from game.engine.backends import backend_class
from game.i18n import _, language, ngettext
from game.records import Record, RecordError
from game.rules import GAMES
from game.session import descriptions
from game.session.seats import lone_player, seats_of
from game.session.setup import Setup
from game.storage.profile import Profile
from game.storage.progress import LOSS


class HomeController:
    """Shows one game's ladder. Nothing on it depends on time, so it has no tick and no events."""

    def __init__(self, profile: Profile, setup: Setup) -> None:
        self._profile = profile
        self.setup = setup
        """The player's choices. A change is saved in the settings."""
        rated.count_finished(profile)
        self._load()

    def handle(self, command: Command) -> None:
        """Take a command."""
        match command:
            case ChooseGame(game):
                self._save(replace(self.setup, game=game))
                self._load()
            case ChooseOption(name, value):
                self._save(self.setup.with_option(name, value))
            case ChooseOpponent(number):
                self._selected = self._opponents[number - 1]
            case ResignRequest():
                rated.resign(self._profile, self.setup.game)
                self._load()

    def state(self) -> HomeState:
        """Return what there is to draw."""
        setup, opponent, today = with_defaults(self.setup), self._selected, date.today()
        if self._counted != (today, language(), self._profile.practice.value):
            self._count_due()  # A review in the background may have added mistakes.
        career, fen = CAREER_GAMES[setup.game], setup.start.fen()
        blocking = self._open_game if is_rated(setup.start) else None
        challenge = routes.LadderGame(fen, opponent.number) if opponent.unlocked else None
        play = Tool("play", _("Play {name}").format(name=opponent.name), challenge, "main")
        two = routes.NewGame(replace(setup, players=2, clock=None))
        report = Tool("report", _("Your report"), routes.Report(setup.game))
        due = opponent.unlocked and not opponent.stars
        overline = (
            career.default_name() if setup.chosen == career.defaults else "",
            _("Next on the ladder") if due else _("On the ladder"),
            _("{number} of {total}").format(number=opponent.number, total=len(self._opponents)),
        )
        return HomeState(
            game=setup.game,
            options=_option_choices(setup),
            rating=self._rating,
            change_today=self._rating.change_on(today),
            opponents=self._opponents,
            selected=opponent,
            overline=" · ".join(filter(None, overline)),
            note=self._note(setup, blocking),
            play=Tool("play", _("Continue"), self._continue, "main") if blocking else play,
            two_players=Tool("two-players", _("Two players"), two),
            lessons=Tool("lessons", _("Lessons"), routes.LessonList(setup.game)),
            report=report,
            links=self._links(fen, report, blocked=bool(blocking)),
            cards=self._cards(setup, today),
            due=self._due.total,
            daily_solved=self._profile.puzzles.daily_done(setup.game, today),
            invitations=self._invitations(),
            warning=self._warning(),
        )

    def _save(self, setup: Setup) -> None:
        """Change the player's choices."""
        self.setup = setup
        self._profile.settings.change(menu=setup)

    def _load(self) -> None:
        """Read where the player stands in the chosen game, and select the opponent to play."""
        game, games = self.setup.game, self._profile.games
        self._results = self._profile.progress.results(game)
        self._opponents, self._rating = ladder(game, self._results), Rating.of(self._results)
        self._last_path = next(games.paths(), None)
        last = games.load(self._last_path) if self._last_path else None
        self._last_damaged = isinstance(last, RecordError)
        stored, unfinished = self._profile.rated.open_game(game), games.last_unfinished()
        self._open_game = stored.record if stored else None
        """The rated game that has begun and not ended."""
        self._continue = routes.Continue(str(games.games / stored.file)) if stored else None
        same = stored and unfinished and stored.file == unfinished[0].name
        self._other_game = unfinished[1] if unfinished and not same else None
        """The last unfinished game, unless it is the open rated one."""
        name = rated.opponent_name(self._open_game) if self._open_game else None
        playing = (o for o in self._opponents if o.name == name and o.unlocked)
        self._selected = next(playing, furthest(self._opponents))
        self._count_due()

    def _count_due(self) -> None:
        """Count today's practice, which is too slow to do for every frame."""
        self._due = practice.due(self._profile, self.setup.game)
        self._counted = date.today(), language(), self._profile.practice.value

    def _note(self, setup: Setup, blocking: Record | None) -> str:
        """Say what a game against the selected opponent can earn, or what stands in its way."""
        opponent = self._selected
        if blocking:
            text = _("Your rated game against {name} is open, at turn {turn}")
            return text.format(name=rated.opponent_name(blocking), turn=blocking.end.ply // 2 + 1)
        if not opponent.unlocked:
            return _("Beat {name} first").format(name=self._opponents[opponent.number - 2].name)
        if not is_rated(setup.start):
            return _("A practice game: no stars or rating on this board")
        too_strong = rated.why_too_strong(setup.game, opponent.seat.strength(setup.game))
        return too_strong or (next_star(setup.game, opponent) if self._results else "")

    def _links(self, fen: str, report: Tool, *, blocked: bool) -> list[Tool]:
        """Return one or two links, the more useful first."""
        replay = routes.Replay(str(self._last_path)) if self._last_path else None
        last, friend = Tool("replay", _("Last game"), replay), next(iter(self._invitations()), None)
        other, unrated = friend, self._other_game
        if unrated:
            other = Tool("continue", _continue_label(unrated), routes.Continue())
        if record := self._open_game:
            resign = self._resign_tool(record)
            resume = Tool("continue", _continue_label(record), self._continue)
            return [resign, other or last] if blocked else [resume, resign]
        if not (self._results or (unrated and unrated.game == self.setup.game)):
            learn = Tool("lessons", _("New here? Learn in a minute"), routes.Lessons(fen))
            return [learn, friend or last]
        return [other, last] if other else [last, report]

    def _resign_tool(self, record: Record) -> Tool:
        """Return the tool that resigns the open rated game."""
        after = Rating.of((*self._results, rated.result_of(self._profile, record, LOSS, None)))
        cost = self._rating.value - after.value
        tool = resign_tool(rated.opponent_name(record), enabled=True, cost=cost)
        assert tool.confirm
        confirm = structs.replace(tool.confirm, no=_("Cancel"))
        return structs.replace(tool, label=_("Resign it"), confirm=confirm)

    def _cards(self, setup: Setup, today: date) -> list[tuple[Tool, str]]:
        """Return the ways to the daily puzzle, to practice, to all puzzles and to a friend."""
        stats, game, waiting = self._profile.puzzles, setup.game, len(self._invitations())
        rush = stats.best_rush(game)
        best = _("Best rush: {count}").format(count=rush) if rush else _("At your level")
        friends = ngettext("{count} game is waiting", "{count} games are waiting", waiting)
        daily = Tool("daily", _("Daily puzzle"), routes.Puzzles(game, daily=True))
        invite = Tool("invite", _("Invite a friend"), routes.Invite(setup))
        return [
            (daily, Streak.of(stats, today).text),
            (Tool("practise", _("Practise"), routes.Practice(game)), self._due.detail),
            (Tool("puzzles", _("Puzzles"), routes.PuzzleOverview(game)), best),
            (invite, friends if waiting else _("By a link, on any phone")),
        ]

    def _invitations(self) -> list[Tool]:
        """Return the games with friends, the latest first. Guests of one name are numbered."""
        tools, guests = [], []
        for invitation in self._profile.invitations.value.invitations:
            guests.append(invitation.guest)
            name, number = words.printable(invitation.guest), guests.count(invitation.guest)
            label = _("Continue with {name}") if name else _("Continue with your friend")
            label = label.format(name=name) + (f" ({number})" if number > 1 else "")
            tools.append(Tool("continue", label, routes.Rejoin(invitation)))
        return tools

    def _warning(self) -> str:
        """Say what is wrong with the last game's file or with the engine."""
        if self._last_damaged:
            return _("The last saved game is damaged: see the library")
        if backend_class().name != "native":
            return _("No native engine: the Python engine plays, and its upper levels are weaker")
        return ""


def _option_choices(setup: Setup) -> list[OptionChoice]:
    """Offer every size or layout, but only the rated values of the other options."""
    game, wording, choices = GAMES[setup.game], words.of(setup.game), []
    for option in game.options:
        name, value = option.name, setup.chosen[option.name]
        offered = option.choices if name == game.option else CAREER_GAMES[game.name].rated[name]
        labels = {each: wording.choice(name, each) for each in (*offered, value)}
        choices.append(OptionChoice(name, wording.option_titles()[name], labels, value))
    return choices


def _continue_label(record: Record) -> str:
    """Say which game can be continued."""
    side, turn = lone_player(seats_of(record)), record.end.ply // 2 + 1
    if side is None:
        game = words.of(record.game).name()
        return _("Continue {game}, turn {turn}").format(game=game, turn=turn)
    name = descriptions.player_name(record, side.other)
    return _("Continue against {name}, turn {turn}").format(name=name, turn=turn)
