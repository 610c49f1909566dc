"""Finds a game's moments with the engine, and adds them to the player's practice."""

import time

from game.app.interface import Notice
from game.app.polling import poll_analysis
from game.coach import habits, practice
from game.coach.moments import Moment, MomentFinder
from game.i18n import _
from game.records import Record
from game.rules import Side
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue, Job
from game.study.judgement import Grade
from game.study.review_cache import ReviewCache


class MomentSearch:
    """Runs the review that the moments come from. It can be stopped, and started again."""

    def __init__(
        self, profile: Profile, record: Record, you: Side | None, engine: AnalysisQueue
    ) -> None:
        self.finder = MomentFinder(record, you)
        self.moments: list[Moment] = []
        """Empty until they are chosen. They never change afterwards."""
        self._profile, self._you, self._engine = profile, you, engine
        self._cache = ReviewCache(profile.games.folder, record)
        self._job: Job[None] | None = None

    @property
    def running(self) -> bool:
        """Whether the engine is at work on the game."""
        return self._engine.runs(self._job)

    def start(self) -> None:
        """Go on from wherever the search was stopped."""
        if not self.running:
            self._job = self._engine.start(self._run())

    def poll(self, timeout: float) -> list[Notice]:
        """Let the engine go on. Until there are moments, it uses the whole timeout."""
        until, notices = time.monotonic() + timeout, poll_analysis(self._engine, timeout)
        while self.running and not self.moments and (left := until - time.monotonic()) > 0:
            notices += poll_analysis(self._engine, left)
        return notices

    def save(self) -> None:
        """Keep what the review has found so far."""
        self._cache.save()

    def _run(self) -> Job[None]:
        """Find the moments, then finish the review for the study and the report."""
        if not self.moments:
            self._cache.refresh()
            found = yield from self.finder.find(self._cache.review)
            self.moments = [self._with_note(moment) for moment in found]
        yield from self._cache.run()
        habits.remember(self._profile, self._cache.review)

    def _with_note(self, moment: Moment) -> Moment:
        """Add the player's own mistake to their practice. Say so, and whether it is a habit."""
        mistake, profile, record = moment.mistake, self._profile, self._cache.review.record
        if not mistake or mistake.mover != self._you:
            return moment
        notes = [habits.repeat_note(profile, record, mistake.mover, moment.motif)]
        if mistake.grade is not Grade.INACCURACY:
            practice.add_mistakes(profile, record, [mistake])
            notes.append(_("It is now in your practice."))
        return moment._replace(note=" ".join(notes).strip())
