"""The screen that steps through a recorded game."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from arcade import key
from pyglet.math import Vec2

from game import words
from game.i18n import _
from game.play import narration
from game.play.live import LiveGame, levels_of
from game.records import Node, Record, write_record
from game.rules import Side, judge
from game.ui import clipboard, theme
from game.ui.art import shapes
from game.ui.boards import board_for
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.views.table import TableScreen
from game.ui.widgets.buttons import Button
from game.ui.widgets.overlays import Dialog

if TYPE_CHECKING:
    from game.ui.window import Window

_MODIFIER_KEYS = range(key.LSHIFT, key.RCOMMAND + 1)
_SHORTCUT = key.MOD_CTRL | key.MOD_ALT | key.MOD_COMMAND


class ReplayView(TableScreen):
    """A cursor on a record's main line. It starts before the first move."""

    def __init__(self, window: "Window", record: Record, back: Callable[[], None]) -> None:
        super().__init__(window, record, board_for(record.root))
        self.board.turned = narration.lone_player(record) == Side.SECOND
        self.autoplay = False
        self._back = back
        self._outcome = record.outcome()
        self._playable = judge([record.root.position]) is None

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
        self.paint_stage(canvas, self._heading(), self._caption())
        column = self.paint_buttons(self.areas[1], self._buttons())
        if comments := " ".join(node.preface + node.comments):
            card, column = column.cut_bottom(84)
            canvas.panel(card, theme.PANEL)
            canvas.paragraph(comments, card.inset(16, 12), theme.SMALL, theme.TEXT)
        self.paint_players(column, node.position.side if node.children else None, self._go_to)

    def released(self, point: Vec2) -> None:
        if self.areas[0].holds(point):
            self._forward()

    def key_pressed(self, symbol: int, modifiers: int) -> None:
        if symbol == key.C and modifiers & key.MOD_ACCEL:
            self._copy_game()
        elif symbol not in _MODIFIER_KEYS and not modifiers & _SHORTCUT:
            actions = {
                **dict.fromkeys((key.LEFT, key.UP, key.BACKSPACE), self._backward),
                key.HOME: self._to_start,
                key.END: self._to_end,
                key.ESCAPE: self._back,
            }
            actions.get(symbol, self._forward)()

    def _heading(self) -> str:
        """Name the move on the board."""
        node = self.node
        if not node.parent:
            return narration.title(self.record)
        return _("Turn {number}: {name} played {move}").format(
            number=self.record.move_number(node),
            name=narration.player_name(self.record, node.parent.position.side),
            move=node.move,
        )

    def _caption(self) -> str:
        """Say how to go on, or how the game ended."""
        if self.node.children:
            return _("Click the board or press a key for the next move")
        headline = narration.headline(self.record, self._outcome)
        return (
            f"{headline} · {narration.reason(self.record, self._outcome)}"
            if self._outcome
            else headline
        )

    def _buttons(self) -> list[list[Button]]:
        """Return the rows of buttons."""
        canvas, node = self.controls.canvas, self.node

        def icon(angle: int, stopped: bool, box: Box, ink: theme.Colour) -> None:
            canvas.spot(shapes.chevron, box.centre, 18, stopped, tint=ink, angle=angle)

        behind, ahead = bool(node.parent), bool(node.children)
        transport = [
            Button(_("Start"), self._to_start if behind else None, icon=partial(icon, 180, True)),
            Button(
                _("Previous"), self._backward if behind else None, icon=partial(icon, 180, False)
            ),
            Button(
                _("Pause") if self.autoplay else _("Play"),
                self._toggle if ahead else None,
                primary=True,
            ),
            Button(_("Next"), self._forward if ahead else None, icon=partial(icon, 0, False)),
            Button(_("End"), self._to_end if ahead else None, icon=partial(icon, 0, True)),
        ]
        copies = [
            Button(_("Copy game"), self._copy_game),
            Button(_("Copy position"), self._copy_position),
        ]
        last = [Button(_("Play from here"), self._ask_players if self._playable else None)]
        turn = [Button(_("Turn board"), self.turn_board)] if self.board.turnable else []
        return [transport, copies, [*last, *turn], [Button(_("Back"), self._back)]]

    def _step(self) -> None:
        """Animate the next move."""
        if self.node.children:
            self.board.advance(self.node.children[0])
            self._arrived()
        self.autoplay &= bool(self.node.children)

    def _go_to(self, node: Node) -> None:
        """Show a node, animating its move if it is the next one."""
        self.autoplay = False
        if node.parent is self.node:
            self._step()
        else:
            self.board.show(node)
            self._arrived()

    def _arrived(self) -> None:
        """Note what the node on the board allows."""
        self._playable = judge(self.node.history()) is None
        if self._outcome and not self.node.children:
            self.board.conclude(self._outcome)

    def _forward(self) -> None:
        """Go one move on."""
        self.autoplay = False
        self._step()

    def _backward(self) -> None:
        """Go one move back."""
        self._go_to(self.node.parent or self.node)

    def _to_start(self) -> None:
        """Go before the first move."""
        self._go_to(self.record.root)

    def _to_end(self) -> None:
        """Go after the last move."""
        self._go_to(self.record.end)

    def _toggle(self) -> None:
        """Start or pause the autoplay."""
        self.autoplay = not self.autoplay

    def _copy_game(self) -> None:
        """Put the record on the clipboard."""
        clipboard.copy(self.window, write_record(self.record))
        self.say(_("Game copied"), theme.GOOD)

    def _copy_position(self) -> None:
        """Put the position on the clipboard."""
        clipboard.copy(self.window, self.node.position.fen())
        self.say(_("Position copied"), theme.GOOD)

    def _ask_players(self) -> None:
        """Ask who plays on from here."""
        window, side = self.window, self.node.position.side
        level = next(filter(None, levels_of(self.record)), window.setup.level)

        def start(opponent: int | None) -> None:
            levels = (opponent, None) if side else (None, opponent)
            window.open_game(LiveGame.start(self.node, levels, window.store))

        text = _(
            "This starts a new game, with {side} to move."
            " Against the computer ({level}) you play {side}."
        )
        self.dialog = Dialog(
            _("Play from here"),
            text.format(
                side=words.side_name(self.record.game, side), level=words.level_name(level)
            ),
            [
                Button(_("Cancel"), None),
                Button(_("Two players"), partial(start, None)),
                Button(_("One player"), partial(start, level), primary=True),
            ],
        )
