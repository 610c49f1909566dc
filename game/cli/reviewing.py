"""Runs a `ReviewController` from the command line, with a progress bar."""

import sys
import time

from game.app.interface import Confirmation, Notice
from game.app.review.commands import AcceptHelp, StartReview, Suspend
from game.app.review.controller import ReviewController
from game.cli.output import fail, progress_bar, warn
from game.cli.text_game import means_yes
from game.i18n import _
from game.records import Record
from game.session import descriptions
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue
from game.study.review import Review


def reviewed(profile: Profile, record: Record, engine: AnalysisQueue) -> Review:
    """Review a game. Another engine judges afresh, since its program may have changed."""
    controller = ReviewController(profile, record, engine)
    controller.handle(StartReview(afresh=not engine.client.own))
    for event in controller.take_events():
        if isinstance(event, Confirmation):
            _confirm_help(event)
            controller.handle(AcceptHelp())
    try:
        with progress_bar() as show:
            while controller.running:
                show(descriptions.title(record), controller.review.progress)
                controller.tick(time.monotonic(), timeout=0.1)
    finally:
        controller.handle(Suspend())
    for event in controller.take_events():
        if isinstance(event, Notice):
            fail(event.text)
    return controller.review


def _confirm_help(question: Confirmation) -> None:
    """Warn that the review is help in a rated game. At a terminal, exit unless the user agrees."""
    warn(question.text)
    if sys.stdin and sys.stdin.isatty():
        print(_("Use help? [y/n] "), end="", file=sys.stderr, flush=True)
        if not means_yes(sys.stdin.readline().strip()):
            sys.exit(1)
