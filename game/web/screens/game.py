"""A game that is being played."""

import math

from msgspec.structs import asdict

from game.app.faces.svg import face_colour, face_url
from game.app.game.commands import Command
from game.app.game.controller import GameController, Pacing
from game.app.game.local import LocalSource
from game.app.game.state import Finished, PlayerCard
from game.app.routes import Route
from game.career.game_config import GameConfig
from game.career.local_game import LocalGame
from game.coach.hints import HintStep
from game.records import Node
from game.records.identity import game_id
from game.rules import Side
from game.web import routes
from game.web.screens.base import Screen, Services, State, marks, offered
from game.web.screens.sharing import Export, export_tools, exported

_PACING = Pacing(after_move=0.25, after_remark=0.9)


class GameScreen(Screen):
    """A game against the computer, or between two people at one device."""

    name, commands = "game", Command | Export

    def __init__(self, services: Services, route: Route, config: GameConfig) -> None:
        super().__init__(services, route)
        self.local = LocalGame(self.profile, config, services.engines.engine)
        source = LocalSource(self.local, self.profile, services.queue)
        self._controller = GameController(source, _PACING)
        self._ply = source.node.ply
        self.finished = False
        """Whether the end has been seen, so that the result is due."""

    @property
    def node(self) -> Node:
        return self._controller.node(self._ply)

    @property
    def saved(self) -> routes.SavedGame:
        """The route to this game once it has a file, and to its result once it is over."""
        return routes.SavedGame(game_id(self._controller.record))

    def handle(self, command: Command | Export) -> None:
        if isinstance(command, Export):
            self.events.append(exported(command, self._controller.record, self.node))
        else:
            self._controller.handle(command)

    def tick(self, now: float) -> None:
        controller = self._controller
        controller.tick(now)
        self.events += controller.take_events()
        if self.local.referee.node.ply or controller.source.over:  # It has a file by now.
            self.route = self.saved
        self.finished = Finished() in self.events

    def state(self) -> State:
        state = self._controller.state()
        self._ply = state.ply
        hint = state.hint or HintStep("", "")
        return asdict(state) | {
            **marks(self.node, hint.cells, hint.move),
            "moves": [node.move for node in self._controller.node(state.plies).path()[1:]],
            "remark_age": None,  # It would make every state a new one.
            "cards": [self._card(side, state.cards[side]) for side in Side],
            "tools": [*offered(state.tools), *export_tools(self._controller.record)],
        }

    def close(self) -> None:
        self.local.close()

    def _card(self, side: Side, card: PlayerCard) -> State:
        """Describe a player, with a computer's face and rating."""
        fields, seat = asdict(card), self.local.config.seats[side]
        fields["seconds"] = card.seconds and math.ceil(card.seconds)
        if seat.computer:
            fields["face"], fields["colour"] = (
                face_url(seat.name, card.mood),
                face_colour(seat.name),
            )
            fields["rating"] = seat.strength(self._controller.record.game)
        return fields
