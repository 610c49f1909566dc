"""The interface between a game and each of its players."""

from typing import Protocol

from game.records import Node
from game.rules import Position
from game.session.actions import Action, Offer
from game.session.clock import Clock


class Player(Protocol):
    """Is asked for a move or a reply, and then polled for it. Only `poll` may wait."""

    @property
    def ready(self) -> bool:
        """Whether it can play. No clock runs while either player cannot."""

    def join(self, start: Position) -> None:
        """Get ready for a game."""

    def ask(self, node: Node, clock: Clock | None) -> None:
        """Begin to choose a move."""

    def consider(self, offer: Offer, node: Node) -> None:
        """Begin to choose a reply to the other side's offer."""

    def withdraw(self) -> None:
        """Forget what was asked: the game has moved on."""

    def poll(self, timeout: float = 0) -> Action | None:
        """Return its next action, if one comes in time. An engine may raise `EngineError`."""

    def close(self) -> None:
        """End its engine, if it has one."""
