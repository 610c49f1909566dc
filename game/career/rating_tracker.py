"""Whether the game being played is rated, and what each result would do to the rating."""

from pathlib import Path

from game.career import rated
from game.career.rating import Rating, spell_change
from game.career.rating_update import RatingUpdate
from game.i18n import _
from game.records import Record
from game.records.identity import ID_TAG, game_id, new_id
from game.records.tree import UNFINISHED
from game.rules import GAMES, Side
from game.session.seats import seats_of
from game.storage.profile import Profile
from game.storage.progress import DRAW, LOSS, WIN
from game.storage.rated_games import RatedGame


class RatingTracker:
    """Follows one game, and keeps `rated.json` up to date with it once each side has moved.

    Of two running copies of a rated game, the first to move keeps it. The other goes on as a new,
    unrated game.
    """

    def __init__(self, profile: Profile, record: Record, *, resumed: bool) -> None:
        rated.count_finished(profile)
        key = record.tags[ID_TAG] = game_id(record)
        stored = profile.rated.games(ended=False).get(key)
        over = resumed and not stored and record.result != UNFINISHED
        self.rated = rated.can_be_rated(record) and not over
        self.why_unrated = ""
        """Why a game that would otherwise be rated is not, or cannot gain."""
        self._profile, self._record = profile, record
        self._results = profile.progress.results(record.game)
        self.rating = Rating.of(self._results).value
        self._ended = False
        self._moves = stored.moves if stored else None
        """The main line as `rated.json` last had it, if the game is there."""
        self._begun = bool(stored) or record.end.ply >= len(Side)
        """Whether each side has moved. An undo does not change that."""
        self._new = not self._begun
        blocked = profile.rated.open_game(record.game) or profile.progress.has(key)
        if self.rated and blocked and not stored:
            self._yield_to_other_game()
        self._weak_opponent = False
        """Whether an open rated game goes on against an opponent who plays below its rating."""
        if self.rated:
            opponent = seats_of(record)[rated.player_side(record).other]
            why = rated.why_too_strong(record.game, opponent.strength(record.game))
            if why and stored:  # Making it unrated would be a way out of a lost game.
                self._weak_opponent = True
                self.why_unrated = _("The Python engine is too weak: a win will gain nothing")
            elif why:
                self._stop_rating(why)
        self._changes = self._changes_by_result()

    @property
    def counts(self) -> bool:
        """Whether a loss would be counted: the game is rated, and each side has moved."""
        return self.rated and self._begun

    @property
    def helped(self) -> bool:
        """Whether the game is rated, but help has forfeited its gain."""
        return self.rated and rated.HELP_TAG in self._record.tags

    @property
    def may_gain(self) -> bool:
        """Whether the game is rated, and no help has been given."""
        return self.rated and not self.helped

    @property
    def cost(self) -> int:
        """The points that resigning now would cost."""
        return -self._changes[LOSS] if self.counts else 0

    def summary(self) -> str:
        """Say in a line whether the game is rated, and for how many points."""
        if not self.rated:
            return _("Not rated")
        names = {WIN: _("win {points}"), DRAW: _("draw {points}"), LOSS: _("loss {points}")}
        points = (
            names[letter].format(points=spell_change(change))
            for letter, change in self._changes.items()
            if letter != DRAW or GAMES[self._record.game].has_draws
        )
        return " · ".join((_("Helped") if self.helped else _("Rated"), *points))

    def note_help(self) -> None:
        """Forfeit the game's gain."""
        if self.may_gain:
            self._profile.rated.note_help([game_id(self._record)])
            self._changes = self._changes_by_result()

    def keep(self, path: Path) -> Path:
        """Store the game just before it is saved, and return the file to save it in."""
        profile, record, stored = self._profile, self._record, self._moves is not None
        self._begun |= record.end.ply >= len(Side)
        if self._ended or not self.counts:
            return path
        profile.rated.reload()
        if not stored:
            profile.progress.reload()
        if self._weak_opponent and RatedGame.of(record, "").moves != self._moves:
            self.note_help()
        if self.may_gain and rated.was_helped(profile, record):
            self._changes = self._changes_by_result()
        key, game = game_id(record), RatedGame.of(record, path.name)
        if profile.progress.has(key) or not profile.rated.keep(game, self._moves):
            self._yield_to_other_game()
            return profile.games.new_path() if stored else path
        if self._new and not (stored or profile.rated.saved):  # It could be abandoned at no cost.
            profile.rated.forget(key)
            self._stop_rating(_("Not rated: rated.json cannot be written"))
            return path
        if self.helped:
            profile.rated.note_help([key])
        self._moves, self._ended = game.moves, bool(game.ended)
        return path

    def count(self) -> RatingUpdate | None:
        """Count the game if it has ended and is rated, and return what it has earned."""
        if not self._ended:
            return None
        rated.count_finished(self._profile)
        return self.earned()

    def earned(self) -> RatingUpdate | None:
        """Return what the game earned, if it has ever been counted."""
        game, key = self._record.game, game_id(self._record)
        results = self._profile.progress.results(game)
        place = next((n for n, result in enumerate(results, 1) if result.game_id == key), None)
        return RatingUpdate.of(game, results[:place]) if place else None

    def _changes_by_result(self) -> dict[str, int]:
        """Return what each result is worth, after marking the record with any help."""
        profile, record = self._profile, self._record
        if not self.rated:
            return {}
        if rated.was_helped(profile, record):
            record.tags[rated.HELP_TAG] = "yes"
        results = (rated.result_of(profile, record, letter, None) for letter in (WIN, DRAW, LOSS))
        return {r.letter: Rating.of((*self._results, r)).value - self.rating for r in results}

    def _yield_to_other_game(self) -> None:
        """Stop rating, because another game is open or another running copy has taken this one."""
        profile, record, key = self._profile, self._record, game_id(self._record)
        other = profile.rated.open_game(record.game)
        if other and other.game_id != key and self._moves is None and not profile.progress.has(key):
            self._stop_rating(rated.why_blocked(other))
        else:
            self._stop_rating(_("Not rated: this game has gone on elsewhere"))
            record.tags[ID_TAG] = new_id()

    def _stop_rating(self, why: str) -> None:
        """Make the game unrated for good."""
        self.rated, self.why_unrated = False, why
        self._record.tags[rated.RATED_TAG] = rated.NOT_RATED
