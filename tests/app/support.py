"""Ways to work a controller as a view would."""

import msgspec

from game.app.exercise.controller import ExerciseController
from game.app.game.commands import MoveRequest
from game.engine.ugi.in_process import InProcessEngine
from game.study.analysis_queue import AnalysisQueue


def tool(tools, label):
    (found,) = (each for each in tools if each.label == label)
    return found


class Solver:
    """An exercise's controller, and the time. Every state that it returns must encode as JSON."""

    def __init__(self, source, pause=None):
        self.now, self.source = 0, source
        self.controller = ExerciseController(source, AnalysisQueue(InProcessEngine), pause)
        self.wait(0)

    @property
    def state(self):
        msgspec.json.encode(state := self.controller.state())
        return state

    @property
    def puzzle(self):
        return self.source.exercise.puzzle

    def command(self, label):
        return tool(self.state.tools, label).command

    def press(self, *labels):
        for label in labels:
            assert self.command(label)
            self.controller.handle(self.command(label))

    def wait(self, seconds):
        self.now += seconds
        self.controller.tick(self.now, timeout=1)

    def play(self, move):
        self.controller.handle(MoveRequest(self.controller.node.ply, move))

    def solve(self):
        for _ in range(self.state.steps):
            self.play(self.source.exercise.solution(self.controller.node))

    def miss(self):
        self.play(min(set(self.puzzle.position.legal_moves()) - set(self.puzzle.solution)))
