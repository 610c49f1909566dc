"""The screen where a game is played or watched."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache, partial

from pyglet.math import Vec2

from game.career.pairing import Pairing
from game.career.sitting import Sitting
from game.engine.ugi.query import Query, spare_cores
from game.i18n import _
from game.records import Node
from game.rules import GAMES, Move, Outcome, Side
from game.session import clock, narration
from game.session.actions import (
    Action,
    Declined,
    Event,
    Moved,
    Offer,
    Offered,
    Play,
    Reply,
    Resign,
    TookBack,
)
from game.session.seats import lone_player
from game.session.turns import PlayerError
from game.study.adviser import Job
from game.study.games import hint_text
from game.ui import theme
from game.ui.art import shapes
from game.ui.boards.games import board_for
from game.ui.canvas import Canvas
from game.ui.navigator import Navigator
from game.ui.services import Services
from game.ui.speaker import Sound
from game.ui.views.stage import BoardScreen
from game.ui.widgets.buttons import Button
from game.ui.widgets.overlays import Dialog
from game.ui.widgets.scoresheet import Figure, Scoresheet

_THINKING_BEATS = 4  # A second. Painting every frame would take a core from the engine.


class GameView(BoardScreen):
    """Hands gestures to the sitting, and shows what its referee says has happened."""

    has_cursor = True

    def __init__(self, services: Services, navigator: Navigator, pairing: Pairing) -> None:
        self.record = pairing.record
        super().__init__(services, navigator, board_for(self.record.end))
        self.sitting = Sitting(services.profile, pairing, lambda: services.time)
        self.referee = self.sitting.referee
        self.referee.listeners.append(self._hear)
        self.board.turned = lone_player(pairing.seats) == Side.SECOND
        self.sheet = Scoresheet(self.record, self.board, self._figure)
        self.paused = False
        """Whether a watched game is held, with the board still in view."""
        self._unseen: deque[Node] = deque()
        self._failure: PlayerError | None = None
        self._concluded = False
        self._hint: Move | None = None
        self._hint_text = lru_cache(1)(hint_text)
        self._beat = 0
        self._painted: object = None

    def on_hide_view(self) -> None:
        self.sitting.close()

    def suspend(self) -> None:
        self.sitting.suspend()

    @property
    def may_move(self) -> bool:
        return self.referee.mover in self.sitting.people and not (
            self._held or self.referee.outcome
        )

    @property
    def advice(self) -> Move | None:
        return self._hint

    @property
    def overlaid(self) -> bool:
        return self.services.settings.overlay and not self.referee.outcome

    @property
    def _held(self) -> bool:
        """Whether play waits. A person's time starts once the computer's move has been seen."""
        sitting = self.sitting
        watching = self.board.busy and sitting.engines and self.referee.mover in sitting.people
        return bool(self.dialog or self.paused or self._unseen or watching)

    @property
    def _thinking(self) -> bool:
        """Whether any engine is at work."""
        return self.sitting.thinking or self.services.adviser.busy

    def tick(self, seconds: float) -> bool:
        changed = super().tick(seconds)
        self._step()
        if self._unseen and self.board.rest >= theme.COMPUTER_PAUSE and not self.dialog:
            self.board.advance(self._unseen.popleft())
            changed = True
        if self.referee.outcome and not self._unseen:
            changed |= self._finish(self.referee.outcome)
        if self.may_move and self.toast and self.toast.text == _("Wait for the computer's move"):
            self.toast = None
        self._beat = int(self.age * _THINKING_BEATS) if self._thinking else 0
        before, self._painted = self._painted, (self.may_move, self._beat, *map(self._figure, Side))
        return changed or before != self._painted

    def paint(self, canvas: Canvas) -> None:
        caption = self.board.how_to() if self.may_move and not self._thinking else ""
        if self._hint:
            caption = self._hint_text(self.referee.node.position, self._hint)
        self.paint_stage(canvas, self._heading(), caption)
        if self._thinking and not self.toast:
            for dot in range(3):
                centre = self.toast_centre() + Vec2(16 * (dot - 1), 0)
                lit = dot == self._beat % 3
                canvas.spot(shapes.disc, centre, 7, tint=theme.TEXT if lit else theme.TILE_LIT)
        column = self.paint_buttons(self.areas[1], self._buttons())
        active = None if self._concluded else self._acting_side()
        self.sheet.paint(self.controls, column, self.board.node, active)

    def scrolled(self, rows: float) -> None:
        self.sheet.scroll(rows)

    def pressed(self, point: Vec2) -> None:
        super().pressed(point)
        waiting = not (self.may_move or self.repeats_last_click(point) or self.referee.outcome)
        if waiting and self.sitting.people and self.areas[0].holds(point):
            self.say(_("Wait for the computer's move"), theme.MUTED)

    def moved(self, move: Move) -> None:
        self._do(Play(move))

    def escape(self) -> None:
        if self.board.begun:
            self.board.take_back()
        else:
            self.confirm_leaving(self.navigator.open_menu)

    def confirm_leaving(self, leave: Callable[[], None]) -> None:
        if self.referee.outcome or not self.referee.node.ply:
            leave()
            return
        self.suspend()
        answers = [Button(_("Leave"), leave), Button(_("Keep playing"), None, primary=True)]
        self.dialog = Dialog(_("Leave this game?"), self._whether_saved(), answers)

    def _whether_saved(self) -> str:
        """Say what leaving would do to the game."""
        if self.sitting.autosave.saved:
            return _("It is saved: Continue, in the menu, brings it back.")
        return _("It could not be saved, so it will be lost.")

    def _do(self, action: Action, side: Side | None = None) -> None:
        """Have a person act at once."""
        self.sitting.do(action, side)
        self._step()

    def _step(self) -> None:
        """Let the game go on."""
        self.sitting.turns.held = self._held
        try:
            self.sitting.step()
        except PlayerError as error:
            self._failure = error
            answers = [
                Button(_("Menu"), self.navigator.open_menu),
                Button(_("Try again"), self._try_again, primary=True),
            ]
            text = f"{error}. {self._whether_saved() if self.referee.node.ply else ''}"
            self.dialog = Dialog(_("The computer cannot play"), text, answers)

    def _try_again(self) -> None:
        """Start the engine that failed once more."""
        if self._failure:
            self.sitting.turns.rejoin(self._failure.side)
        self._failure = None

    def _hear(self, event: Event) -> None:
        """Show what has happened. A computer's move waits until the one before it has been seen."""
        match event:
            case Offered(side) if side.other in self.sitting.people:
                self._ask_draw(side)
            case Declined(side) if side in self.sitting.engines:
                self.say(_("The draw is declined"), theme.MUTED)
            case Moved(node) if node.position.side.other in self.sitting.engines:
                self._unseen.append(node)
            case Moved(node):
                self.board.advance(node)
            case TookBack(node):
                self._unseen.clear()
                self.board.show(node)
        self._hint = None
        self.hand.let_go(self.board)
        self.services.adviser.drop_all()
        self.services.repaint()

    def _finish(self, outcome: Outcome) -> bool:
        """Play the finale, then show the result. Say whether either has just begun."""
        if not self._concluded:
            self._concluded = True
            lost = self.sitting.people and outcome.winner in self.sitting.engines
            fanfare = Sound.DRAW if outcome.winner is None else Sound.LOSS if lost else Sound.WIN
            self.board.take_back()
            self.board.conclude(outcome, fanfare)
        elif self.board.busy or self.dialog:
            return False
        else:
            self.navigator.open_result(self.sitting, self.board)
        return True

    def _figure(self, side: Side) -> Figure | None:
        """Return a side's clock, and its engine's score where that gives nothing away."""
        timer, seat = self.referee.clock, self.sitting.pairing.seats[side]
        answer = self.sitting.opinion(side)
        score = narration.score(answer) if answer else ""
        if timer:
            level = _("Level {number}").format(number=seat.level) if seat.level else ""
            return Figure(
                clock.shown(timer.left(side)), score or level or timer.controls[side].label
            )
        return Figure(score, _("depth {depth}").format(depth=answer.depth)) if answer else None

    def _acting_side(self) -> Side:
        """Return whose turn it looks like: the computer's lasts until its move has been seen."""
        side = self.board.node.position.side
        return side.other if self.board.busy and side.other in self.sitting.engines else side

    def _heading(self) -> str:
        """Say whose turn it is, and which part of it."""
        record, node, side = self.record, self.board.node, self._acting_side()
        name = narration.player_name(record, side)
        if self.referee.outcome and self.board.finale_age >= 0:
            return narration.reason(record, self.referee.outcome)
        if self._failure or self.paused:
            return _("The computer cannot play") if self._failure else _("Paused")
        if self._concluded or side != node.position.side:
            mover = narration.player_name(record, node.position.side.other)
            return _("{name}: {move}").format(name=mover, move=node.move)
        if side in self.sitting.engines:
            return _("{name} is thinking").format(name=name)
        if self.sitting.engines:
            return _("Your turn: {prompt}").format(prompt=self.board.prompt())
        return _("{name}: {prompt}").format(name=name, prompt=self.board.prompt())

    def _buttons(self) -> list[list[Button]]:
        """Return the rows of buttons, each enabled only when it can act."""
        sitting, playing = self.sitting, not self.referee.outcome
        hurry = Button(_("Move now"), sitting.hurry if sitting.thinking else None, shortcut="m")
        if self._failure:
            hurry = Button(_("Try again"), self._try_again, primary=True)
        label = _("Resume") if self.paused else _("Pause")
        pause = Button(label, self._pause if playing else None, shortcut="p")
        aids = [self.overlay_button(), self.rules_button()]
        menu = Button(_("Menu"), partial(self.confirm_leaving, self.navigator.open_menu))
        if not sitting.people:
            return [[pause, hurry], aids, [*self.turn_buttons(), menu]]
        undo = Button(_("Undo"), sitting.undo if sitting.can_undo else None, shortcut="u")
        if self.board.half_made:
            undo = Button(_("Take back"), self.board.take_back, shortcut="u")
        may_ask = self.may_move and not self._hint and not self._thinking
        hint = Button(_("Hint"), self._ask_hint if may_ask else None, shortcut="h")
        draw = Button(_("Offer draw"), partial(self._do, Offer.DRAW) if self.may_move else None)
        resign = Button(_("Resign"), self._ask_resign if playing else None)
        rows = (
            [undo, hint, *([hurry] if sitting.engines else [])],
            aids,
            [*self.turn_buttons(), *([draw] if GAMES[self.record.game].has_draws else [])],
            [*([pause] if self.referee.clock else []), resign, menu],
        )
        return [row for row in rows if row]

    def _pause(self) -> None:
        """Stop the game. A person's pause covers the board, so that it gives no time to think."""
        self.suspend()
        if self.sitting.people:
            answers = [Button(_("Resume"), None, primary=True, shortcut="p")]
            self.dialog = Dialog(_("Paused"), _("The clocks are stopped."), answers)
        else:
            self.paused = not self.paused

    def _ask_hint(self) -> None:
        """Ask the second engine, at full strength, for the move to play."""

        def hint() -> Job[None]:
            self._hint = (yield Query(self.referee.node, threads=spare_cores())).move
            self.sitting.note_hint(self._hint)

        self.services.adviser.start(hint())

    def _ask_resign(self) -> None:
        """Ask before resigning."""
        side = self.sitting.at_controls
        assert side is not None
        self.dialog = Dialog(
            _("Resign this game?"),
            _("{name} will win.").format(name=narration.player_name(self.record, side.other)),
            [
                Button(_("Resign"), partial(self._do, Resign(), side)),
                Button(_("Keep playing"), None, primary=True),
            ],
        )

    def _ask_draw(self, side: Side) -> None:
        """Put a side's offer of a draw to the other person."""
        offering, asked = (narration.player_name(self.record, s) for s in (side, side.other))
        self.dialog = Dialog(
            _("{name} offers a draw").format(name=offering),
            _("{name}, do you accept?").format(name=asked),
            [
                Button(_("Accept"), partial(self._do, Reply(accepts=True), side.other)),
                Button(_("Decline"), partial(self._do, Reply(accepts=False), side.other), True),
            ],
        )
