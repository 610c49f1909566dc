"""What one move cost, against the best move in its place."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property, partial

from game.engine.ugi.query import Answer
from game.records import Node
from game.records.commands import HINT, command
from game.rules import Side
from game.study.quiet_lines import ends_drawn, material_won

MARBLE_POINTS = 100
"""A lost marble is a move's fault only if the score also falls by this much."""
SOON = 4
"""A marble that falls within this many plies counts as lost by force."""


class Grade(Enum):
    """How bad a move is. The value is its annotation."""

    INACCURACY = "?!"
    MISTAKE = "?"
    BLUNDER = "??"


_THRESHOLDS = {Grade.BLUNDER: 0.2, Grade.MISTAKE: 0.1, Grade.INACCURACY: 0.05}


@dataclass(frozen=True)
class Judgement:
    """The searches of a move and of the best move in its place, both scored for the mover."""

    node: Node
    best: Answer
    played: Answer
    same_step: Answer | None = None
    """For a bad move in Blocus whose step is not the best move's: the best move with that step.

    It tells whether the step or the condemned cell was at fault.
    """

    @property
    def mover(self) -> Side:
        """Who made the move."""
        return self.node.position.side.other

    @property
    def hinted(self) -> bool:
        """Whether the hint gave the move."""
        return command(self.node, HINT) is not None

    @property
    def loses(self) -> bool:
        """Whether the mover is proved lost after it."""
        return self.played.score.proved and self.played.score.value < 0

    @property
    def throws_the_game(self) -> bool:
        """Whether it turns a proved win into a proved loss."""
        return self.loses and self.best.score.proved and self.best.score.value > 0

    @cached_property
    def loss(self) -> float:
        """The winning chances that it gave away, from 0 to 1."""
        if not self._can_be_blamed:
            return 0
        game = self.node.position.game
        return max(0, self.best.score.chances(game) - self.played.score.chances(game))

    @cached_property
    def drops_material(self) -> bool:
        """Whether it loses a marble that the best move keeps, however the game stands."""
        best, played = self.best, self.played
        if not (self._can_be_blamed and self.node.parent) or best.score.decisive:
            return False
        won = partial(material_won, self.node.parent.position)
        return (
            (self.loses or best.score.value - played.score.value >= MARBLE_POINTS)
            and won(played.line[:SOON]) < min(0, won(best.line[:SOON]))
            and won(played.line) <= min(-1, won(best.line))
        )

    @cached_property
    def draws(self) -> tuple[bool, bool]:
        """Whether the line played ends in a draw, and whether the best one does.

        A draw comes of the game's history, so the position alone does not explain such a move.
        """
        history = self.node.history()[:-1]
        played, best = (ends_drawn(history, answer.line) for answer in (self.played, self.best))
        return played, best

    @property
    def cost(self) -> float:
        """Its loss, raised to that of a mistake if it drops material. Grades follow this."""
        return max(self.loss, _THRESHOLDS[Grade.MISTAKE] * self.drops_material)

    @cached_property
    def grade(self) -> Grade | None:
        """How bad it is, if it is bad."""
        return next((grade for grade, least in _THRESHOLDS.items() if self.cost >= least), None)

    @property
    def _can_be_blamed(self) -> bool:
        """Whether both searches have a score, and the move is no hint, or one proved to lose."""
        return bool(self.best.depth and self.played.depth) and (self.loses or not self.hinted)
