"""What a player can do in a game with a friend besides moving. Nothing here gives advice."""

from functools import partial

from game.app.game.messages import (
    CallOffRequest,
    ClaimRequest,
    OfferRequest,
    Proposal,
    ReplyRequest,
    ResignRequest,
)
from game.app.game.narration import offer_words
from game.i18n import _
from game.net.client.host import Host
from game.net.client.remote_game import RemoteGame
from game.rules import GAMES
from game.session import narration
from game.ui import theme
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.views.friend.links import Links
from game.ui.views.friend.name import name_field
from game.ui.views.stage import BoardScreen
from game.ui.widgets.buttons import Button, button_row
from game.ui.widgets.overlays import Choice, Dialog
from game.ui.widgets.text_field import TITLED_HEIGHT

_ROW = 46


class FriendTools:
    """The foot of the column: the icons, and over them the other side's offer or the result."""

    def __init__(self, screen: BoardScreen, visit: RemoteGame, host: Host | None) -> None:
        self._screen, self._visit = screen, visit
        self._links = Links(screen, host) if host else None
        state = visit.state
        unnamed = state.you is not None and not state.names[state.you]
        asks_name = unnamed and not screen.services.settings.names[0]
        self._name = name_field(screen.services, lambda: visit) if asks_name else None

    def paint(self, column: Box, *, over: bool) -> Box:
        """Paint the tools, and return what is left of the column."""
        visit, controls = self._visit, self._screen.controls
        row, column = column.cut_bottom(_ROW, gap=12)
        offered, you = visit.state.offered, visit.state.you
        rows = [(row, self._ways_on() if over else self._icons())]
        if visit.may_claim:
            row, column = column.cut_bottom(theme.BIG_BUTTON_HEIGHT, gap=12)
            claim = partial(visit.send, ClaimRequest())
            rows.append((row, [Button(_("Claim the game"), claim, primary=True)]))
        elif offered and you == offered.side.other and visit.connected:
            row, column = column.cut_bottom(_ROW, gap=8)
            bubble, column = column.cut_bottom(54, gap=12)
            name = narration.player_name(visit.record, offered.side)
            _paint_question(controls.canvas, bubble, offer_words(offered.offer, name).asked)
            no, yes = (partial(visit.send, ReplyRequest(offered.offer, a)) for a in (False, True))
            answers = [
                Button(_("Decline"), no, shortcut="n"),
                Button(_("Accept"), yes, lit=True, shortcut="y"),
            ]
            rows.append((row, answers))
        elif over and you is not None:
            row, column = column.cut_bottom(theme.BIG_BUTTON_HEIGHT, gap=12)
            rematch = self._offer(_("Rematch"), "rematch", "repeat", "m")
            rows.append((row, [rematch._replace(primary=True, captioned=True)]))
        if self._name and visit.state.may_call_off and not visit.state.round:
            place, column = column.cut_bottom(TITLED_HEIGHT, gap=12)
            self._name.paint_titled(controls, place, _("Your name"))
        for row, buttons in reversed(rows):
            button_row(controls, row, buttons)
        return column

    def others(self) -> list[Button]:
        """Return what has no icon. The shortcuts work without the list being open."""
        screen = self._screen
        return [screen.rules_button(), *screen.turn_buttons(), screen.menu_button()]

    def _icons(self) -> list[Button]:
        """Return the icons of a game in progress."""
        screen, visit, icons = self._screen, self._visit, []
        if visit.state.you is not None:
            undo = self._offer(_("Ask to take back"), "take-back", "undo-2", "u")
            if screen.board.half_made:
                undo = undo._replace(label=_("Take back"), action=screen.board.take_back)
            icons.append(undo)
            if GAMES[visit.record.game].has_draws:
                icons.append(self._offer(_("Offer draw"), "draw", "handshake", "d"))
            stop = Button(_("Resign"), self._ask_resign, icon="flag")
            if visit.state.may_call_off:
                stop = Button(_("Call off"), self._ask_call_off, icon="circle-x")
            icons.append(stop if visit.connected else stop._replace(action=None))
        if self._links:
            show = partial(setattr, screen, "dialog", self._links)
            icons.append(Button(_("Show the links"), show, icon="qr-code", shortcut="l"))
        more = partial(setattr, screen, "dialog", Choice(self.others()))
        return [*icons, Button(_("More"), more, icon="ellipsis")]

    def _ways_on(self) -> list[Button]:
        """Return where one can go after the game."""
        navigator, menu = self._screen.navigator, self._screen.menu_button()
        review = partial(navigator.open_review, self._visit.record, navigator.open_menu)
        played = self._visit.node.ply
        return [
            Button(_("Review"), review if played else None),
            menu,
            Button(_("Quit"), navigator.quit),
        ]

    def _offer(self, label: str, offer: Proposal, icon: str, key: str) -> Button:
        """Return a button that makes an offer, if the server would take it."""
        visit = self._visit
        may = visit.connected and offer in visit.state.may_offer
        send = partial(visit.send, OfferRequest(offer)) if may else None
        return Button(label, send, icon=icon, shortcut=key)

    def _ask_call_off(self) -> None:
        """Ask before calling the game off."""
        call_off = Button(_("Call off"), partial(self._visit.send, CallOffRequest()))
        answers = [call_off, Button(_("Keep playing"), None, primary=True)]
        self._screen.dialog = Dialog(_("Call this game off?"), _("Nobody wins or loses."), answers)

    def _ask_resign(self) -> None:
        """Ask before resigning."""
        visit = self._visit
        assert visit.state.you is not None
        winner = narration.player_name(visit.record, visit.state.you.other)
        self._screen.ask_resign(winner, partial(visit.send, ResignRequest()))


def _paint_question(canvas: Canvas, box: Box, text: str) -> None:
    """Paint an offer, on one line or two."""
    canvas.card(box, wash=theme.ACCENT)
    lines = len(canvas.wrap(text, box.width - 16, theme.LABEL, most=2))
    place = Box.around(box.centre, box.width - 16, lines * theme.LABEL.size * theme.LEADING)
    canvas.paragraph(text, place, theme.LABEL, theme.ACCENT, "centre")
