"""The monkey's friend, who takes the other seat of each invitation and acts at random."""

import random

from game.app.game.commands import (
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
        """Join, leave, or do something in the game."""
        screen, chance = self._driver.screen, self._chance
        if remote := self._visit:
            remote.poll()
            if remote.ended or chance.random() < 0.005:
                self.leave()
            elif remote.connected and remote.may_move:
                remote.play(chance.choice(sorted(remote.node.position.legal_moves())))
            elif remote.connected and chance.random() < 0.1:
                self._ask(remote)
        elif isinstance(screen, InvitationView) and screen.links and chance.random() < 0.3:
            self._visit = RemoteGame(screen.links.shown, self._driver.services.profile)

    def leave(self) -> None:
        """Disconnect."""
        if self._visit:
            self._visit.close()
            self._visit = None

    def _ask(self, remote: RemoteGame) -> None:
        """Send anything but a move, whether or not it is allowed just now."""
        chance = self._chance
        if remote.state.offered:
            remote.send(ReplyRequest(remote.state.offered.offer, chance.random() < 0.5))
        elif (draw := chance.random()) < 0.1:
            remote.send(chance.choice((ResignRequest(), CallOffRequest(), ClaimRequest())))
        elif draw < 0.3:
            remote.send(NameRequest(chance.choice(("Zoé", "<b>", "漢" * 99))))
        else:
            remote.send(OfferRequest(chance.choice(("draw", "take-back", "rematch"))))
