"""The screen of a game on a server, be that the window's own or another's."""

from collections.abc import Callable

from pyglet.math import Vec2

from game.app.game.narration import absence, clocks_wait, offer_words
from game.i18n import _
from game.net.client.host import Host
from game.net.client.remote_game import RemoteGame
from game.records import Node
from game.rules import Move, Outcome, Side
from game.session import narration
from game.ui import theme
from game.ui.boards.games import board_for
from game.ui.canvas import Canvas
from game.ui.keys import take_shortcut
from game.ui.motion import confetti
from game.ui.navigator import Navigator
from game.ui.services import Services
from game.ui.speaker import Sound
from game.ui.views.friend.tools import FriendTools
from game.ui.views.stage import BoardScreen
from game.ui.widgets.buttons import Button
from game.ui.widgets.overlays import Dialog
from game.ui.widgets.scoresheet import Card, Scoresheet


def file_trouble(host: Host) -> Dialog:
    """Return a dialog for the oldest of a host's notices, and remove that."""
    close = Button(_("Close"), None, primary=True)
    return Dialog(_("A problem with a file"), host.notices.popleft(), [close])


class FriendView(BoardScreen):
    """Shows what the server says. The board changes only once the server has taken a move."""

    has_cursor = True

    def __init__(
        self, services: Services, navigator: Navigator, visit: RemoteGame, host: Host | None
    ) -> None:
        super().__init__(services, navigator, board_for(visit.node))
        self.visit, self.host = visit, host
        self.tools = FriendTools(self, visit, host)
        self.board.turned = visit.state.you == Side.SECOND
        self._sheet = Scoresheet(visit.record, self.board, self._card)
        self._shown = visit.state
        self._past: int | None = None
        """The ply that is being looked back at."""
        self._ended_at: float | None = None
        self._painted: object = None
        self._abandoned = False

    def on_hide_view(self) -> None:
        if self.host:
            self.host.close(end=self._abandoned)
        else:
            self.visit.close()

    @property
    def may_move(self) -> bool:
        return self.visit.may_move and self._past is None and not self.dialog

    def tick(self, seconds: float) -> bool:
        visit, changed = self.visit, super().tick(seconds)
        if (self.host or visit).poll():
            self._follow()
            changed = True
        if visit.outcome and self._ended_at is None:
            self._conclude(visit.outcome)
        if self.host and self.host.notices and not self.dialog:
            self.dialog, changed = file_trouble(self.host), True
        if visit.notices:
            self.say(visit.notices.popleft(), seconds=theme.NOTICE)
        before, self._painted = self._painted, (*self._headings(), *map(self._card, Side))
        return changed or before != self._painted or self._festive(seconds)

    def paint(self, canvas: Canvas) -> None:
        visit = self.visit
        self.paint_stage(canvas, *self._headings())
        column = self.tools.paint(self.areas[1], over=visit.state.over)
        active = None if visit.state.over else visit.node.position.side
        current = visit.node if self._past is None else visit.node.path()[self._past]
        self._sheet.paint(self.controls, column, current, active, self._look_at)
        if self._festive() and self._ended_at is not None:
            confetti(canvas, canvas.bounds, self.age - self._ended_at)

    def scrolled(self, rows: float) -> None:
        self._sheet.scroll(rows)

    def pressed(self, point: Vec2) -> None:
        visit = self.visit
        if self._past is not None:
            self._look_at(visit.node)
            return
        super().pressed(point)
        waiting = not (self.may_move or self.repeats_last_click(point) or visit.state.over)
        if waiting and self.areas[0].holds(point):
            watching = visit.state.you is None
            text = _("This link only watches") if watching else _("It is not your turn")
            self.say(text, theme.MUTED)

    def key_pressed(self, symbol: int, modifiers: int) -> bool:
        return take_shortcut(self.tools.others(), symbol, modifiers)

    def moved(self, move: Move) -> None:
        self.visit.play(move)

    def escape(self) -> None:
        if self._past is not None:
            self._look_at(self.visit.node)
        elif self.board.begun:
            self.board.take_back()
        else:
            self.confirm_leaving(self.navigator.open_menu)

    def confirm_leaving(self, leave: Callable[[], None]) -> None:
        visit = self.visit
        if visit.state.over or visit.ended or visit.state.you is None:
            leave()
            return

        def go() -> None:
            self._abandoned = not visit.node.ply
            leave()

        if not self.host:
            text = _(
                "It goes on without you, and so does your clock. Its link brings you back."
                " Your opponent can claim it if you stay away."
            )
        elif visit.node.ply:
            text = _(
                "It is saved and its clocks stop. Continue brings it back, with the same link."
            )
        else:
            text = _("Nobody has moved, so the invitation will end.")
        self.ask_leave(text, go)

    def _follow(self) -> None:
        """Bring the screen up to a new state."""
        visit, before, state = self.visit, self._shown, self.visit.state
        anew = any(getattr(before, n) != getattr(state, n) for n in ("round", "start", "you"))
        self._shown = state
        if anew or state.moves != before.moves:
            self.hand.let_go(self.board)
            if anew:
                self.board, self._ended_at, self.dialog = board_for(visit.node), None, None
                self.board.turned = state.you == Side.SECOND
            elif state.moves[:-1] == before.moves:
                self.board.advance(visit.node)
            elif len(state.moves) > len(before.moves) and visit.node.parent:
                self.board.show(visit.node.parent)  # Several moves came between two frames.
                self.board.advance(visit.node)
            else:
                self.board.show(visit.node)
            self._past = None
            if self.toast and self.toast.text == _("It is not your turn"):
                self.toast = None
        if state.over:
            self.hand.let_go(self.board)
            self.board.take_back()
        scroller = self._sheet.moves.scroller
        self._sheet = Scoresheet(visit.record, self.board, self._card)
        self._sheet.moves.scroller = scroller
        if state.offered and state.offered != before.offered and state.offered.side != state.you:
            self.services.sound(Sound.SOLVED)
        if state.declined and state.declined != before.declined:
            self.say(offer_words(state.declined.offer).declined, theme.MUTED)

    def _conclude(self, outcome: Outcome) -> None:
        """Play the finale."""
        self._look_at(self.visit.node)
        self._ended_at, self.dialog = self.age, None
        lost = outcome.winner is not None and outcome.winner.other == self.visit.state.you
        fanfare = Sound.DRAW if outcome.winner is None else Sound.LOSS if lost else Sound.WIN
        self.board.conclude(outcome, fanfare)

    def _festive(self, ago: float = 0) -> bool:
        """Say whether confetti was falling a moment ago."""
        outcome, you = self.visit.outcome, self.visit.state.you
        if not outcome or you is None or outcome.winner != you or self._ended_at is None:
            return False
        return self.services.lively(self.age - ago - self._ended_at) < theme.CONFETTI_FALL

    def _look_at(self, node: Node) -> None:
        """Show an earlier position, or the present one again. The game goes on meanwhile."""
        past = None if node.ply >= self.visit.node.ply else node.ply
        if past != self._past:
            self._past = past
            self.hand.let_go(self.board)
            self.board.show(node)

    def _card(self, side: Side) -> Card:
        """Return a side's clock, and whether it is there."""
        visit = self.visit
        card = Card(note="" if visit.state.present[side] else _("Away"))
        return card if (left := visit.left(side)) is None else card.timed(left)

    def _headings(self) -> tuple[str, str]:
        """Say how the game stands, and then what to do or what is awaited."""
        visit, state, record = self.visit, self.visit.state, self.visit.record
        offered, mover = state.offered, visit.node.position.side
        asked = offer_words(offered.offer).waiting if offered and offered.side == state.you else ""
        if self._past is not None:
            heading = narration.looking_back(record, self.board.node)
            return heading, _("Click the board to return to the game")
        if state.over:
            outcome = visit.outcome
            won = outcome and state.you is not None and outcome.winner == state.you
            headline = _("You win") if won else narration.headline(record, outcome)
            return headline, asked or narration.reason(record, outcome)
        if ended := visit.ended or (self.host and self.host.failure):
            return ended, ""
        away = "" if visit.claim_in is None else absence(state, record, visit.claim_in)
        if not visit.connected:
            return _("Reconnecting…"), away or _("The game goes on as soon as the server answers")
        asked = away or asked or clocks_wait(state, record)
        if mover == state.you:
            heading = _("Your turn: {prompt}").format(prompt=self.board.prompt())
            return heading, asked or self.board.how_to()
        heading = _("{name} is thinking") if state.present[mover] else _("Waiting for {name}")
        if clocks_wait(state, record) and away:
            heading = _("The clocks wait for {name}")
        caption = _("You are watching") if state.you is None else narration.title(record)
        return heading.format(name=narration.player_name(record, mover)), asked or caption
