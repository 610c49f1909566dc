"""A person, whose actions come from a board, a keyboard or a network."""

from collections import deque

from game.records import Node
from game.rules import Position
from game.session.actions import Action, Offer
from game.session.clock import Clock


class Person:
    """A `Player` whose actions are queued by `do`. It ignores requests, as it sees the game."""

    ready = True

    def __init__(self) -> None:
        self._actions: deque[Action] = deque()

    def do(self, action: Action) -> None:
        """Queue an action for the next step of the game."""
        self._actions.append(action)

    def join(self, start: Position) -> None:
        pass

    def ask(self, node: Node, clock: Clock | None) -> None:
        pass

    def consider(self, offer: Offer, node: Node) -> None:
        pass

    def withdraw(self) -> None:
        self._actions.clear()

    def poll(self, timeout: float = 0) -> Action | None:
        return self._actions.popleft() if self._actions else None

    def close(self) -> None:
        pass
