"""An invitation's links, as a QR code and as text to copy."""

from collections.abc import Callable
from functools import lru_cache, partial

import segno
from PIL import Image

from game.i18n import _
from game.net.client.host import Host
from game.net.links import LOOPBACK
from game.ui.art import shapes, theme
from game.ui.render.box import Box
from game.ui.views.screen import Screen
from game.ui.widgets.buttons import Button, button_row, segments
from game.ui.widgets.controls import Controls
from game.ui.widgets.overlays import paint_dialog_box

WIDTH, HEIGHT = 440, 560
_QUIET_ZONE = 4


@lru_cache(maxsize=4)
def _modules(link: str) -> Image.Image:
    """Return a link's QR code, a pixel a module. Trying all eight masks would take frames."""
    matrix = segno.make_qr(link, mask=0).matrix
    return Image.frombytes("L", (len(matrix),) * 2, bytes(255 - 255 * b for r in matrix for b in r))


def qr_code(width: int, height: int, link: str) -> Image.Image:
    """Draw a QR code on a white card, every module the same whole number of pixels."""
    modules, card = _modules(link), shapes.rounded(width, height, width // 24)
    side = modules.width * max(1, width // (modules.width + 2 * _QUIET_ZONE))
    code = modules.resize((side, side), Image.Resampling.NEAREST)
    card.paste(code, ((width - side) // 2, (height - side) // 2))
    return card


class Links:
    """Shows the guest's link or the watchers'. It is a `Modal` too."""

    def __init__(self, screen: Screen, host: Host) -> None:
        self.host = host
        self._screen = screen
        self._watching = False
        self._network = 0

    @property
    def shown(self) -> str:
        """The link that is showing."""
        invitation = self.host.invitation
        key = invitation.watch_key if self._watching else invitation.guest_key
        return self.host.link(key, self._network)

    def paint(self, controls: Controls, close: Callable[[], None]) -> None:
        """Paint the links over the screen."""
        box = paint_dialog_box(controls.canvas, WIDTH + 52, HEIGHT)
        self.paint_in(controls, box, Button(_("Close"), close))

    def paint_in(self, controls: Controls, box: Box, *others: Button) -> None:
        """Paint the links in a box, with any other buttons."""
        canvas, hosts = controls.canvas, self.host.hosts
        tabs, box = box.cut_top(46, gap=14)
        buttons, box = box.cut_bottom(46, gap=12)
        reach, box = box.cut_bottom(20, gap=4)
        text, box = box.cut_bottom(24, gap=12)
        kinds = {False: _("To play"), True: _("To watch")}
        segments(controls, tabs, kinds, self._watching, partial(setattr, self, "_watching"))
        side = min(box.width, box.height)
        canvas.picture(qr_code, Box.around(box.centre, side, side), self.shown)
        canvas.text(self.shown, text, theme.SMALL, align="centre")
        note, ink = _("It opens on any phone or computer on this network"), theme.MUTED
        if hosts == [LOOPBACK]:
            note, ink = _("No local network: it opens on this computer only"), theme.WARNING
        canvas.text(note, reach, theme.SMALL, ink, "centre")
        copy = Button(_("Copy the link"), self._copy, True, "copy", shortcut="c", captioned=True)
        another = Button(_("Another network"), self._next_network, icon="wifi")
        button_row(controls, buttons, [copy, *([another] if hosts[1:] else []), *others])

    def _copy(self) -> None:
        """Put the link on the clipboard."""
        self._screen.services.copy(self.shown)
        self._screen.say(_("The link is copied"), theme.GOOD)

    def _next_network(self) -> None:
        """Show the link for another of this machine's addresses."""
        self._network += 1
