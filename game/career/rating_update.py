"""What a finished game has changed for the player."""

from typing import NamedTuple, Self

from game.career.ladder import Opponent, ladder
from game.career.rating import Rating
from game.storage.progress import WIN, Result


class RatingUpdate(NamedTuple):
    """The rating and the ladder, just after a result."""

    rating: Rating
    change: int | None
    """None if help forfeited the gain."""
    opponent: Opponent | None
    """Who was played, if it was one of the ladder's."""
    stars_before: int
    next_opponent: Opponent | None
    """The next on the ladder, after a win."""

    @classmethod
    def of(cls, game: str, results: tuple[Result, ...]) -> Self:
        """Work out what the last of the player's results at a game has changed."""
        last, rating, opponents = results[-1], Rating.of(results), ladder(game, results)
        counted = rating.counted and rating.counted[-1] is last
        change = rating.value - rating.history[-2] if counted else None
        if not (opponent := next((o for o in opponents if o.name == last.opponent), None)):
            return cls(rating, change, None, 0, None)
        stars_before = ladder(game, results[:-1])[opponent.number - 1].stars
        stronger = opponents[opponent.number :] if last.letter == WIN else []
        return cls(rating, change, opponent, stars_before, next(iter(stronger), None))
