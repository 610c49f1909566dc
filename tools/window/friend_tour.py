"""The tour's part with a friend, who sits at a second seat in the same process."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from game.app.game.commands import NameRequest, OfferRequest, ResignRequest
from game.i18n import _
from game.net.client.remote_game import RemoteGame
from game.rules import GAMES
from game.ui.views.friend.game import FriendView
from game.ui.views.friend.invitation import InvitationView
from tools.window.driver import Driver
from tools.window.story_tour import open_story


def friend_scenes(driver: Driver) -> Iterator[str]:
    """Invite to each game, then play a little of the last."""
    for game in GAMES:
        driver.services.setup = replace(driver.services.setup, game=game)
        driver.screen.escape()  # An invitation that is left in any other way stays open.
        driver.settle()
        driver.router.open_home()
        driver.settle()
        driver.press(_("Invite a friend"))
        yield f"invitation-{game}"
    driver.press("10+5")
    screen = driver.screen
    assert isinstance(screen, InvitationView)
    assert screen.links
    host = screen.links.host
    driver.until(lambda: host.remote and host.remote.begun and host.remote.state.control)
    with closing(RemoteGame(screen.links.shown, driver.services.profile)) as friend:
        driver.until(lambda: friend.poll() or friend.begun)
        friend.send(NameRequest("Anaïs"))
        driver.until(lambda: isinstance(driver.screen, FriendView) and driver.screen.settled)
        driver.play(min(friend.node.position.legal_moves()))
        driver.until(lambda: driver.board_screen.board.node.ply)
        yield "friend-unbegun"
        driver.until(lambda: not friend.poll() and friend.may_move)
        friend.play(min(friend.node.position.legal_moves()))
        driver.until(lambda: driver.controls(_("Resign")))
        friend.send(OfferRequest("draw"))
        driver.until(lambda: driver.controls(_("Accept")))
        driver.run(1)
        yield "friend-offer"
        driver.press(_("Show the links"))
        yield "friend-links"
        driver.press(_("Close"))
        driver.window.on_close()
        yield "friend-leaving"
        driver.press(_("Keep playing"))
        friend.send(ResignRequest())
        driver.until(lambda: driver.controls(_("Rematch")))
        driver.run(4)
        yield "friend-result"
    open_story(driver)
    yield "friend-story"
    driver.follow(_("Finish"), _("Home"))
