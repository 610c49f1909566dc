"""What shows in place of a game that cannot be opened."""

from game.app.routes import Route
from game.web.screens.base import Screen, Services, State


class ProblemScreen(Screen):
    """Says why a route leads nowhere."""

    name = "problem"

    def __init__(self, services: Services, route: Route, reason: str) -> None:
        super().__init__(services, route)
        self._reason = reason

    def state(self) -> State:
        return {"reason": self._reason}
