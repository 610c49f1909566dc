"""Tells a player that a mistake keeps coming back. It reads only the saved games' files."""

import contextlib
from itertools import islice

from game.coach.findings import FindingsFile
from game.i18n import _
from game.records import Record
from game.records.identity import game_id
from game.records.tree import UNFINISHED
from game.rules import Side
from game.session.seats import own_side
from game.storage.profile import Profile
from game.study.review import Review

RECENT_GAMES = 10
_MOST_FILES = 40
"""Reading a game takes milliseconds, so the search for recent ones stops after this many."""


def remember(profile: Profile, review: Review) -> None:
    """Store what our engine's review found, once it is done. If that fails, it is redone later."""
    if review.done:
        with contextlib.suppress(OSError):
            FindingsFile.of(profile.games.folder, review.record).write(review, {})


def repeat_note(profile: Profile, record: Record, side: Side, motif: str | None) -> str:
    """Say "It happened in 4 of your last 10 games.", or nothing if the mistake is new.

    It counts the saved games that had the motif. This one must be among the last ten,
    and the side that made the mistake must be the player's.
    """
    key, games = game_id(record), _recent_games(profile, record.game)
    if not motif or key not in games or games.pop(key)[1] != side:
        return ""
    times, sure = 1, True
    for game, own in games.values():
        if found := FindingsFile.of(profile.games.folder, game).read():
            times += any(move.motif == motif for move in found.made_by(own, game))
        else:
            sure = False
    if times == 1:
        return ""
    text = _("It happened in {times} of your last {games} games.")
    if not sure:
        text = _("It happened in at least {times} of your last {games} games.")
    elif times > len(games):
        text = _("It happened in each of your last {games} games.")
    return text.format(times=times, games=len(games) + 1)


def _recent_games(profile: Profile, game: str) -> dict[str, tuple[Record, Side]]:
    """Return the player's last finished games of Blocus or of Abalone, and their side, by id."""
    found: dict[str, tuple[Record, Side]] = {}
    for record in map(profile.games.load, islice(profile.games.paths(), _MOST_FILES)):
        if isinstance(record, Record) and record.game == game and record.result != UNFINISHED:
            if (side := own_side(record, profile.settings.value.names[:1])) is not None:
                found.setdefault(game_id(record), (record, side))
            if len(found) == RECENT_GAMES:
                break
    return found
