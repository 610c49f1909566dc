"""A game's twelve opponents, and how far the player has come among them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.career.curriculum import CAREER_GAMES
from game.career.opponents.character import Character
from game.engine.game_specs import ENGINE_GAMES
from game.rules import GAMES, Position, Side
from game.session.seats import Seat
from game.storage.progress import WIN, Result

STARS = 3


class Opponent(NamedTuple):
    """A character on its rung, and the player's results against it."""

    number: int
    """From 1."""
    character: Character
    seat: Seat
    results: tuple[Result, ...]
    unlocked: bool

    @property
    def name(self) -> str:
        """The character's name."""
        return self.character.name

    @property
    def stars(self) -> int:
        """One for a win, a second for a win without help, a third for such a win on either side."""
        return any(result.letter == WIN for result in self.results) + len(self._sides_won)

    @property
    def side_to_take(self) -> Side:
        """The side on which the player can earn the next star."""
        return Side.SECOND if self._sides_won == {Side.FIRST} else Side.FIRST

    @property
    def _sides_won(self) -> set[Side]:
        """The sides on which the player has won without help."""
        return {r.side for r in self.results if r.letter == WIN and not r.helped}


def ladder(game: str, results: Sequence[Result] = ()) -> list[Opponent]:
    """Return a game's opponents. Each opens the next, as a win from before the ladder may have."""
    earlier = max((r.rating for r in results if r.day is None and r.letter == WIN), default=0)
    rungs = zip(CAREER_GAMES[game].characters(), ENGINE_GAMES[game].scale.ladder, strict=True)
    opponents, unlocked = [], True
    for number, (character, (rating, style)) in enumerate(rungs, start=1):
        seat = Seat(character.name, rating=rating, style=style)
        met = tuple(result for result in results if result.opponent == character.name)
        opponents.append(Opponent(number, character, seat, met, unlocked or bool(met)))
        unlocked = opponents[-1].stars > 0 or rating <= earlier
    return opponents


def furthest(opponents: Iterable[Opponent]) -> Opponent:
    """Return the strongest opponent who can be played."""
    return [opponent for opponent in opponents if opponent.unlocked][-1]


def opponent_in(game: str, seat: Seat, results: Sequence[Result] = ()) -> Opponent | None:
    """Return the opponent who sits in a seat, if it is one of the ladder's."""
    named = (opponent for opponent in ladder(game, results) if opponent.name == seat.name)
    return next(named, None) if seat.rating else None


def is_rated(start: Position) -> bool:
    """Say whether a game from a position can earn stars and change the rating."""
    chosen, rated = GAMES[start.game].choices_of(start), CAREER_GAMES[start.game].rated
    return chosen is not None and all(chosen[name] in rated[name] for name in rated)
