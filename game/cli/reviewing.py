"""A review from the command line: it is kept, and it is help if the game is still being rated."""

import sys

from game.career import rated
from game.cli.output import fail, progress_bar, warn
from game.cli.text_game import means_yes
from game.engine.ugi.errors import EngineError
from game.i18n import _
from game.records import Record
from game.session import descriptions
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue
from game.study.review import Review
from game.study.review_cache import ReviewCache


def reviewed(profile: Profile, record: Record, adviser: AnalysisQueue) -> Review:
    """Review a game, showing the progress. Only our own engine's kept review is used again."""
    _note_help(profile, record)
    kept = ReviewCache(profile.games.folder, record, adviser.client.command)
    if not adviser.client.own:
        kept.restart()  # The program behind a command may have changed.
    adviser.start(kept.run())
    try:
        with progress_bar() as show:
            while adviser.busy:
                show(descriptions.title(record), len(kept.review.chances) / len(kept.review.nodes))
                adviser.poll(timeout=0.1)
    except EngineError as error:
        fail(_("The engine cannot analyse: {why}").format(why=error))
    finally:
        kept.save()
    return kept.review


def _note_help(profile: Profile, record: Record) -> None:
    """Say what reviewing a rated game costs before it is over, and ask anyone who can answer."""
    if not (games := rated.games_helped_by(profile, record)):
        return
    warn(rated.help_warning())
    if sys.stdin and sys.stdin.isatty():
        print(_("Use help? [y/n] "), end="", file=sys.stderr, flush=True)
        if not means_yes(sys.stdin.readline().strip()):
            sys.exit(1)
    profile.rated.note_help(games)
