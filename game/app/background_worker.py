"""The process that reviews in the background. Its argument is a `Subject` in JSON, or `null`."""

import contextlib
import json
import os
import sys
import threading
from itertools import chain, zip_longest

from game.app.background import Subject
from game.coach.library_review import LibraryReview
from game.coach.players import PlayerError
from game.coach.report import chosen
from game.engine.ugi.in_process import InProcessEngine
from game.storage.library import Library, LibraryError, Listing
from game.storage.profile import Profile

_NICENESS = 5
"""The solver has a time limit, so at the lowest priority a busy machine would get fewer proofs."""


def games_to_review(work: LibraryReview, subject: Subject | None) -> list[Listing]:
    """Return the player's own games, the latest first, in turn with those of an open report."""
    others = []
    if subject:
        with contextlib.suppress(PlayerError):
            others = chosen(work.player(subject.player).games, subject.game, None)
    lists = (work.due(g.listing for g in games) for games in (work.local_player.games, others))
    return [game for game in chain.from_iterable(zip_longest(*lists)) if game]


def main() -> None:
    """Review until nothing is left, or until the window has gone."""
    with contextlib.suppress(AttributeError):  # On Windows the parent has set the priority.
        os.nice(_NICENESS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    subject, library = json.loads(sys.argv[1]), Library()
    with contextlib.suppress(OSError, LibraryError):  # The window itself reports unusable files.
        library.refresh()
        work = LibraryReview(Profile(), library, InProcessEngine)
        for _progress in work.run(games_to_review(work, subject and Subject(*subject))):
            pass


def _exit_with_parent() -> None:
    """Exit when the standard input closes."""
    os.read(0, 1)
    os._exit(0)


if __name__ == "__main__":
    main()
