"""A game's twelve opponents, and how far the player has come among them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game import words
from game.career.curriculum import CAREER_GAMES
from game.career.opponents.character import Character
from game.engine.game_specs import ENGINE_GAMES
from game.i18n import _
from game.rules import GAMES, Position, Side
from game.session.seats import Seat
from game.storage.progress import WIN, Result

STARS = 3


class Opponent(NamedTuple):
    """A character of the ladder, and what the player has earned against it."""

    number: int
    """Its place on the ladder, from 1."""
    character: Character
    seat: Seat
    unlocked: bool
    stars: int
    """One for a win, a second for a win without help, a third for such wins on both sides."""
    side_to_take: Side
    """The side on which the player can earn the next star."""

    @property
    def name(self) -> str:
        """The character's name."""
        return self.character.name


def ladder(game: str, results: Sequence[Result] = ()) -> list[Opponent]:
    """Return a game's opponents. A win unlocks the next one.

    A win that is older than the ladder counts against every opponent up to its rating.
    """
    earlier = max((r.rating for r in results if r.day is None and r.letter == WIN), default=0)
    pairs = zip(CAREER_GAMES[game].characters(), ENGINE_GAMES[game].scale.ladder, strict=True)
    opponents, unlocked = [], True
    for number, (character, (rating, style)) in enumerate(pairs, start=1):
        seat = Seat(character.name, rating=rating, style=style)
        played = [result for result in results if result.opponent == character.name]
        wins = [result for result in played if result.letter == WIN]
        sides_won = {win.side for win in wins if not win.helped}
        side = Side.SECOND if sides_won == {Side.FIRST} else Side.FIRST
        stars = bool(wins) + len(sides_won)
        opponents.append(Opponent(number, character, seat, unlocked or bool(played), stars, side))
        unlocked = bool(wins) or rating <= earlier
    return opponents


def next_star(game: str, opponent: Opponent) -> str:
    """Say how to earn the next star against an opponent."""
    side = words.side_name(game, opponent.side_to_take)
    return (
        _("Win to earn a star"),
        _("Next star: win without hint or undo"),
        _("Last star: win as {side}, without help").format(side=side),
        _("All three stars are yours"),
    )[opponent.stars]


def furthest(opponents: Iterable[Opponent]) -> Opponent:
    """Return the strongest opponent who can be played."""
    return [opponent for opponent in opponents if opponent.unlocked][-1]


def nearest(game: str, rating: int) -> Opponent:
    """Return the opponent whose rating is the closest to one."""
    return min(ladder(game), key=lambda opponent: abs(opponent.seat.strength(game) - rating))


def opponent_in(game: str, seat: Seat, results: Sequence[Result] = ()) -> Opponent | None:
    """Return the ladder's opponent that a seat names, if there is one."""
    named = (opponent for opponent in ladder(game, results) if opponent.name == seat.name)
    return next(named, None) if seat.rating else None


def is_rated(start: Position) -> bool:
    """Say whether a game from a position can earn stars and change the rating."""
    chosen, rated = GAMES[start.game].choices_of(start), CAREER_GAMES[start.game].rated
    return chosen is not None and all(chosen[name] in rated[name] for name in rated)
