"""The referee of every game. Saving, display and sending are left to its listeners."""

from collections.abc import Callable

from game.records import Node, Record
from game.records.commands import HINT, add_command
from game.records.tree import COMMAND
from game.rules import GAMES, Ending, IllegalMoveError, Outcome, Refusal, Side, judge
from game.session.actions import (
    Action,
    Declined,
    Ended,
    Event,
    Moved,
    Offer,
    Offered,
    Play,
    Reply,
    Resign,
    TookBack,
)
from game.session.clock import Clock

_BOOKKEEPING = (HINT, "clk", "emt", "eval")
"""The comment commands that the program itself adds to a move during play."""


class Referee:
    """Takes each side's actions, keeps the record and the clock, and says what happened."""

    def __init__(self, record: Record, clock: Clock | None = None) -> None:
        self.record = record
        self.clock = clock
        self.node = record.end
        self.outcome = record.outcome() or judge(self.node.history())
        self.offered: Offered | None = None
        """The offer that waits for a reply."""
        self.listeners: list[Callable[[Event], None]] = []
        self.spared: Side | None = None
        """A side that gets its turn's time back instead of losing on time."""
        self._paused = True
        if self.outcome and not record.outcome():
            record.finish(self.outcome)

    @property
    def mover(self) -> Side:
        """The side to move."""
        return self.node.position.side

    def act(self, side: Side, action: Action) -> None:
        """Carry an action out, or raise `IllegalMoveError` and change nothing."""
        self.check_flag()
        if self.outcome:
            raise IllegalMoveError(Refusal.GAME_OVER)
        match action:
            case Play():
                self._play(side, action)
            case Resign():
                self.end(Outcome(side.other, Ending.RESIGNATION))
            case Offer():
                self._offer(side, action)
            case Reply(accepts):
                self._reply(side, accepts=accepts)

    def pause(self, paused: bool = True) -> None:
        """Stop the clock, or let it run. A referee begins paused."""
        self._paused = paused
        if self.clock and (paused or self.outcome):
            self.clock.stop()
        elif self.clock:
            self.clock.run(self.node)

    def check_flag(self) -> None:
        """End the game if the side to move has run out of time."""
        if not self.clock or self.clock.left(self.mover):
            return
        if self.mover == self.spared:
            self.clock.refund()
        else:
            self.end(Outcome(self.mover.other, Ending.TIME))

    def end(self, outcome: Outcome) -> None:
        """End the game, unless it is over."""
        if not self.outcome:
            self._conclude(outcome)
            self._notify(Ended(outcome))

    def last_turn_of(self, side: Side) -> Node | None:
        """Return the node that taking back a side's last move would return to."""
        node = None if self.outcome else self.node.parent
        return node.parent if node and node.position.side != side else node

    def take_back(self, side: Side) -> None:
        """Take back a side's last move and any reply. Variations and comments are kept."""
        if not (node := self.last_turn_of(side)):
            raise IllegalMoveError(Refusal.NOTHING_TO_TAKE_BACK)
        after = list(node.walk())[1:]
        node.end_here(keep=bool(node.variations) or any(map(_is_annotated, after)))
        self.node, self.offered = node, None
        if self.clock:
            self.clock.rewind(self.record, node)
        self._notify(TookBack(node))

    def _play(self, side: Side, play: Play) -> None:
        """Make a move the main line."""
        if side != self.mover:
            raise IllegalMoveError(Refusal.OUT_OF_TURN)
        before, node = self.node, self.node.add(play.move)
        node.promote()
        if before.parent:
            before.parent.merge_repeats()  # Moves kept by an undo become a plain variation.
        for name, argument in play.commands:
            add_command(node, name, argument)
        if self.clock:
            self.clock.punch(node)
        self.node, self.offered = node, None
        if outcome := judge(node.history()):
            self._conclude(outcome)
        self._notify(Moved(node))
        if outcome:
            self._notify(Ended(outcome))

    def _offer(self, side: Side, offer: Offer) -> None:
        """Put an offer to the other side."""
        if offer is Offer.DRAW and not GAMES[self.record.game].has_draws:
            raise IllegalMoveError(Refusal.NO_DRAWS)
        if offer is Offer.TAKE_BACK and not self.last_turn_of(side):
            raise IllegalMoveError(Refusal.NOTHING_TO_TAKE_BACK)
        self.offered = Offered(side, offer)
        self._notify(self.offered)

    def _reply(self, side: Side, *, accepts: bool) -> None:
        """Settle the other side's offer."""
        offered = self.offered
        if not offered or offered.side == side:
            raise IllegalMoveError(Refusal.NO_OFFER)
        self.offered = None
        if not accepts:
            self._notify(Declined(side, offered.offer))
        elif offered.offer is Offer.DRAW:
            self.end(Outcome(None, Ending.AGREEMENT))
        else:
            self.take_back(offered.side)

    def _conclude(self, outcome: Outcome) -> None:
        """Note how the game ended."""
        self.outcome, self.offered = outcome, None
        self.record.finish(outcome)

    def _notify(self, event: Event) -> None:
        """Set the clock for the new state of the game, then tell the listeners."""
        self.pause(self._paused)
        for listener in tuple(self.listeners):
            listener(event)


def _is_annotated(node: Node) -> bool:
    """Say whether a person has added anything to a move."""
    text = COMMAND.sub(lambda c: "" if c[1] in _BOOKKEEPING else c[0], "".join(node.comments))
    return bool(text.strip() or node.preface or node.annotations or node.variations)
