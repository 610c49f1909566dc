"""The end of a game."""

from typing import Any

from msgspec.structs import asdict

from game.app.faces.svg import face_colour, face_url
from game.app.interface import Tool
from game.app.result import ResultController
from game.career.local_game import LocalGame
from game.career.rating import spell_change
from game.i18n import _
from game.records import Node
from game.records.identity import game_id
from game.web import routes
from game.web.screens.base import Screen, Services, State
from game.web.screens.sharing import Export, export_tools, exported


class ResultScreen(Screen):
    """Who won, and what that earned."""

    name, commands, replaced_by = "result", Export, ("game",)

    def __init__(self, services: Services, route: routes.SavedGame, local: LocalGame):
        super().__init__(services, route)
        self._local, self._record = local, local.referee.record
        self._result = ResultController(local, self.profile)

    @property
    def node(self) -> Node:
        return self._local.referee.node

    def handle(self, command: Export) -> None:
        self.events.append(exported(command, self._record, self.node))

    def state(self) -> State:
        state = self._result.state()
        again = Tool("rematch", _("Rematch"), routes.PlayAgain(game_id(self._record)), "main")
        tools = [state.next_game or again, *export_tools(self._record)]
        fields: dict[str, Any] = asdict(state) | {"tools": tools}
        if rival := state.opponent:
            fields["name"] = rival.name
            fields["face"] = face_url(rival.name, state.mood)
            fields["colour"] = face_colour(rival.name)
        if update := state.update:
            fields["update"] = {
                "rating": update.rating.value,
                "change": None if update.change is None else spell_change(update.change),
                "stars": update.opponent and update.opponent.stars,
            }
        return fields
