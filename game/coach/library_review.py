"""Reviews many games of the library. Each is stored as it ends, so the work can be stopped."""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from game.career.rated import games_helped_by
from game.coach import practice
from game.coach.findings import Findings, FindingsFile
from game.coach.players import Player, player_among, query_for
from game.engine.ugi.interface import EngineFactory
from game.records import RecordError
from game.records.identity import ID_TAG, OUR_ID
from game.records.tree import UNFINISHED
from game.rules import Side
from game.storage.library import Library, LibraryError, Listing, Source
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue
from game.study.review_cache import ReviewCache, review_path

_SAVE_SECONDS = 5


class Progress(NamedTuple):
    """How far the work on some games has got."""

    share: float
    number: int
    """Which of the games is being worked on, counting from 1."""
    games: int


def findings_file(folder: Path, listing: Listing) -> FindingsFile:
    """Locate a game's findings without reading its record."""
    return FindingsFile(review_path(folder, listing.start_fen, listing.moves))


def can_review(listing: Listing) -> bool:
    """Say whether a game has moves, and is not one that this program may yet continue."""
    ours = listing.source is Source.SAVED or OUR_ID.fullmatch(listing.tags.get(ID_TAG, ""))
    return listing.plies > 0 and not (ours and listing.result == UNFINISHED)


class LibraryReview:
    """Reviews games, stores their findings, and adds the local player's mistakes to practice.

    Without an engine, it only explains the finished reviews that have no findings.
    """

    def __init__(self, profile: Profile, library: Library, engines: EngineFactory | None) -> None:
        self.reviewed = 0
        """How many games the engine has finished."""
        self.problems: list[str] = []
        """Why some games could not be read, and what is wrong with the player's files."""
        self._profile, self._library, self._engines = profile, library, engines
        self.local_player = self.player("")
        self._own = {game.listing.id: game.side for game in self.local_player.games if engines}
        self._cards = profile.practice.value.cards

    def player(self, text: str) -> Player:
        """Return the player that a text means. Raises `PlayerError`."""
        my_name = self._profile.settings.value.names[0]
        player = player_among(self._library.every(query_for(text, my_name)), text, my_name)
        return self.local_player if text and player.local else player

    def due(self, games: Iterable[Listing]) -> list[Listing]:
        """Return the games that need any work, each once, in the same order."""
        return list(filter(self._is_due, {game.id: game for game in games}.values()))

    def run(self, games: Iterable[Listing]) -> Iterator[Progress]:
        """Work through some games in order. Raises `OSError`."""
        due = self.due(games)
        done, total = 0, sum(game.plies for game in due)
        for number, game in enumerate(due, start=1):
            if self._is_due(game):  # Another process may have done it meanwhile.
                for share in self._review(game):
                    yield Progress((done + share * game.plies) / total, number, len(due))
            done += game.plies

    def _is_due(self, game: Listing) -> bool:
        """Say whether there is anything to do for a game."""
        file = findings_file(self._library.folder, game)
        if found := file.read():
            wanted = game.id in self._own and not self._in_practice(found, self._own[game.id])
        else:
            wanted = bool(self._engines) or file.review.exists()
        return wanted and can_review(game)

    def _in_practice(self, found: Findings, side: Side) -> bool:
        """Say whether a side's mistakes were added to practice, and the file still has them."""
        return side in found.practised and found.practised[side] <= self._cards

    def _review(self, game: Listing) -> Iterator[float]:
        """Do one game, yielding the share of its review that is done."""
        try:
            record = self._library.load(game)
        except (RecordError, LibraryError) as error:  # It was deleted or changed meanwhile.
            self.problems.append(str(error))
            return
        if games_helped_by(self._profile, record):
            return
        cache = ReviewCache(self._library.folder, record)
        if not (self._engines or cache.review.done):
            return
        yield 0
        if self._engines and not cache.review.done:
            yield from _searching(cache, AnalysisQueue(self._engines))
            if cache.problem:
                raise OSError(cache.problem)
            self.reviewed += 1
        practised = {}
        if (side := self._own.get(game.id)) is not None:
            practised[side] = frozenset(practice.add_review(self._profile, cache.review, side))
            if notice := self._profile.take_notice():
                self.problems.append(notice)
        FindingsFile.of(self._library.folder, record).write(cache.review, practised)


def _searching(cache: ReviewCache, queue: AnalysisQueue) -> Iterator[float]:
    """Finish a review, yielding its progress. It is saved now and then, and when interrupted."""
    saved_at = time.monotonic()
    try:
        queue.start(cache.run())
        while queue.busy:
            queue.poll(0.1)
            if time.monotonic() > saved_at + _SAVE_SECONDS:
                cache.save()
                saved_at = time.monotonic()
            yield cache.review.progress
    finally:
        cache.save()
        queue.close()
