"""The monkey's friend, who takes the other seat of each invitation and acts at random."""

import random

from game.app.game.messages import (
    CallOffRequest,
    ClaimRequest,
    NameRequest,
    OfferRequest,
    ReplyRequest,
    ResignRequest,
)
from game.net.client.remote_game import RemoteGame
from game.ui.views.friend.invitation import InvitationView
from tools.window.driver import Driver


class RandomFriend:
    """Sits in the window's own process, and reaches it over loopback."""

    def __init__(self, driver: Driver, chance: random.Random) -> None:
        self._driver, self._chance = driver, chance
        self._visit: RemoteGame | None = None

    def act(self) -> None:
        """Come, go, or do something at the table."""
        screen, chance = self._driver.screen, self._chance
        if visit := self._visit:
            visit.poll()
            if visit.ended or chance.random() < 0.005:
                self.leave()
            elif visit.connected and visit.may_move:
                visit.play(chance.choice(sorted(visit.node.position.legal_moves())))
            elif visit.connected and chance.random() < 0.1:
                self._ask(visit)
        elif isinstance(screen, InvitationView) and screen.links and chance.random() < 0.3:
            self._visit = RemoteGame(screen.links.shown, self._driver.services.profile)

    def leave(self) -> None:
        """Hang up."""
        if self._visit:
            self._visit.close()
            self._visit = None

    def _ask(self, visit: RemoteGame) -> None:
        """Send anything but a move, whether or not it is allowed just now."""
        chance = self._chance
        if visit.state.offered:
            visit.send(ReplyRequest(visit.state.offered.offer, chance.random() < 0.5))
        elif (draw := chance.random()) < 0.1:
            visit.send(chance.choice((ResignRequest(), CallOffRequest(), ClaimRequest())))
        elif draw < 0.3:
            visit.send(NameRequest(chance.choice(("Zoé", "<b>", "漢" * 99))))
        else:
            visit.send(OfferRequest(chance.choice(("draw", "take-back", "rematch"))))
