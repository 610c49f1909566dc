"""The end of a game at this machine: who won, what it earned, and what comes next."""

from msgspec import Struct
from msgspec.structs import replace

from game.app import routes
from game.app.interface import Notice, Tool
from game.app.review.commands import Resume, Suspend
from game.app.story.controller import StoryController
from game.app.story.state import OpenStudy, Rematch, ShowMoment, ShowStory, StoryState
from game.career.ladder import next_star
from game.career.local_game import LocalGame
from game.career.opponents.character import Mood
from game.career.rating_update import RatingUpdate
from game.i18n import _, ngettext
from game.rules import Outcome
from game.session import descriptions
from game.session.seats import Seat, lone_player
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue


class ResultState(Struct, kw_only=True):
    """A finished game, as the people at this machine see it."""

    outcome: Outcome
    won: bool
    """Whether a person won."""
    headline: str
    reason: str
    caption: str
    opponent: Seat | None
    """The computer that a lone person played."""
    mood: Mood
    remark: str
    update: RatingUpdate | None
    """None unless the game was rated."""
    next_star: str
    story: StoryState
    """A view shows its headline, as a way into the story."""
    tools: list[Tool]
    """The main one comes first. After a win on the ladder it is the next opponent."""
    warning: str


class ResultController:
    """Describes a finished game, while its `story` looks for the moments that it leads to."""

    def __init__(self, local: LocalGame, profile: Profile, engine: AnalysisQueue) -> None:
        assert local.referee.outcome
        self._local, self._profile, self._outcome = local, profile, local.referee.outcome
        self._record, you = local.referee.record, lone_player(local.config.seats)
        self._next_game: Tool | None = None
        if local.rating_update and (rival := local.rating_update.next_opponent):
            route = routes.LadderGame(self._record.root.position.fen(), rival.number)
            self._next_game = Tool("play", _("Next: {name}").format(name=rival.name), route)
        again = self._next_game or Tool("rematch", _("Play again"), Rematch())
        self.story = StoryController(profile, self._record, engine, you, again)
        self.story.handle(Resume())

    def handle(self, command: Resume | Suspend) -> None:
        """Go on with the search after another screen, or save it. The story starts over."""
        self.story.handle(command)
        if isinstance(command, Resume):
            self.story.handle(ShowMoment(0))

    def tick(self, now: float, timeout: float = 0) -> None:
        """Let the search go on. It may wait some seconds for the engine."""
        self.story.tick(now, timeout)

    def take_events(self) -> list[Notice]:
        """Return any failure of the engine since the last call."""
        return [event for event in self.story.take_events() if isinstance(event, Notice)]

    def state(self) -> ResultState:
        """Return what there is to draw."""
        local, record, outcome = self._local, self._record, self._outcome
        update, person = local.rating_update, lone_player(local.config.seats)
        reactions = None if person is None else local.reactions[person.other]
        moves = ngettext("{count} move", "{count} moves", (local.referee.node.ply + 1) // 2)
        return ResultState(
            outcome=outcome,
            won=outcome.winner in local.people,
            headline=descriptions.headline(record, outcome),
            reason=descriptions.reason(record, outcome),
            caption=f"{descriptions.title(record)} · {moves}",
            opponent=None if person is None else local.config.seats[person.other],
            mood=reactions.mood if reactions else Mood.CALM,
            remark=reactions.remark if reactions and self._profile.settings.value.remarks else "",
            update=update,
            next_star=next_star(record.game, update.opponent) if update and update.opponent else "",
            story=self.story.state(),
            tools=self._tools(lost=person is not None and outcome.winner == person.other),
            warning="" if local.autosave.saved else _("This game could not be saved"),
        )

    def _tools(self, *, lost: bool) -> list[Tool]:
        """Return the ways on. The story comes first, unless a win has opened another game."""
        label = _("See why you lost") if lost else _("See the key moments")
        main = self._next_game or Tool("story", label, ShowStory())
        return [
            replace(main, place="main"),
            Tool("rematch", _("Rematch"), Rematch()),
            Tool("review", _("Review"), OpenStudy(0)),
            Tool("replay", _("Replay"), OpenStudy(0, review=False)),
        ]
