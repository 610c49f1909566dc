"""Lets a controller's analysis engine work."""

from game.app.interface import Notice
from game.engine.ugi.errors import EngineError
from game.i18n import _
from game.study.analysis_queue import AnalysisQueue


def poll_analysis(queue: AnalysisQueue, timeout: float) -> list[Notice]:
    """Let a queue's jobs go on, and return a notice if its engine has failed."""
    try:
        queue.poll(timeout if queue.busy else 0)
    except EngineError as error:
        return [Notice(_("The engine cannot analyse: {why}").format(why=error), important=True)]
    return []
