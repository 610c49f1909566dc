"""The screen that steps through a recorded game."""

from collections.abc import Callable
from functools import partial

from arcade import key
from pyglet.math import Vec2

from game.i18n import _
from game.records import Node, Record, write_record
from game.records.commands import prose
from game.rules import Side, judge
from game.session import clock, narration
from game.session.seats import lone_player, seats_of
from game.ui import theme
from game.ui.art import shapes
from game.ui.boards.games import board_for
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.keys import COMMAND, TABS
from game.ui.navigator import Navigator
from game.ui.services import Services
from game.ui.views.screen import Screen
from game.ui.views.stage import BoardScreen
from game.ui.widgets.buttons import Button
from game.ui.widgets.scoresheet import Figure, Scoresheet

_OTHER_USES = {key.ESCAPE, key.PAGEUP, key.PAGEDOWN, *TABS, *range(key.LSHIFT, key.RCOMMAND + 1)}


class ReplayView(BoardScreen):
    """A cursor on a record's main line. It starts before the first move."""

    def __init__(
        self, services: Services, navigator: Navigator, record: Record, back: Callable[[], None]
    ) -> None:
        super().__init__(services, navigator, board_for(record.root))
        self.record = record
        self.sheet = Scoresheet(record, self.board, self.figure)
        self.board.turned = lone_player(seats_of(record)) == Side.SECOND
        self.autoplay = False
        self.back = back
        self.playable = judge([record.root.position]) is None
        """Whether the game is not over at the node on the board."""
        self._outcome = record.outcome()

    @property
    def node(self) -> Node:
        """The node on the board."""
        return self.board.node

    def tick(self, seconds: float) -> bool:
        if self.autoplay and self.board.rest >= theme.AUTOPLAY_PAUSE and not self.dialog:
            self._step()
        return super().tick(seconds)

    def paint(self, canvas: Canvas) -> None:
        node = self.node
        self.paint_stage(canvas, self.heading(), self.caption())
        column = self.paint_buttons(self.areas[1], self._buttons())
        if comments := prose(node):
            card, column = column.cut_bottom(84)
            canvas.panel(card, theme.PANEL)
            canvas.paragraph(comments, card.inset(16, 12), theme.SMALL, theme.TEXT)
        self.sheet.paint(
            self.controls, column, node, node.position.side if node.next else None, self.go_to
        )

    def scrolled(self, rows: float) -> None:
        self.sheet.scroll(rows)

    def released(self, point: Vec2) -> None:
        if self.areas[0].holds(point):
            self._forward()

    def key_pressed(self, symbol: int, modifiers: int) -> bool:
        steps = {key.HOME: self._to_start, key.END: self._to_end, key.BACKSPACE: self._backward}
        if symbol == key.C and modifiers & key.MOD_ACCEL:
            self._copy_game()
        elif symbol in steps:
            steps[symbol]()
        elif self.focus.shown or symbol in _OTHER_USES or modifiers & COMMAND:
            return False
        else:
            (self._backward if symbol in (key.LEFT, key.UP) else self._forward)()
        return True

    def escape(self) -> None:
        if self.board.begun:
            self.board.take_back()
        elif self.focus.shown:
            self.focus.shown = False  # The arrows step through the moves again.
        else:
            self.back()

    def enter(self, after: Screen | None) -> None:
        super().enter(after)
        self.focus.shown = False

    def figure(self, side: Side) -> Figure | None:
        """Return what a player's card shows: the time left."""
        times = clock.times_at(self.record, self.node)
        return Figure(clock.shown(times[side])) if times else None

    def heading(self) -> str:
        """Name the move on the board."""
        node = self.node
        if not node.parent:
            return narration.title(self.record)
        mover = node.parent.position.side
        text = _("Turn {number}: {name} played {move}")
        if narration.is_you(self.record, mover):
            text = _("Turn {number}: you played {move}")
        name = narration.player_name(self.record, mover)
        return text.format(number=self.record.move_number(node), name=name, move=node.move)

    def caption(self) -> str:
        """Say how to go on, or how the game ended."""
        if self.node.next:
            return _("Click the board or press a key for the next move")
        headline = narration.headline(self.record, self._outcome)
        return (
            f"{headline} · {narration.reason(self.record, self._outcome)}"
            if self._outcome
            else headline
        )

    def _buttons(self) -> list[list[Button]]:
        """Return the rows of buttons."""
        review = partial(self.navigator.open_review, self.record, self.back, self.board)
        return [
            self.transport(),
            [Button(_("Review"), review), self.play_button()],
            self.copy_buttons(),
            [*self.turn_buttons(), Button(_("Back"), self.back)],
        ]

    def play_button(self) -> Button:
        """Return the button that starts a new game from the board."""
        level = next((seat.level for seat in seats_of(self.record) if seat.level), None)
        ask = partial(self.ask_players, self.node, level)
        return Button(_("Play from here"), ask if self.playable else None)

    def copy_buttons(self) -> list[Button]:
        """Return the buttons that copy to the clipboard."""
        return [
            Button(_("Copy game"), self._copy_game),
            Button(_("Copy position"), self._copy_position),
        ]

    def transport(self) -> list[Button]:
        """Return the buttons that move along the line."""
        canvas, node = self.controls.canvas, self.node

        def icon(angle: int, stopped: bool, box: Box, ink: theme.Colour) -> None:
            canvas.spot(shapes.chevron, box.centre, 18, stopped, tint=ink, angle=angle)

        def autoplay(box: Box, ink: theme.Colour) -> None:
            canvas.spot(shapes.bars if self.autoplay else shapes.triangle, box.centre, 18, tint=ink)

        behind, ahead = bool(node.parent), bool(node.next)
        return [
            Button(_("Start"), self._to_start if behind else None, icon=partial(icon, 180, True)),
            Button(
                _("Previous"), self._backward if behind else None, icon=partial(icon, 180, False)
            ),
            Button(
                _("Pause") if self.autoplay else _("Autoplay"),
                self._toggle if ahead else None,
                primary=True,
                icon=autoplay,
                shortcut="p",
            ),
            Button(_("Next"), self._forward if ahead else None, icon=partial(icon, 0, False)),
            Button(_("End"), self._to_end if ahead else None, icon=partial(icon, 0, True)),
        ]

    def _step(self) -> None:
        """Animate the next move."""
        if self.node.next:
            self.board.advance(self.node.next)
            self.arrived()
        self.autoplay &= bool(self.node.next)

    def go_to(self, node: Node) -> None:
        """Show a node, animating its move if it is the next one."""
        self.autoplay = False
        if node.parent is self.node:
            self.board.advance(node)
        elif node is not self.node:
            self.board.show(node)
        else:
            return
        self.arrived()

    def arrived(self) -> None:
        """Note what the node on the board allows."""
        self.playable = judge(self.node.history()) is None
        if self._outcome and self.node is self.record.end:
            self.board.conclude(self._outcome)

    def _forward(self) -> None:
        """Go one move on."""
        self.autoplay = False
        self._step()

    def _backward(self) -> None:
        """Go one move back."""
        self.go_to(self.node.parent or self.node)

    def _to_start(self) -> None:
        """Go before the first move."""
        self.go_to(self.record.root)

    def _to_end(self) -> None:
        """Go after the last move."""
        self.go_to(self.record.end)

    def _toggle(self) -> None:
        """Start or pause the autoplay."""
        self.autoplay = not self.autoplay

    def record_to_copy(self) -> Record:
        """Return the game as it goes to the clipboard."""
        return self.record

    def _copy_game(self) -> None:
        """Put the record on the clipboard."""
        self.services.copy(write_record(self.record_to_copy()))
        self.say(_("Game copied"), theme.GOOD)

    def _copy_position(self) -> None:
        """Put the position on the clipboard."""
        self.services.copy(self.node.position.fen())
        self.say(_("Position copied"), theme.GOOD)
