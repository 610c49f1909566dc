"""The screen where a game is played or watched. It draws a `GameController`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pyglet.math import Vec2

from game.app.game.commands import Covered, LookRequest, MoveRequest, Shown, Touched
from game.app.game.controller import GameController, Pacing
from game.app.game.local import LocalSource
from game.app.game.source import GameSource
from game.app.game.state import Advance, Event, Finale, Finished, Jump, NewGame
from game.app.interface import Notice, Question, Tool
from game.career.game_config import GameConfig
from game.career.local_game import LocalGame
from game.engine.ugi.client import child_engine
from game.i18n import _
from game.records import Record
from game.rules import Move, Side
from game.ui.art import shapes, theme
from game.ui.boards.base import Shading
from game.ui.boards.factory import board_for
from game.ui.context.navigator import Navigator
from game.ui.context.services import Services
from game.ui.platform.sound import Sound
from game.ui.render.box import Box
from game.ui.render.canvas import Canvas
from game.ui.views.board_screen import BoardScreen
from game.ui.views.keys import press_shortcut
from game.ui.widgets.buttons import Button, button_row
from game.ui.widgets.game_panel import CardContent, GamePanel, paint_hint
from game.ui.widgets.overlays import Dialog, MenuDialog
from game.ui.widgets.portrait import HOP

ROW = 46
_THINKING_BEATS = 4  # A second. Painting every frame would take a core from the engine.
_REMARK_SECONDS = 0.9
_FANFARES = {"win": Sound.WIN, "loss": Sound.LOSS, "draw": Sound.DRAW}
_ICONS = {
    "take-back": "undo-2",
    "hint": "lightbulb",
    "resign": "flag",
    "call-off": "circle-x",
    "draw": "handshake",
    "rematch": "repeat",
    "pause": "pause",
    "resume": "play",
    "hurry": "fast-forward",
    "retry": "refresh-cw",
}
_KEYS = {"take-back": "u", "hint": "h", "pause": "p", "resume": "p", "hurry": "m", "rematch": "m"}


class GameView(BoardScreen):
    """Paints the controller's state, animates its events, and sends it what the player does."""

    has_cursor = True

    def __init__(self, services: Services, navigator: Navigator, source: GameSource) -> None:
        super().__init__(services, navigator, board_for(source.node))
        remark = _REMARK_SECONDS / services.speed if services.speed else 0
        self.controller = GameController(source, Pacing(theme.COMPUTER_PAUSE, remark))
        self.state = self.controller.state()
        self.board.turned = self.state.you == Side.SECOND
        self.panel = GamePanel(self.record, self.board, self._card)
        self._animating = False
        self._beat = 0
        self._painted: object = None

    @property
    def record(self) -> Record:
        """The game."""
        return self.controller.record

    @property
    def may_move(self) -> bool:
        return self.state.may_move

    @property
    def advice(self) -> Move | None:
        return self.state.hint.move if self.state.hint else None

    @property
    def shading(self) -> Shading:
        return Shading(self.state.hint.cells if self.state.hint else (), theme.GOOD)

    def send(self, command: Any) -> None:
        """Give the controller a command, and show what comes of it."""
        self.controller.handle(command)
        self.services.repaint(self._follow())

    def dialog_changed(self) -> None:
        self.send(Covered(self.dialog is not None))

    def tick(self, seconds: float) -> bool:
        changed = super().tick(seconds)
        self.controller.tick(self.services.time)
        if self._animating and not self.board.busy:
            self._animating = False
            self.controller.handle(Shown())
        return self._follow() or changed

    def paint(self, canvas: Canvas) -> None:
        state = self.state
        heading = state.prompt.replace("{prompt}", self.board.prompt()) or state.heading
        how_to = self.board.how_to() if state.may_move and not state.thinking else ""
        caption = str(state.countdown or state.caption or how_to)
        self.paint_stage(canvas, heading, caption)
        if state.thinking and not (self.toast or caption):
            for dot in range(3):
                centre = self.toast_centre() + Vec2(16 * (dot - 1), 0)
                lit = dot == self._beat % 3
                canvas.picture_at(
                    shapes.disc, centre, 7, tint=theme.TEXT if lit else theme.TILE_LIT
                )
        row, column = self.areas[1].cut_bottom(ROW, gap=12)
        column = self.paint_over_bar(canvas, column)
        if state.hint:
            column = paint_hint(canvas, column, state.hint)
        button_row(self.controls, row, self.bar())
        self.panel.record, self.panel.board = self.record, self.board
        self.panel.moves.hidden_plies = self.record.end.ply - state.plies
        current = self.controller.node(state.ply)
        self.panel.paint(
            self.controls, column, current, state.active, lambda n: self.send(LookRequest(n.ply))
        )

    def paint_over_bar(self, canvas: Canvas, column: Box) -> Box:
        """Paint what goes at the foot of the column, over the icons, and return what is left."""
        if self.state.rating_summary:
            line, column = column.cut_bottom(18, gap=8)
            ink = theme.ACCENT if self.state.may_gain else theme.MUTED
            canvas.text(self.state.rating_summary, line, theme.CAPTION, ink, "centre")
        return column

    def bar(self) -> list[Button]:
        """Return the row of icons."""
        icons = [self.button(tool) for tool in self.state.tools if tool.place == "bar"]
        if self.board.half_made:
            icons[0] = icons[0]._replace(label=_("Take back"), action=self.board.take_back)
        more = Button(_("More"), lambda: setattr(self, "dialog", MenuDialog(self._menu())))
        return [*icons, more._replace(icon="ellipsis")]

    def button(self, tool: Tool) -> Button:
        """Return a tool's button, which asks first if the tool says so."""
        action = partial(self.use, tool, self.send) if tool.command else None
        icon = "" if tool.place == "menu" else _ICONS.get(tool.name, "")
        key = "d" if tool.name == "draw" and icon else _KEYS.get(tool.name, "")
        return Button(tool.label, action, tool.name == "retry", icon, shortcut=key)

    def scrolled(self, rows: float) -> None:
        self.panel.scroll(rows)

    def pressed(self, point: Vec2) -> None:
        looking_back = self.state.ply < self.state.plies
        if self.may_move:
            super().pressed(point)
        elif looking_back or (self.areas[0].holds(point) and not self.repeats_last_click(point)):
            self.send(Touched())

    def key_pressed(self, symbol: int, modifiers: int) -> bool:
        return press_shortcut(self._menu(), symbol, modifiers)

    def moved(self, move: Move) -> None:
        self.send(MoveRequest(self.state.ply, move))

    def escape(self) -> None:
        if self.state.ply < self.state.plies:
            self.send(LookRequest(self.state.plies))
        elif self.board.begun:
            self.board.take_back()
        else:
            self.confirm_leaving(self.navigator.open_home)

    def confirm_leaving(self, leave: Callable[[], None]) -> None:
        if self.state.leaving:
            self.suspend()
        self.confirm(self.controller.state().leaving, leave)

    def play_event(self, event: Event) -> None:
        """Show one of the controller's events."""
        node = self.controller.node
        match event:
            case Notice():
                self.notify(event)
            case Question(title, text, answers):
                self.dialog = Dialog(title, text, [self._answer(a, answers[-1]) for a in answers])
            case NewGame():
                self.board = board_for(self.controller.source.node)
                self.board.turned, self.dialog = self.state.you == Side.SECOND, None
            case Jump(ply):
                self.board.show(node(ply))
            case Advance(ply):
                self.board.advance(node(ply))
            case Finale(result) if outcome := self.controller.source.outcome:
                self.board.animate_ending(outcome, _FANFARES[result])
        if isinstance(event, NewGame | Jump | Advance | Finale):
            self.pointer_input.cancel(self.board)
            self._animating = isinstance(event, Advance | Finale)

    def _follow(self) -> bool:
        """Take the controller's state and events, and say whether the screen needs painting."""
        before, self.state = self.state, self.controller.state()
        state, events = self.state, self.controller.take_events()
        if state.may_move and not before.may_move and self.toast:
            self.toast = (
                None if self.toast.text == self.controller.source.why_wait() else self.toast
            )
        if state.over and not before.over:
            self.board.take_back()
            self.dialog = None
        for event in events:
            self.play_event(event)
        self._beat = int(self.age * _THINKING_BEATS) if state.thinking else 0
        texts = (
            state.heading,
            str(state.countdown or state.caption),
            state.rating_summary,
            state.question,
            state.hint,
        )
        drawn = texts, state.tools, state.may_move, self._beat, *map(self._card, Side)
        painted, self._painted = self._painted, drawn
        return bool(events) or painted != drawn

    def _answer(self, tool: Tool, usual: Tool) -> Button:
        """Return a button of a question's dialog."""
        answer = self.button(tool)._replace(icon="", primary=tool is usual)
        return answer._replace(action=self.navigator.open_home) if tool.name == "home" else answer

    def _menu(self) -> list[Button]:
        """Return what has no icon. The shortcuts work without the list being open."""
        listed = (self.button(tool) for tool in self.state.tools if tool.place == "menu")
        return [self.rules_button(), *self.turn_buttons(), *listed, self.home_button()]

    def _card(self, side: Side) -> CardContent:
        """Return a side's card as it is painted."""
        told = self.state.cards[side]
        age = min(HOP, self.services.animation_age(self.state.remark_age))
        card = CardContent(
            "", told.note, False, told.rating, told.mood, age, told.remark, told.motto
        )
        card = card._replace(name=told.name)
        return card if told.seconds is None else card.timed(told.seconds)


class LocalGameView(GameView):
    """A game at this machine, which may show an overlay and ends on the result's screen."""

    def __init__(self, services: Services, navigator: Navigator, config: GameConfig) -> None:
        self.local = LocalGame(services.profile, config, child_engine, lambda: services.time)
        source = LocalSource(self.local, services.profile, services.hint_queue)
        super().__init__(services, navigator, source)

    def on_hide_view(self) -> None:
        self.local.close()

    def suspend(self) -> None:
        self.local.suspend()

    @property
    def overlaid(self) -> bool:
        return self.services.settings.overlay and not self.state.over

    def bar(self) -> list[Button]:
        first, second, *rest = super().bar()
        home = [] if self.local.people else [self.home_button()._replace(icon="house")]
        return [first, second, self.overlay_button()._replace(icon="eye"), *home, *rest]

    def play_event(self, event: Event) -> None:
        super().play_event(event)
        if isinstance(event, Finale):  # The engine that finds the key moments starts meanwhile.
            self.services.hint_queue.client.new_game(self.record.root.position)
        elif isinstance(event, Finished):
            self.navigator.open_result(self.local, self.board)
