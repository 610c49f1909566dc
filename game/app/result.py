"""The end of a game at this machine: who won, what it earned, and which turn decided it."""

from msgspec import Struct

from game.app import routes
from game.app.interface import Tool
from game.career.ladder import next_star
from game.career.local_game import LocalGame
from game.career.opponents.character import Mood
from game.career.rating_update import RatingUpdate
from game.coach import commentary
from game.i18n import _, ngettext
from game.rules import Outcome
from game.session import descriptions
from game.session.seats import Seat, lone_player
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue
from game.study.review_cache import ReviewCache


class DecidingTurn(Struct):
    """The turn that decided a game, as far as the review has come."""

    progress: float
    """The share of the game that is reviewed."""
    ply: int | None = None
    title: str = ""
    text: str = ""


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
    next_game: Tool | None
    """After a win on the ladder, the game against the next opponent."""
    deciding_turn: DecidingTurn | None
    """None after a draw."""
    warning: str


class ResultController:
    """Describes a finished game, while an engine's queue reviews it."""

    def __init__(self, local: LocalGame, profile: Profile) -> None:
        assert local.referee.outcome
        self._local, self._profile, self._outcome = local, profile, local.referee.outcome
        self._record = local.referee.record
        self._cache = ReviewCache(profile.games.folder, self._record)

    def start_review(self, engine: AnalysisQueue) -> None:
        """Look for the deciding turn, from wherever the review was stopped."""
        if self._outcome.winner is not None:
            engine.start(self._cache.run())

    def save_review(self) -> None:
        """Keep what the review has found so far."""
        self._cache.save()

    def state(self) -> ResultState:
        """Return what there is to draw."""
        local, record, outcome = self._local, self._record, self._outcome
        update, person = local.rating_update, lone_player(local.config.seats)
        reactions = None if person is None else local.reactions[person.other]
        moves = ngettext("{count} move", "{count} moves", (local.referee.node.ply + 1) // 2)
        next_game = None
        if update and (rival := update.next_opponent):
            route = routes.LadderGame(record.root.position.fen(), rival.number)
            next_game = Tool("play", _("Next: {name}").format(name=rival.name), route, "main")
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
            next_game=next_game,
            deciding_turn=None if outcome.winner is None else self._deciding_turn(),
            warning="" if local.autosave.saved else _("This game could not be saved"),
        )

    def _deciding_turn(self) -> DecidingTurn:
        """Describe the deciding turn, if the review has found one."""
        review = self._cache.review
        progress = len(review.chances) / len(review.nodes)
        if not (turn := review.deciding_turn()):
            return DecidingTurn(
                progress, text=_("No single move stands out.") if review.done else ""
            )
        title = _("Turn {number}: {move} ({name})").format(
            number=self._record.move_number(turn.node),
            move=turn.node.move,
            name=descriptions.player_name(self._record, turn.mover),
        )
        text = commentary.explanation(turn) or commentary.verdict(turn)
        return DecidingTurn(progress, turn.node.ply, title, text)
