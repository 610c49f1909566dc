"""A game at this machine: against the computer, between two people, or between two engines."""

from game.app.game.commands import (
    Hint,
    Hurry,
    MoveRequest,
    OfferRequest,
    Pause,
    ReplyRequest,
    ResignRequest,
    Retry,
    SourceCommand,
    ToggleRemarks,
)
from game.app.game.source import GameSource, resign_tool
from game.app.game.state import PlayerCard, Status
from game.app.help_gate import help_confirmation
from game.app.interface import Notice, Place, Question, Tool
from game.app.polling import poll_analysis
from game.career import rated
from game.career.local_game import LocalGame
from game.coach.hints import Hinter, HintStep
from game.engine.ugi.query import Query, spare_cores
from game.i18n import _
from game.records import Node
from game.rules import GAMES, Side
from game.session import descriptions
from game.session.actions import Declined, Event, Offer, Offered, Play, Reply, Resign
from game.session.turn_loop import PlayerError
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue, Job


class LocalSource(GameSource):
    """Adds hints, pauses and the words of a screen to a `LocalGame`."""

    def __init__(self, local: LocalGame, profile: Profile, queue: AnalysisQueue) -> None:
        self.local, self._referee = local, local.referee
        self.people, self.computers, self.events = local.people, local.engines, []
        self.failure: PlayerError | None = None
        """Why an engine cannot play, until it is tried again."""
        self._profile, self._queue = profile, queue
        self._paused = False
        """Whether a game between engines is held."""
        self._why_unrated = ""
        self._hinter = Hinter()
        self._hint: list[HintStep] = []
        """The step of this turn's hint that is showing, then those to come."""
        self._hint_costs: bool | None = None
        """Whether a hint would forfeit a gain. None until that has been looked up this turn."""
        self._catch_up()
        self._referee.listeners.append(self._hear)

    @property
    def may_move(self) -> bool:
        return self._referee.mover in self.people and not self.over

    def step(self, *, held: bool, timeout: float = 0) -> None:
        self.local.turns.held = held or self._paused
        self.events += poll_analysis(self._queue, timeout)
        try:
            self.local.step(timeout)
        except PlayerError as error:
            self.failure = error
            text = f"{error}. {self._whether_saved() if self.node.ply else ''}"
            answers = Tool("home", _("Home"), None), Tool("retry", _("Try again"), Retry())
            self.events.append(Question(_("The computer cannot play"), text, answers))
        if self._why_unrated != (why := self.local.tracker.why_unrated):
            self._why_unrated = why
            self.events.append(Notice(why, "warning", important=True))

    def do(self, command: SourceCommand) -> None:
        local = self.local
        match command:
            case MoveRequest(move=move):
                self.node.position.play(move)
                local.do(Play(move))
            case ResignRequest() if self.people:
                local.do(Resign())
            case OfferRequest("draw") if self.people and GAMES[self.record.game].has_draws:
                local.do(Offer.DRAW)
            case OfferRequest("take-back") if self.people:
                local.undo()
            case ReplyRequest(accept=accept) if offered := self._referee.offered:
                local.do(Reply(accept), offered.side.other)
            case Hint() if self.may_move:
                self._give_hint()
            case Hurry():
                local.hurry()
            case Pause():
                self._pause()
            case Retry() if self.failure:
                local.turns.rejoin(self.failure.side)
                self.failure = None
            case ToggleRemarks():
                self._profile.settings.change(remarks=not self._profile.settings.value.remarks)

    def status(self) -> Status:
        tracker = self.local.tracker
        status = Status(hint=next(iter(self._hint), None), may_gain=tracker.may_gain)
        status.thinking = self.local.thinking or self._queue.busy
        status.rating_summary = tracker.summary() if self.people else ""
        if self.outcome:
            status.heading = descriptions.reason(self.record, self.outcome)
        elif self.failure or self._paused:
            status.heading = _("The computer cannot play") if self.failure else _("Paused")
        return status

    def card(self, side: Side) -> PlayerCard:
        local, card = self.local, PlayerCard(descriptions.player_name(self.record, side))
        card.rating = local.tracker.rating if local.tracker.rated else None
        if clock := self._referee.clock:
            card.seconds, card.running = clock.left(side), clock.running == side
        if answer := local.opinion(side):
            depth = _("depth {depth}").format(depth=answer.depth)
            card.note = f"{descriptions.score(answer)} · {depth}"
        if reactions := local.reactions.get(side):
            card.mood = reactions.mood
            if opponent := local.opponent:
                card.remark = reactions.remark if self._profile.settings.value.remarks else None
                card.motto = opponent.character.motto
        return card

    def tools(self, *, may_move: bool) -> list[Tool]:
        local = self.local
        place: Place = "menu" if self.people else "bar"
        label = _("Resume") if self._paused else _("Pause")
        pause = Tool(
            "resume" if self._paused else "pause", label, None if self.over else Pause(), place
        )
        hurry = Tool("hurry", _("Move now"), Hurry() if local.can_hurry else None, place)
        tools = [pause, hurry]
        if (side := local.at_controls) is not None:
            winner = descriptions.player_name(self.record, side.other)
            resign = resign_tool(winner, enabled=not self.over, cost=local.tracker.cost)
            tools = [*self._help_tools(may_move=may_move), resign]
            tools += [pause] if self._referee.clock else []
            tools += [*self._other_tools(may_move=may_move), hurry]
        if self.failure:
            tools[1] = Tool("retry", _("Try again"), Retry())
        return tools

    def leaving(self) -> str:
        return self._whether_saved() if self.node.ply and not self.over else ""

    def why_wait(self) -> str:
        return _("Wait for the computer's move") if self.people else ""

    def react(self, node: Node | None) -> bool:
        reactions = self.local.reactions.values()
        before = [each.remark for each in reactions]
        if node:
            self.local.react(node)
        elif self.outcome:
            for each in reactions:
                each.see_end(self.outcome)
        return any(each.remark and each.remark not in before for each in reactions)

    def _help_tools(self, *, may_move: bool) -> list[Tool]:
        """Return the undo and the hint, each with a question if it would forfeit a gain."""
        local = self.local
        undo = OfferRequest("take-back") if local.can_undo else None
        hint = Hint() if may_move and not (len(self._hint) == 1 or self._queue.busy) else None
        if hint and self._hint_costs is None:
            self._hint_costs = bool(rated.games_helped_by(self._profile, self.record))
        asked = help_confirmation()
        return [
            Tool("take-back", _("Undo"), undo, confirm=asked if local.tracker.may_gain else None),
            Tool("hint", _("Hint"), hint, confirm=asked if self._hint_costs else None),
        ]

    def _other_tools(self, *, may_move: bool) -> list[Tool]:
        """Return the draw offer and the switch for remarks, where they apply."""
        tools = []
        if GAMES[self.record.game].has_draws and may_move:
            tools.append(Tool("draw", _("Offer draw"), OfferRequest("draw"), "menu"))
        if self.local.opponent:
            label = _("Hide remarks") if self._profile.settings.value.remarks else _("Show remarks")
            tools.append(Tool("remarks", label, ToggleRemarks(), "menu"))
        return tools

    def _pause(self) -> None:
        """Stop the game. A person's pause covers the board, so that it gives no time to think."""
        self.local.suspend()
        if self.people:
            resume = Tool("resume", _("Resume"), None)
            self.events.append(Question(_("Paused"), _("The clocks are stopped."), (resume,)))
        else:
            self._paused = not self._paused

    def _give_hint(self) -> None:
        """Show the hint's next step. Even the first is help, but only the last gives a move."""
        self.local.note_help()
        self._hint_costs = False
        if self._hint:
            self._hint = self._hint[1:] or self._hint
            if move := self._hint[0].move:
                self.local.note_hint(move)
        elif not self._queue.busy:
            self._queue.start(self._find_hint())

    def _find_hint(self) -> Job[None]:
        """Ask the hints' engine, at full strength, for the move to play."""
        best = yield Query(self.node, threads=spare_cores())
        self._hint = self._hinter.steps(self.node.position, best)

    def _forget_hint(self) -> None:
        """Drop the hint, and any search for one."""
        self._hint, self._hint_costs = [], None
        self._queue.drop_all()

    def _whether_saved(self) -> str:
        """Say what leaving would do to the game."""
        if self.local.tracker.counts and self._profile.rated.saved:
            return _(
                "It is saved, and stays open: continue or resign it to play another rated game."
            )
        if self.local.autosave.saved:
            return _("It is saved: Continue, on the home screen, brings it back.")
        return _("It could not be saved, so it will be lost.")

    def _catch_up(self) -> None:
        """Take the game from the referee."""
        referee = self._referee
        self.record, self.node, self.outcome = referee.record, referee.node, referee.outcome

    def _hear(self, event: Event) -> None:
        """Follow the referee."""
        self._catch_up()
        self._forget_hint()
        if isinstance(event, Declined):
            self.events.append(Notice(_("The draw is declined"), "info"))
        elif isinstance(event, Offered) and event.side.other in self.people:
            offering, asked = (self.card(side).name for side in (event.side, event.side.other))
            answers = (
                Tool("accept", _("Accept"), ReplyRequest("draw", accept=True)),
                Tool("decline", _("Decline"), ReplyRequest("draw", accept=False)),
            )
            title = _("{name} offers a draw").format(name=offering)
            self.events.append(
                Question(title, _("{name}, do you accept?").format(name=asked), answers)
            )
