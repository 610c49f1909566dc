"""The turn loop that the window, the terminal, the server and matches share."""

from collections.abc import Sequence

from game.engine.ugi.errors import EngineError
from game.rules import Side
from game.session.actions import Action, Declined, Event, Offered, Play
from game.session.players.player import Player
from game.session.referee import Referee


class PlayerError(Exception):
    """A side's engine has failed. The game stands as it was, and `TurnLoop.rejoin` tries again."""

    def __init__(self, side: Side, cause: EngineError) -> None:
        super().__init__(side, cause)
        self.side = side
        self.cause = cause

    def __str__(self) -> str:
        return str(self.cause)


class TurnLoop:
    """Asks the side to move, and passes what either player does to the referee."""

    def __init__(self, referee: Referee, players: Sequence[Player]) -> None:
        self.referee = referee
        self.players = players
        self.held = False
        """While true the clock stops, nobody is asked, and a move that comes has to wait."""
        self._asked = False
        self._waiting: Play | None = None
        referee.listeners.append(self._on_event)
        for side in Side:
            self.rejoin(side)

    @property
    def ready(self) -> bool:
        """Whether both players can play."""
        return all(player.ready for player in self.players)

    def rejoin(self, side: Side) -> None:
        """Tell a side's player to get ready for this game, at its start or after a failure."""
        self.players[side].join(self.referee.record.root.position)
        self._asked &= side != self.referee.mover

    def step(self, timeout: float = 0) -> None:
        """Pass on the next action, waiting up to `timeout` for it. Raises `PlayerError`."""
        referee, mover = self.referee, self.referee.mover
        late = [side for side in Side if not self.players[side].ready]
        if referee.clock and mover in late:
            referee.clock.refund()  # An engine that had to be restarted was not thinking.
        referee.pause(self.held or bool(late))
        referee.check_flag()
        if not (referee.outcome or self.held or late or self._asked):
            self._asked = True
            self.players[mover].ask(referee.node, referee.clock)
        if self._waiting and not self.held:
            self._pass_on(mover, self._waiting)
            return
        awaited = late[0] if late else referee.offered.side.other if referee.offered else mover
        if referee.clock and referee.clock.running is not None:
            timeout = min(timeout, referee.clock.left(mover))
        for side in (awaited.other, awaited):
            if action := self._poll(side, timeout if side == awaited else 0):
                self._pass_on(side, action)
                return

    def _poll(self, side: Side, timeout: float) -> Action | None:
        """Return what a side does, while the game lasts."""
        try:
            return None if self.referee.outcome else self.players[side].poll(timeout)
        except EngineError as error:
            raise PlayerError(side, error) from error

    def _pass_on(self, side: Side, action: Action) -> None:
        """Give an action to the referee. A move waits while the loop is held."""
        self.referee.check_flag()
        if self.held and isinstance(action, Play):
            self._waiting = action
        elif not self.referee.outcome:
            self.referee.act(side, action)

    def _on_event(self, event: Event) -> None:
        """Pass an offer on, or cancel the players' pending requests when the game has changed."""
        if isinstance(event, Offered):
            self.players[event.side.other].consider(event.offer, self.referee.node)
        elif not isinstance(event, Declined):
            self._asked, self._waiting = False, None
            for player in self.players:
                player.withdraw()
