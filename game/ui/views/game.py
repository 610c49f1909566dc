"""The screen where a game is played."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from pyglet.math import Vec2

from game.engine.ugi.client import EngineError
from game.i18n import _
from game.rules import GAMES, Move, Side
from game.session import clock, narration
from game.session.link import Query, spare_cores
from game.session.live import LiveGame
from game.study.adviser import Job
from game.study.games import hint_text
from game.ui import theme
from game.ui.art import shapes
from game.ui.boards.games import board_for
from game.ui.canvas import Canvas
from game.ui.speaker import Sound
from game.ui.views.table import TableScreen
from game.ui.widgets.buttons import Button
from game.ui.widgets.overlays import Dialog

if TYPE_CHECKING:
    from game.ui.window import Window

_THINKING_BEATS = 4  # A second. Painting every frame would take a core from the engine.


class GameView(TableScreen):
    """Passes gestures to the game, the game's moves to the board, and asks for the replies."""

    has_cursor = True

    def __init__(self, window: "Window", live: LiveGame) -> None:
        super().__init__(window, live.record, board_for(live.node))
        self.live = live
        self.board.turned = narration.lone_player(live.record) == Side.SECOND
        self._opponent = window.opponent
        self._reply: Move | None = None
        self._hint: Move | None = None
        self._hint_text = lru_cache(1)(hint_text)
        self._beat = 0

    def on_show_view(self) -> None:
        self._game_changed()

    def on_hide_view(self) -> None:
        self._opponent.cancel()

    def suspend(self) -> None:
        self.live.suspend()

    @property
    def may_move(self) -> bool:
        """Whether a person may move now. Against the computer, its move must have been seen."""
        live = self.live
        waiting = live.level_to_move or (self.board.busy and any(live.levels))
        return not (waiting or live.outcome or self.dialog)

    def figure(self, side: Side) -> tuple[str, str] | None:
        timer, level = self.live.clock, self.live.levels[side]
        if not timer:
            return None
        caption = _("Level {number}").format(number=level) if level else timer.control.label
        return clock.shown(timer.left[side]), caption

    @property
    def advice(self) -> Move | None:
        return self._hint

    @property
    def overlaid(self) -> bool:
        return self.window.settings.overlay and not self.live.outcome

    @property
    def _thinking(self) -> bool:
        """Whether either engine is at work."""
        return self._opponent.thinking or self.window.adviser.busy

    def tick(self, seconds: float) -> bool:
        before = self.may_move, self._beat
        changed = super().tick(seconds) | self._run_clock(seconds)
        if self.live.outcome and not self.board.busy and not self.dialog:
            self.window.open_result(self.live, self.board)
            return True
        try:
            self._reply = self._opponent.poll() or self._reply
        except EngineError as error:
            self._report_failure(error)
        if self._reply and self.board.rest >= theme.COMPUTER_PAUSE and not self.dialog:
            self.moved(self._reply)
            changed = True
        self._beat = int(self.age * _THINKING_BEATS) if self._thinking else 0
        return changed or before != (self.may_move, self._beat)

    def paint(self, canvas: Canvas) -> None:
        live = self.live
        caption = self.board.how_to() if self.may_move and not self._thinking else ""
        if self._hint:
            caption = self._hint_text(live.position, self._hint)
        self.paint_stage(canvas, self._heading(), caption)
        if self._thinking and not self.toast:
            for dot in range(3):
                centre = self.toast_centre() + Vec2(16 * (dot - 1), 0)
                lit = dot == self._beat % 3
                canvas.spot(shapes.disc, centre, 7, tint=theme.TEXT if lit else theme.TILE_LIT)
        column = self.paint_buttons(self.areas[1], self._buttons())
        self.paint_players(column, None if live.outcome else self._acting_side())

    def pressed(self, point: Vec2) -> None:
        super().pressed(point)
        waiting = not (self.may_move or self.repeats_last_click(point) or self.live.outcome)
        if waiting and self.areas[0].holds(point):
            self.say(_("Wait for the computer's move"), theme.MUTED)

    def moved(self, move: Move) -> None:
        self.live.play(move)
        self.board.advance(self.live.node)
        self._game_changed()

    def escape(self) -> None:
        if self.board.begun:
            self.board.take_back()
        else:
            self.confirm_leaving(self.window.open_menu)

    def confirm_leaving(self, leave: Callable[[], None]) -> None:
        if self.live.outcome or not self.live.node.ply:
            leave()
            return
        text = (
            _("It is saved: Continue, in the menu, brings it back.")
            if self.live.saved
            else _("It could not be saved, so it will be lost.")
        )
        answers = [Button(_("Leave"), leave), Button(_("Keep playing"), None, primary=True)]
        self.dialog = Dialog(_("Leave this game?"), text, answers)

    def _run_clock(self, seconds: float) -> bool:
        """Charge a side while it can act, so not under a dialog. Say whether that shows."""
        live, side = self.live, self.live.position.side
        if self.dialog or not (self.may_move or self._opponent.thinking):
            return False
        before = self.figure(side)
        live.spend(seconds)
        if live.outcome:
            self._game_changed()
        return before != self.figure(side)

    def _pause(self) -> None:
        """Stop the clocks."""
        self.live.suspend()
        answers = [Button(_("Resume"), None, primary=True, shortcut="p")]
        self.dialog = Dialog(_("Paused"), _("The clocks are stopped."), answers)

    def _acting_side(self) -> Side:
        """Return whose turn it looks like: the computer's lasts until its move has been seen."""
        side = self.live.position.side
        return side.other if self.board.busy and self.live.levels[side.other] else side

    def _heading(self) -> str:
        """Say whose turn it is, and which part of it."""
        live, side = self.live, self._acting_side()
        if live.outcome and self.board.finale_age >= 0:
            return narration.reason(live.record, live.outcome)
        name = narration.player_name(live.record, side)
        if live.outcome or (live.levels[side] and side != live.position.side):
            mover = narration.player_name(live.record, live.position.side.other)
            return _("{name}: {move}").format(name=mover, move=live.node.move)
        if live.levels[side]:
            return _("{name} is thinking").format(name=name)
        if any(live.levels):
            return _("Your turn: {prompt}").format(prompt=self.board.prompt())
        return _("{name}: {prompt}").format(name=name, prompt=self.board.prompt())

    def _buttons(self) -> list[list[Button]]:
        """Return the rows of buttons, each enabled only when it can act."""
        live, playing = self.live, not self.live.outcome
        undo = Button(_("Undo"), self._undo if live.can_undo else None, shortcut="u")
        if self.board.half_made:
            undo = Button(_("Take back"), self.board.take_back, shortcut="u")
        may_ask = self.may_move and not self._hint and not self._thinking
        first = [undo, Button(_("Hint"), self._ask_hint if may_ask else None, shortcut="h")]
        if any(live.levels):
            hurry = self._opponent.hurry if self._opponent.thinking else None
            first.append(Button(_("Move now"), hurry, shortcut="m"))
        pause = Button(_("Pause"), self._pause if playing else None, shortcut="p")
        last = [
            *([pause] if live.clock else []),
            Button(_("Resign"), self._ask_resign if playing else None),
            Button(_("Menu"), lambda: self.confirm_leaving(self.window.open_menu)),
        ]
        aids = [self.overlay_button(), self.rules_button()]
        draw = Button(_("Offer draw"), self._offer_draw if self.may_move else None)
        others = [*self.turn_buttons(), *([draw] if GAMES[live.record.game].has_draws else [])]
        return [row for row in (first, aids, others, last) if row]

    def _ask_hint(self) -> None:
        """Ask the second engine, at full strength, for the move to play."""

        def hint() -> Job[None]:
            self._hint = (yield Query(self.live.node, threads=spare_cores())).move
            self.live.note_hint(self._hint)

        self.window.adviser.start(hint())

    def _undo(self) -> None:
        """Go back to the person's last turn."""
        self.live.undo()
        self.board.show(self.live.node)
        self._game_changed()

    def _game_changed(self) -> None:
        """Drop any reply that is on its way, and ask for the one that is now due."""
        live, self._reply, self._hint = self.live, None, None
        self.hand.let_go(self.board)
        self.window.adviser.drop_all()
        self._opponent.cancel()
        if level := live.level_to_move:
            self._opponent.request(live.node, level, live.thinking_time)
        if live.outcome:
            self.board.take_back()
            self.board.conclude(live.outcome, self._fanfare(live.outcome.winner))
        elif live.notice:
            self.say(live.notice, seconds=theme.NOTICE)
            live.notice = None

    def _fanfare(self, winner: Side | None) -> Sound:
        """Return the sound of a result, for the people who are playing."""
        if winner is None:
            return Sound.DRAW
        return Sound.LOSS if self.live.levels[winner] else Sound.WIN

    def _end_by(self, action: Callable[[], None]) -> Callable[[], None]:
        """Return an answer that ends the game."""

        def end() -> None:
            action()
            self._game_changed()

        return end

    def _ask_resign(self) -> None:
        """Ask before resigning."""
        winner = narration.player_name(self.record, self.live.person.other)
        self.dialog = Dialog(
            _("Resign this game?"),
            _("{name} will win.").format(name=winner),
            [
                Button(_("Resign"), self._end_by(self.live.resign)),
                Button(_("Keep playing"), None, primary=True),
            ],
        )

    def _offer_draw(self) -> None:
        """Put a draw to the other side."""
        live, agree = self.live, self._end_by(self.live.agree_draw)
        if not any(live.levels):
            offering, asked = (
                narration.player_name(self.record, s) for s in (live.person, live.person.other)
            )
            self.dialog = Dialog(
                _("{name} offers a draw").format(name=offering),
                _("{name}, do you accept?").format(name=asked),
                [Button(_("Accept"), agree), Button(_("Decline"), None, primary=True)],
            )
        elif self._opponent.accepts_draw(live.node):
            agree()
        else:
            self.say(_("The draw is declined"), theme.MUTED)

    def _report_failure(self, error: EngineError) -> None:
        """Say that restarting the engine has not helped."""
        answers = [
            Button(_("Menu"), self.window.open_menu),
            Button(_("Try again"), self._game_changed, primary=True),
        ]
        self.dialog = Dialog(_("The computer cannot play"), str(error).capitalize(), answers)
