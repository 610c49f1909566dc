"""The flow of a game on a screen: what the board shows, when, and what is said over it."""

import math
from typing import Literal, NamedTuple

from msgspec.structs import asdict

from game import words
from game.app.game.commands import Command, Covered, LookRequest, MoveRequest, Shown, Touched
from game.app.game.source import GameSource
from game.app.game.state import (
    Advance,
    Event,
    Finale,
    Finished,
    GameState,
    Jump,
    NewGame,
    PlayerCard,
    Status,
)
from game.app.interface import Confirmation, Notice
from game.career.opponents.character import Mood
from game.i18n import _
from game.records import Node, Record
from game.rules import IllegalMoveError, Move, Refusal, Side
from game.session import descriptions


class Pacing(NamedTuple):
    """The seconds that a computer's move waits, on a screen with animations."""

    after_move: float
    after_remark: float


class GameController:
    """One person's view of a game, in the window, in a terminal or on the server for a page.

    Without a `Pacing` nothing is animated, so no `Shown` is awaited.
    """

    def __init__(self, source: GameSource, pacing: Pacing | None = None) -> None:
        self.source = source
        self._pacing = pacing
        self._events: list[Event] = []
        self._now = 0.0
        self._covered = False
        self._begin()

    @property
    def record(self) -> Record:
        """The game. It may hold moves that have not been shown yet."""
        return self.source.record

    def node(self, ply: int) -> Node:
        """Return the position at a ply, or the latest."""
        return self.source.node.path()[: ply + 1][-1]

    def handle(self, command: Command) -> None:
        """Take a command. A refusal comes back as a `Notice`."""
        match command:
            case Shown():
                self._animation_over()
            case Covered(covered):
                self._covered = covered
            case LookRequest(ply):
                self._look_at(ply)
            case Touched() if self._past is not None:
                self._look_at(len(self._shown))
            case Touched():
                if not self.source.over and (why := self.source.why_wait()):
                    self._events.append(Notice(why, "info"))
            case _:
                try:
                    if isinstance(command, MoveRequest) and not self._may_move:
                        over = self.source.over
                        raise IllegalMoveError(Refusal.GAME_OVER if over else Refusal.OUT_OF_TURN)
                    self.source.do(command)
                except IllegalMoveError as error:
                    self._events.append(Notice(words.refusal(error.refusal)))
        self.tick(self._now)

    def tick(self, now: float, timeout: float = 0) -> None:
        """Let the game go on. It may wait some seconds for an engine."""
        self._now, source = now, self.source
        source.step(held=self._held, timeout=timeout)
        self._events += source.events
        source.events.clear()
        if source.identity != self._identity:
            self._begin()
            self._events.append(NewGame())
        self._follow_moves()
        if source.over and len(self._shown) == source.node.ply and not self._animating:
            self._conclude()

    def take_events(self) -> list[Event]:
        """Return what has happened since the last call."""
        events, self._events = self._events, []
        return events

    def state(self) -> GameState:
        """Return what there is to draw."""
        source, may_move = self.source, self._may_move
        status, warning = self._status(), source.leaving()
        leaving = Confirmation(_("Leave this game?"), warning, _("Leave"), _("Keep playing"))
        return GameState(
            **asdict(status),
            title=descriptions.title(source.record),
            ply=len(self._shown) if self._past is None else self._past,
            plies=len(self._shown),
            you=next(iter(source.people)) if len(source.people) == 1 else None,
            active=None if self._stage != "playing" else self._acting_side,
            may_move=may_move,
            over=source.over,
            cards=(self._card(Side.FIRST), self._card(Side.SECOND)),
            remark_age=self._now - self._remarked_at,
            tools=source.tools(may_move=may_move),
            leaving=leaving if warning else None,
        )

    def _begin(self) -> None:
        """Start showing the source's game where it stands."""
        self._identity, self._shown = self.source.identity, self._moves()
        self._past: int | None = None
        """The ply that is being looked back at."""
        self._stage: Literal["playing", "finale", "finished"] = "playing"
        self._animating = False
        self._shown_at = self._remarked_at = -math.inf

    def _moves(self) -> list[Move]:
        """Return the source's moves."""
        return [node.move for node in self.source.node.path()[1:]]

    @property
    def _held(self) -> bool:
        """Whether play waits. A person's time starts once the computer's move has been seen."""
        source = self.source
        watching = self._animating and source.computers and source.may_move
        return bool(self._hidden or watching or len(self._shown) < source.node.ply)

    @property
    def _hidden(self) -> bool:
        """Whether a dialog covers the game, or someone who only watches is looking back."""
        return self._covered or (self._past is not None and not self.source.people)

    @property
    def _may_move(self) -> bool:
        """Whether the board takes a move."""
        return self.source.may_move and self._past is None and not self._held

    @property
    def _remarking(self) -> bool:
        """Whether a character has just reacted, and is given a moment before its reply."""
        return bool(self._pacing and self._now - self._remarked_at < self._pacing.after_remark)

    @property
    def _acting_side(self) -> Side:
        """Whose turn it looks like: the computer's lasts until its move has been seen."""
        side = Side((self.record.root.position.side + len(self._shown)) % len(Side))
        return side.other if self._animating and side.other in self.source.computers else side

    def _follow_moves(self) -> None:
        """Bring the board towards the source's position."""
        moves, shown = self._moves(), self._shown
        if moves[: len(shown)] != shown:  # Something was taken back.
            self._shown, self._past, self._animating = moves, None, False
            self._events.append(Jump(len(moves)))
        while len(self._shown) < len(moves) and self._ready_for(self.node(len(self._shown) + 1)):
            self._animation_over()
            self._look_at(len(self._shown))
            self._shown = moves[: len(self._shown) + 1]
            self._animate(Advance(len(self._shown)))

    def _ready_for(self, node: Node) -> bool:
        """Say whether a move can be shown now. A computer's waits until the last has been seen."""
        if not self._pacing or node.position.side.other not in self.source.computers:
            return True
        rested = self._now - self._shown_at >= self._pacing.after_move
        return rested and not (self._animating or self._hidden or self._remarking)

    def _animate(self, event: Advance | Finale) -> None:
        """Ask the view for an animation."""
        self._events.append(event)
        self._animating = True
        if not self._pacing:
            self._animation_over()

    def _animation_over(self) -> None:
        """Let the characters react to the move that has just been shown."""
        if self._animating:
            self._animating, self._shown_at = False, self._now
            if self._stage == "playing" and self.source.react(self.node(len(self._shown))):
                self._remarked_at = self._now

    def _look_at(self, ply: int) -> None:
        """Show an earlier position, or the present one again. The game goes on meanwhile."""
        past = ply if ply < len(self._shown) else None
        if past != self._past and self._stage != "finale":
            self._animation_over()
            self._past = past
            self._events.append(Jump(len(self._shown) if past is None else past))

    def _conclude(self) -> None:
        """Play the finale on the last position, and then say that it has been seen."""
        source = self.source
        if self._stage == "playing":
            self._look_at(len(self._shown))
            self._stage, self._remarked_at = "finale", self._now
            source.react(None)
            if outcome := source.outcome:
                lost = source.people and outcome.winner not in source.people
                self._animate(
                    Finale("draw" if outcome.winner is None else "loss" if lost else "win")
                )
        if self._stage == "finale" and not (self._animating or self._covered):
            self._stage = "finished"
            self._events.append(Finished())

    def _card(self, side: Side) -> PlayerCard:
        """Describe a player. A computer looks thoughtful only while the board waits for it."""
        card = self.source.card(side)
        busy = self._animating or self._remarking or self.source.over or self._past is not None
        if side in self.source.computers and side == self._acting_side and not busy:
            card.mood = Mood.THINKING
        return card

    def _status(self) -> Status:
        """Return the source's status, with the headings that depend on the board."""
        source, side, node = self.source, self._acting_side, self.node(len(self._shown))
        status, name = source.status(), source.card(side).name
        if source.over and self._stage == "playing":  # The last move has yet to be seen.
            status.heading = status.caption = ""
        if self._past is not None:
            status.heading = descriptions.looking_back(source.record, self.node(self._past))
            status.caption = _("Select the board to return to the game")
            status.hint = status.countdown = None
        elif status.heading:
            pass
        elif node.parent and (side != node.position.side or (source.over and node is source.node)):
            mover = source.card(node.position.side.other).name
            status.heading = _("{name}: {move}").format(name=mover, move=node.move)
        elif side not in source.people:
            status.heading = _("{name} is thinking").format(name=name)
        else:
            prompt = _("{name}: {prompt}") if len(source.people) > 1 else _("Your turn: {prompt}")
            status.heading, status.prompt = _("Your turn"), prompt.replace("{name}", name)
        return status
