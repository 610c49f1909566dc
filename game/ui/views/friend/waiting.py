"""The screen shown while connecting to a friend's game, or reopening one's own invitation."""

from dataclasses import replace
from functools import partial

from game.i18n import _
from game.net.client.host import Host
from game.net.client.remote_game import RemoteGame
from game.net.server.ports import ListeningError, PortTakenError
from game.storage.invitations import Invitation
from game.ui.art import theme
from game.ui.context.navigator import Navigator
from game.ui.context.services import Services
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.friend.game import FriendView
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import Button, button
from game.ui.widgets.overlays import Dialog


class WaitingView(Screen):
    """Connects to a link, or serves a saved invitation again, and then hands over to the game."""

    def __init__(self, services: Services, navigator: Navigator, target: str | Invitation) -> None:
        super().__init__(services, navigator)
        self._target = target
        self._seat: Host | RemoteGame | None = None

    def on_show_view(self) -> None:
        self._try(self._target)

    def on_hide_view(self) -> None:
        if self._seat:
            self._seat.close()
        self._seat = None

    def tick(self, seconds: float) -> bool:
        if not (seat := self._seat):
            return False
        seat.poll()
        remote, host = (seat.remote, seat) if isinstance(seat, Host) else (seat, None)
        if remote and remote.begun:
            self._seat = None
            self.navigator.go(FriendView(self.services, self.navigator, remote, host))
        elif why := (host and host.failure) or (remote and remote.ended):
            self.on_hide_view()
            lost = [] if host and host.failure else [Button(_("Forget this game"), self._forget)]
            self._report(" ".join([why, *(host.notices if host else ())]), *lost)
        return False

    def paint(self, canvas: Canvas) -> None:
        text, place = Box.around(canvas.bounds.centre, 400, 110).cut_top(40, gap=20)
        canvas.text(_("Connecting…"), text, theme.TITLE, align="centre")
        cancel = Box.around(place.centre, 160, theme.BUTTON_HEIGHT)
        button(self.controls, cancel, Button(_("Cancel"), self.navigator.open_home))

    def _try(self, target: str | Invitation) -> None:
        """Begin to connect."""
        profile = self.services.profile
        try:
            self._seat = (
                RemoteGame(target, profile)
                if isinstance(target, str)
                else Host(profile, target, None)
            )
        except PortTakenError as error:
            assert isinstance(target, Invitation)
            advice = _("Close that program, or go on with a new link to send your friend.")
            anew = Button(_("New link"), partial(self._try, replace(target, port=0)))
            self._report(f"{error}. {advice}", anew)
        except ListeningError as error:
            self._report(str(error))

    def _report(self, why: str, *for_a_host: Button) -> None:
        """Say why the game cannot be reached."""
        answers = [
            Button(_("Home"), self.navigator.open_home),
            *(for_a_host if isinstance(self._target, Invitation) else ()),
            Button(_("Try again"), partial(self._try, self._target), primary=True),
        ]
        self.dialog = Dialog(_("The game cannot be reached"), why, answers)

    def _forget(self) -> None:
        """End an invitation whose game is lost."""
        assert isinstance(self._target, Invitation)
        self.services.profile.invitations.end(self._target)
        self.navigator.open_home()
