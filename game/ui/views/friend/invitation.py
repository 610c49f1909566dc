"""Invite a friend: a link and its QR code, beside the terms of the game that it opens."""

from dataclasses import replace
from typing import Any

from game import words
from game.app.game.snapshot import GameSnapshot
from game.i18n import _
from game.net.client.host import Host, HostedGame, new_invitation
from game.net.links import read_link
from game.net.server.ports import ListeningError
from game.rules import GAMES
from game.session.setup import Setup
from game.ui.art import theme
from game.ui.context.navigator import Navigator
from game.ui.context.services import Services
from game.ui.platform.sound import Sound
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.friend.game import FriendView, file_trouble
from game.ui.views.friend.links import HEIGHT, WIDTH, Links
from game.ui.views.friend.name import name_field
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import CHOICE_HEIGHT, Button, button, segments
from game.ui.widgets.overlays import Dialog
from game.ui.widgets.setup_choices import (
    clock_choices,
    option_choices,
    options_height,
    side_choices,
)
from game.ui.widgets.text_field import TITLED_HEIGHT


class InvitationView(Screen):
    """Listens from when it is shown. The links stay the same while the terms are changed."""

    def __init__(self, services: Services, navigator: Navigator, setup: Setup) -> None:
        super().__init__(services, navigator)
        self.links: Links | None = None
        self._setup = setup
        self._host: Host | None = None
        self._name = name_field(services, lambda: self._host.remote if self._host else None)

    def on_show_view(self) -> None:
        self._listen()

    def on_hide_view(self) -> None:
        self._stop(end=False)

    def escape(self) -> None:
        self._stop(end=True)
        self.navigator.open_home()

    def paste(self) -> None:
        try:
            link = read_link(self.services.pasted())
        except ValueError:
            self.say(_("Copy the link that you were sent, then try again"))
        else:
            self._stop(end=True)
            self.navigator.join(link)

    def tick(self, seconds: float) -> bool:
        if not (host := self._host):
            return False
        host.poll()
        if host.notices:
            self.dialog = file_trouble(host)
            return True
        if why := host.failure or (host.remote and host.remote.ended):
            self._stop(end=True)
            self._report(why)
        elif (
            (remote := host.remote)
            and remote.begun
            and (all(remote.state.present) or remote.node.ply)
        ):
            self._host = None
            self.services.sound(Sound.SOLVED)
            self.navigator.go(FriendView(self.services, self.navigator, remote, host))
        return False

    def paint(self, canvas: Canvas) -> None:
        head, page = Box.around(canvas.bounds.centre, 944, HEIGHT + 106).cut_top(44, gap=22)
        back, title = head.cut_left(head.height, gap=16)
        canvas.text(_("Invite a friend"), title, theme.TITLE)
        canvas.text(
            _("The game begins when they open the link"), title, colour=theme.MUTED, align="right"
        )
        card, terms = page.cut_left(WIDTH + 40, gap=32)
        canvas.card(card, gradient=theme.SKY)
        if self.links:
            self.links.paint_in(self.controls, card.inset(20))
        join, terms = terms.cut_bottom(46)
        self._paint_terms(terms)
        label = _("Join with a link that I was sent")
        button(self.controls, join, Button(label, self.paste, icon="link", captioned=True))
        button(self.controls, back, Button(_("Back"), self.escape, icon="arrow-left"))

    def _paint_terms(self, box: Box) -> None:
        """Paint the choices."""
        setup, controls = self._setup, self.controls
        tabs, box = box.cut_top(46, gap=16)
        games = {name: words.of(name).name() for name in GAMES}
        segments(controls, tabs, games, setup.game, lambda game: self._change(game=game))
        options, box = box.cut_top(options_height(setup), gap=12)
        option_choices(controls, options, setup, self._change_option)
        row, box = box.cut_top(CHOICE_HEIGHT, gap=12)
        side_choices(controls, row, setup, lambda side: self._change(side=side))
        row, box = box.cut_top(CHOICE_HEIGHT, gap=12)
        clock_choices(controls, row, setup, lambda clock: self._change(clock=clock))
        self._name.paint_titled(controls, box.cut_top(TITLED_HEIGHT)[0], _("Your name"))

    def _change_option(self, name: str, value: str) -> None:
        """Change one of the game's options."""
        self._change(options=self._setup.with_option(name, value).options)

    def _change(self, **changes: Any) -> None:
        """Put another game behind the same links."""
        self._setup = replace(self._setup, **changes)
        if host := self._host:
            host.offer(self._terms())

    def _terms(self) -> HostedGame:
        """Return the game that is chosen, drawing lots if that was asked."""
        setup = self._setup
        return HostedGame(GameSnapshot.new(setup.start, setup.control), setup.side.drawn())

    def _listen(self) -> None:
        """Serve a new invitation. An earlier one's links may be in someone else's hands."""
        try:
            self._host = Host(self.services.profile, new_invitation(), self._terms())
        except ListeningError as error:
            self._report(str(error))
        else:
            self.links = Links(self, self._host)

    def _stop(self, *, end: bool) -> None:
        """Stop listening."""
        if self._host:
            self._host.close(end=end)
        self._host = None

    def _report(self, why: str) -> None:
        """Say why nobody can be invited."""
        self.links = None
        again = Button(_("Try again"), self._listen, primary=True)
        answers = [Button(_("Home"), self.navigator.open_home), again]
        self.dialog = Dialog(_("Nobody can be invited"), why, answers)
