"""The screen where a game is played or watched."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache, partial

from pyglet.math import Vec2

from game.career.opponents.character import Mood
from game.career.pairing import Pairing
from game.career.sitting import Sitting
from game.i18n import _
from game.records import Node
from game.rules import Move, Outcome, Side
from game.session import narration
from game.session.actions import (
    Action,
    Declined,
    Event,
    Moved,
    Offered,
    Play,
    TookBack,
)
from game.session.seats import lone_player
from game.session.turns import PlayerError
from game.study.games import hint_text
from game.ui import theme
from game.ui.art import shapes
from game.ui.boards.games import board_for
from game.ui.canvas import Canvas
from game.ui.keys import take_shortcut
from game.ui.navigator import Navigator
from game.ui.services import Services
from game.ui.speaker import Sound
from game.ui.views.game_tools import GameTools
from game.ui.views.stage import BoardScreen
from game.ui.widgets.buttons import Button, button_row
from game.ui.widgets.overlays import Dialog
from game.ui.widgets.portrait import HOP
from game.ui.widgets.scoresheet import Card, Scoresheet

_THINKING_BEATS = 4  # A second. Painting every frame would take a core from the engine.
_TAKING_IT_IN = 0.9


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
        self.sheet = Scoresheet(self.record, self.board, self._card)
        self.tools = GameTools(self, self.sitting, self._do)
        self._unseen: deque[Node] = deque()
        self._present: Node | None = None
        """Where the board was, while the player looks back."""
        self._unanswered: Node | None = None
        """The move on the board, until it has landed and the faces have taken it in."""
        self._stirred_at = 0.0
        self._concluded = False
        self._why_unrated = ""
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
            self._held or self._present or self.referee.outcome
        )

    @property
    def advice(self) -> Move | None:
        return None if self._present else self.tools.hint

    @property
    def overlaid(self) -> bool:
        return self.services.settings.overlay and not self.referee.outcome

    @property
    def _held(self) -> bool:
        """Whether play waits. A person's time starts once the computer's move has been seen."""
        sitting = self.sitting
        watching = self.board.busy and sitting.engines and self.referee.mover in sitting.people
        paused = self.tools.paused or (self._present and not sitting.people)
        return bool(self.dialog or paused or self._unseen or watching)

    @property
    def _stirred(self) -> bool:
        """Whether a face has just reacted, which is given a moment before its reply."""
        return self.services.lively(self.age - self._stirred_at) < _TAKING_IT_IN

    @property
    def _thinking(self) -> bool:
        """Whether any engine is at work."""
        return self.sitting.thinking or self.services.adviser.busy

    def tick(self, seconds: float) -> bool:
        changed = super().tick(seconds)
        self._step()
        if not self.board.busy:
            self._react()
        waiting = self.dialog or self._stirred or (self._present and not self.sitting.people)
        if self._unseen and self.board.rest >= theme.COMPUTER_PAUSE and not waiting:
            self._advance(self._unseen.popleft())
            changed = True
        if self.referee.outcome and not (self._unseen or self._unanswered):
            changed |= self._finish(self.referee.outcome)
        if self.may_move and self.toast and self.toast.text == _("Wait for the computer's move"):
            self.toast = None
        if self._why_unrated != (why := self.sitting.stake.why_unrated) and not self.toast:
            self._why_unrated = why
            self.say(why, theme.WARNING, theme.NOTICE)
        self._beat = int(self.age * _THINKING_BEATS) if self._thinking else 0
        before, self._painted = self._painted, (self.may_move, self._beat, *map(self._card, Side))
        return changed or before != self._painted

    def paint(self, canvas: Canvas) -> None:
        caption = self.board.how_to() if self.may_move and not self._thinking else ""
        if self._present:
            caption = _("Click the board to return to the game")
        elif self.tools.hint:
            caption = self._hint_text(self.referee.node.position, self.tools.hint)
        self.paint_stage(canvas, self._heading(), caption)
        if self._thinking and not (self.toast or caption):
            for dot in range(3):
                centre = self.toast_centre() + Vec2(16 * (dot - 1), 0)
                lit = dot == self._beat % 3
                canvas.spot(shapes.disc, centre, 7, tint=theme.TEXT if lit else theme.TILE_LIT)
        icons, column = self.areas[1].cut_bottom(46, gap=12)
        button_row(self.controls, icons, self.tools.icons())
        if self.sitting.people:
            line, column = column.cut_bottom(18, gap=8)
            ink = theme.ACCENT if self.sitting.stake.may_gain else theme.MUTED
            canvas.text(self.sitting.stake.summary(), line, theme.CAPTION, ink, "centre")
        active = None if self._concluded else self._acting_side()
        self.sheet.moves.withheld = len(self._unseen)
        self.sheet.paint(self.controls, column, self.board.node, active, self._look_at)

    def scrolled(self, rows: float) -> None:
        self.sheet.scroll(rows)

    def pressed(self, point: Vec2) -> None:
        if self._present:
            self._look_at(self._present)
            return
        super().pressed(point)
        waiting = not (self.may_move or self.repeats_last_click(point) or self.referee.outcome)
        if waiting and self.sitting.people and self.areas[0].holds(point):
            self.say(_("Wait for the computer's move"), theme.MUTED)

    def key_pressed(self, symbol: int, modifiers: int) -> bool:
        return take_shortcut(self.tools.others(), symbol, modifiers)

    def moved(self, move: Move) -> None:
        self._do(Play(move))

    def escape(self) -> None:
        if self._present:
            self._look_at(self._present)
        elif self.board.begun:
            self.board.take_back()
        else:
            self.confirm_leaving(self.navigator.open_menu)

    def confirm_leaving(self, leave: Callable[[], None]) -> None:
        if self.referee.outcome or not self.referee.node.ply:
            leave()
            return
        self.suspend()
        self.ask_leave(self._whether_saved(), leave)

    def _whether_saved(self) -> str:
        """Say what leaving would do to the game."""
        if self.sitting.stake.counts and self.services.profile.rated.saved:
            return _(
                "It is saved, and stays open: continue or resign it to play another rated game."
            )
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
            self.tools.retry = partial(self._try_again, error.side)
            answers = [
                Button(_("Menu"), self.navigator.open_menu),
                Button(_("Try again"), self.tools.retry, primary=True),
            ]
            text = f"{error}. {self._whether_saved() if self.referee.node.ply else ''}"
            self.dialog = Dialog(_("The computer cannot play"), text, answers)

    def _try_again(self, side: Side) -> None:
        """Start the engine that failed once more."""
        self.sitting.turns.rejoin(side)
        self.tools.retry = None

    def _hear(self, event: Event) -> None:
        """Show what has happened. A computer's move waits until the one before it has been seen."""
        match event:
            case Offered(side) if side.other in self.sitting.people:
                self.tools.ask_draw(side)
            case Declined(side) if side in self.sitting.engines:
                self.say(_("The draw is declined"), theme.MUTED)
            case Moved(node) if node.position.side.other in self.sitting.engines:
                self._unseen.append(node)
            case Moved(node):
                self._advance(node)
            case TookBack(node):
                self._unseen.clear()
                self._present = self._unanswered = None
                self.board.show(node)
        self.tools.hint = None
        self.hand.let_go(self.board)
        self.services.adviser.drop_all()
        self.services.repaint()

    def _advance(self, node: Node) -> None:
        """Play a move on the board."""
        self._react()
        self._look_at(self._present or self.board.node)
        self.board.advance(node)
        self._unanswered = node

    def _react(self) -> None:
        """Let the faces take in the move that has been shown."""
        if node := self._unanswered:
            reactions, self._unanswered = self.sitting.reactions.values(), None
            before = [each.remark for each in reactions]
            self.sitting.react(node)
            if any(each.remark and each.remark not in before for each in reactions):
                self._stirred_at = self.age

    def _look_at(self, node: Node) -> None:
        """Show an earlier position, or the present one again. The game goes on meanwhile."""
        present = self._present or self.board.node
        if node is not self.board.node and node.ply <= present.ply and not self._concluded:
            self._present = None if node is present else present
            self.hand.let_go(self.board)
            self.board.show(node)

    def _finish(self, outcome: Outcome) -> bool:
        """Play the finale, then show the result. Say whether either has just begun."""
        if not self._concluded:
            self._look_at(self.referee.node)
            self._concluded, self._stirred_at = True, self.age
            for reactions in self.sitting.reactions.values():
                reactions.see_end(outcome)
            lost = self.sitting.people and outcome.winner in self.sitting.engines
            fanfare = Sound.DRAW if outcome.winner is None else Sound.LOSS if lost else Sound.WIN
            self.board.take_back()
            self.board.conclude(outcome, fanfare)
        elif self.board.busy or self.dialog:
            return False
        else:
            self.navigator.open_result(self.sitting, self.board)
        return True

    def _card(self, side: Side) -> Card:
        """Return a side's clock and mood, and its engine's score where that gives nothing away."""
        sitting, stake = self.sitting, self.sitting.stake
        card = Card(rating=stake.rating if stake.rated else None)
        if timer := self.referee.clock:
            card = card.timed(timer.left(side))
        if answer := sitting.opinion(side):
            depth = _("depth {depth}").format(depth=answer.depth)
            card = card._replace(note=f"{narration.score(answer)} · {depth}")
        if reactions := sitting.reactions.get(side):
            pondering = side == self._acting_side() == self.board.node.position.side
            pondering &= not (self.board.busy or self.referee.outcome or self._stirred)
            speaks = sitting.opponent and self.services.settings.remarks
            card = card._replace(
                mood=Mood.THINKING if pondering else reactions.mood,
                mood_age=min(HOP, self.services.lively(self.age - self._stirred_at)),
                remark=reactions.remark if speaks else None,
                line=sitting.opponent.character.line if sitting.opponent else "",
            )
        return card

    def _acting_side(self) -> Side:
        """Return whose turn it looks like: the computer's lasts until its move has been seen."""
        side = (self._present or self.board.node).position.side
        return side.other if self.board.busy and side.other in self.sitting.engines else side

    def _heading(self) -> str:
        """Say whose turn it is, and which part of it."""
        record, node, side = self.record, self.board.node, self._acting_side()
        name = narration.player_name(record, side)
        if self.referee.outcome and self.board.finale_age >= 0:
            return narration.reason(record, self.referee.outcome)
        if self._present:
            return narration.looking_back(record, node)
        if self.tools.retry or self.tools.paused:
            return _("The computer cannot play") if self.tools.retry else _("Paused")
        if self._concluded or side != node.position.side:
            mover = narration.player_name(record, node.position.side.other)
            return _("{name}: {move}").format(name=mover, move=node.move)
        if side in self.sitting.engines:
            return _("{name} is thinking").format(name=name)
        if self.sitting.engines:
            return _("Your turn: {prompt}").format(prompt=self.board.prompt())
        return _("{name}: {prompt}").format(name=name, prompt=self.board.prompt())
