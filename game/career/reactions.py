"""An opponent's mood during a game, and its remarks on what has just happened."""

import random

from game.career.curriculum import CAREER_GAMES
from game.career.opponents.character import Mood, Reaction
from game.engine.score import Score
from game.i18n import _
from game.records import Node
from game.rules import Ending, Outcome, Side

QUIET_PLIES = 7
"""How long it keeps quiet after a remark, unless something urgent happens."""
SHOWN_PLIES = 2
"""How long a remark stays, if nothing makes it untrue sooner. No other comes meanwhile."""
CONFIDENT = 0.72
"""The winning chances from which it looks smug, or its opponent's from which it worries."""


class Reactions:
    """One computer's mood and remark, from only the board and its own searches."""

    def __init__(self, side: Side, greeting: str = "") -> None:
        self.mood = Mood.CALM
        self.remark = greeting
        self._side = side
        self._resting_mood = Mood.CALM
        self._spoke_at = 0
        self._said: set[str] = set()

    def see_move(self, node: Node, score: Score | None = None) -> None:
        """React to a move, with the score that it found if the move is its own."""
        assert node.parent
        game = node.position.game
        if score:
            chances = score.chances(game)
            doubt = Mood.WORRIED if chances <= 1 - CONFIDENT else Mood.CALM
            self._resting_mood = Mood.SMUG if chances >= CONFIDENT else doubt
        self.mood = self._resting_mood
        silence = node.ply - self._spoke_at
        if silence >= SHOWN_PLIES:
            self.remark = ""
        if node.position.outcome():
            return  # `see_end` makes the remark.
        reactions = [*CAREER_GAMES[game].reactions(node.parent.position, node.move, self._side)]
        if score and score.proved:
            reactions.append(_to_proof(winning=score.value > 0))
        for reaction in reactions:
            if reaction.urgent:
                self.mood, self.remark = reaction.mood, ""
            least = SHOWN_PLIES if self._said else 0  # A greeting can be replaced at once.
            due = silence >= (least if reaction.urgent else QUIET_PLIES)
            if (due and self._speak(reaction, node.ply)) or reaction.urgent:
                return

    def see_hint(self, node: Node) -> None:
        """Notice that the other side has asked for a hint."""
        self._speak(Reaction(self.mood, (_("Who are you whispering to?"),)), node.ply)

    def see_undo(self, node: Node) -> None:
        """Notice that moves were taken back, and forget what it thought of them."""
        self.mood = self._resting_mood = Mood.CALM
        self.remark, self._spoke_at = "", node.ply
        remarks = _("I saw nothing."), _("Fine, have another go.")
        self._speak(Reaction(Mood.CALM, remarks), node.ply)

    def see_end(self, outcome: Outcome) -> None:
        """React to the result."""
        self.mood, remarks, _urgent = _to_result(outcome, self._side)
        self.remark = random.choice(remarks)

    def _speak(self, reaction: Reaction, ply: int) -> bool:
        """Make a remark that it has not made in this game, if there is one."""
        if fresh := [remark for remark in reaction.remarks if remark not in self._said]:
            self.mood, self.remark, self._spoke_at = reaction.mood, random.choice(fresh), ply
            self._said.add(self.remark)
        return bool(fresh)


def _to_proof(*, winning: bool) -> Reaction:
    """Return the reaction to having proved the result."""
    if winning:
        return Reaction(Mood.SMUG, (_("I can see how this ends."),))
    return Reaction(Mood.WORRIED, (_("I hope you don't see what I see."),))


def _to_result(outcome: Outcome, me: Side) -> Reaction:
    """Return the reaction to a result."""
    if outcome.winner is None:
        return Reaction(Mood.CALM, (_("Half each, then."),))
    if outcome.winner != me:
        remarks = _("Well played."), _("How did you do that?"), _("I want a rematch.")
        return Reaction(Mood.BEATEN, remarks)
    by_ending = {
        Ending.TIME: (_("Tick, tock."),),
        Ending.RESIGNATION: (_("Leaving so soon?"),),
    }
    usual = _("That was fun. Again?"), _("This one is mine."), _("Better luck next time.")
    return Reaction(Mood.DELIGHTED, by_ending.get(outcome.ending, usual))
