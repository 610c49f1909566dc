"""Reviews the player's last few games without the library, which the browser edition lacks."""

from itertools import islice

from game.career.rated import games_helped_by
from game.coach import habits, practice
from game.coach.findings import FindingsFile
from game.records import Record
from game.records.tree import UNFINISHED
from game.session.seats import own_side
from game.storage.profile import Profile
from game.study.analysis_queue import Job
from game.study.review_cache import ReviewCache

_REVIEWED_GAMES = 5


def review_latest(profile: Profile) -> Job[None]:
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
