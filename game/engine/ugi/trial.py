"""Checks that another engine starts and plays, before the settings list it."""

from game.engine.ugi.client import Client
from game.engine.ugi.errors import EngineError, Failure
from game.engine.ugi.query import Query
from game.records import Node
from game.rules import GAMES, Move

SECONDS = 0.1


class Trial:
    """Asks an engine for a first move in each game, without ever waiting for it."""

    def __init__(self, command: str) -> None:
        self.command = command
        self.client = Client(command, background=True)
        self.moves: dict[str, Move] = {}
        """What it played, in the games that it can play."""
        self.errors: dict[str, EngineError] = {}
        self._games = list(GAMES)
        self._ask()

    @property
    def over(self) -> bool:
        """Whether every game has been tried."""
        return not self._games

    def poll(self, timeout: float = 0) -> None:
        """Wait some seconds at most for the next move."""
        try:
            if self.over or not (answer := self.client.poll(timeout)):
                return
            self.moves[self._games.pop(0)] = answer.move
        except EngineError as error:
            self.errors[self._games.pop(0)] = error
            if error.failure is Failure.START:
                self._games = []
        self._ask()

    def _ask(self) -> None:
        """Ask for a move in the next game, or end the engine after the last."""
        if self.over:
            self.client.close()
            return
        start = GAMES[self._games[0]].start()
        self.client.new_game(start)
        self.client.ask(Query(Node(start), SECONDS))
