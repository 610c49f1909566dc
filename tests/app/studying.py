"""Works a review's or a study's controller as a view would."""

from game.app.game.commands import Shown
from game.app.interface import Notice
from game.app.line_player import Moved
from game.app.review.controller import ReviewController
from game.app.study.controller import StudyController
from game.engine.ugi.in_process import InProcessEngine
from game.storage.library import Library
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue
from game.study.study import Study
from tests.support import one_record

GAME = '[First "Ana"]\n[Second "Bo"]\n[Size "5"]\n\n1. c3 a1 2. c4/e5 b1/e4 1-0\n'
LOST = '[First "Ana"]\n[Second "Bo"]\n[FEN "1xo*/1*1*/2*1/4 x"]\n\n1. a4/a1 b4/a3 0-1'
DEAD_END = (
    '[First "Ana"]\n[Second "Bo"]\n[FEN "7/4*2/5*1/4**1/2***2/2**x*1/3o3 x"]\n'
    '[Termination "resignation"]\n\n1. f3/e2 0-1'
)


class Player:
    def __init__(self, record, *, study=True, engine=None):
        record, profile = one_record(record) if isinstance(record, str) else record, Profile()
        self.engine, self.events, self.now = engine or AnalysisQueue(InProcessEngine), [], 0
        if study:
            opened = Study(record, profile.games.folder)
            self.controller = StudyController(profile, opened, self.engine, Library())
        else:
            self.controller = ReviewController(profile, record, self.engine)
        self.tick()

    @property
    def state(self):
        return self.controller.state()

    @property
    def review(self):
        return getattr(self.state, "review", self.state)

    @property
    def tools(self):
        """The commands of the tools that can be used, by label."""
        return {t.label: t.command for t in (*self.review.tools, *self.state.tools) if t.command}

    @property
    def notices(self):
        return " ".join(event.text for event in self.events if isinstance(event, Notice))

    def tick(self, timeout=0):
        self.now += 0.25
        self.controller.tick(self.now, timeout)
        self.events += (events := self.controller.take_events())
        if Moved(animated=True) in events:
            self.controller.handle(Shown())

    def do(self, *steps):
        """Send commands. A string is the label of a tool."""
        for step in steps:
            self.controller.handle(self.tools[step] if isinstance(step, str) else step)
            self.tick()

    def until(self, condition):
        for _tick in range(1000):
            if condition():
                return
            self.tick(0.05)
        raise TimeoutError(self.state)

    def wait_for_engine(self):
        self.until(lambda: not self.engine.busy)
