"""What a player can do in a game besides moving: five icons, and a list behind the last."""

from collections.abc import Callable
from functools import partial

from game.career.sitting import Sitting
from game.engine.ugi.query import Query, spare_cores
from game.i18n import _
from game.rules import GAMES, Move, Side
from game.session import narration
from game.session.actions import Action, Offer, Reply, Resign
from game.study.adviser import Job
from game.ui.views.help_gate import HelpGate
from game.ui.views.stage import BoardScreen
from game.ui.widgets.buttons import Button
from game.ui.widgets.overlays import Choice, Dialog


class GameTools:
    """The buttons of a game's screen, and the questions that they ask."""

    def __init__(
        self, screen: BoardScreen, sitting: Sitting, do: Callable[[Action, Side | None], None]
    ) -> None:
        self.hint: Move | None = None
        self.paused = False
        """Whether a watched game is held, with the board still in view."""
        self.retry: Callable[[], None] | None = None
        """Starts an engine that has failed once more."""
        self._screen, self._sitting, self._do = screen, sitting, do
        self._referee = sitting.referee
        self._gate = HelpGate(screen, sitting.referee.record)

    def icons(self) -> list[Button]:
        """Return the row of icons, each enabled only when it can act."""
        screen, sitting = self._screen, self._sitting
        overlay = screen.overlay_button()._replace(icon="eye")
        if sitting.people:
            undo = Button(_("Undo"), self._undo if sitting.can_undo else None)
            if screen.board.half_made:
                undo = Button(_("Take back"), screen.board.take_back)
            may_ask = screen.may_move and not self.hint and not screen.services.adviser.busy
            hint = partial(self._gate.ask, self._ask_hint) if may_ask else None
            resign = None if self._referee.outcome else self._ask_resign
            icons = [
                undo._replace(icon="undo-2", shortcut="u"),
                Button(_("Hint"), hint, icon="lightbulb", shortcut="h"),
                overlay,
                Button(_("Resign"), resign, icon="flag"),
            ]
        else:
            pause = self._pause_button()._replace(icon="play" if self.paused else "pause")
            hurry = self._hurry_button()._replace(icon="fast-forward")
            icons = [pause, hurry, overlay, screen.menu_button()._replace(icon="house")]
        if self.retry:
            icons[1] = Button(_("Try again"), self.retry, primary=True, icon="refresh-cw")
        return [*icons, Button(_("More"), self._list_others, icon="ellipsis")]

    def others(self) -> list[Button]:
        """Return what has no icon. The shortcuts work without the list being open."""
        screen, sitting = self._screen, self._sitting
        others = [screen.rules_button(), *screen.turn_buttons()]
        if not sitting.people:
            return others
        if self._referee.clock:
            others.append(self._pause_button())
        if GAMES[self._referee.record.game].has_draws and screen.may_move:
            others.append(Button(_("Offer draw"), partial(self._do, Offer.DRAW, None)))
        if sitting.opponent:
            remarks = screen.services.settings.remarks
            toggle = partial(screen.services.change_settings, remarks=not remarks)
            others.append(Button(_("Hide remarks") if remarks else _("Show remarks"), toggle))
        return [*others, self._hurry_button(), screen.menu_button()]

    def ask_draw(self, side: Side) -> None:
        """Put a side's offer of a draw to the other person."""
        record = self._referee.record
        offering, asked = (narration.player_name(record, s) for s in (side, side.other))
        self._screen.dialog = Dialog(
            _("{name} offers a draw").format(name=offering),
            _("{name}, do you accept?").format(name=asked),
            [
                Button(_("Accept"), partial(self._do, Reply(accepts=True), side.other)),
                Button(_("Decline"), partial(self._do, Reply(accepts=False), side.other), True),
            ],
        )

    def _list_others(self) -> None:
        """Open the list."""
        self._screen.dialog = Choice(self.others())

    def _hurry_button(self) -> Button:
        """Return the button that ends an engine's thinking."""
        sitting = self._sitting
        return Button(_("Move now"), sitting.hurry if sitting.can_hurry else None, shortcut="m")

    def _pause_button(self) -> Button:
        """Return the button that stops the game, or lets it go on."""
        label = _("Resume") if self.paused else _("Pause")
        return Button(label, None if self._referee.outcome else self._pause, shortcut="p")

    def _pause(self) -> None:
        """Stop the game. A person's pause covers the board, so that it gives no time to think."""
        self._sitting.suspend()
        if self._sitting.people:
            answers = [Button(_("Resume"), None, primary=True, shortcut="p")]
            self._screen.dialog = Dialog(_("Paused"), _("The clocks are stopped."), answers)
        else:
            self.paused = not self.paused

    def _undo(self) -> None:
        """Take a move back, asking first if that would forfeit the game's gain."""
        if self._sitting.stake.may_gain:
            self._gate.ask(self._sitting.undo)
        else:
            self._sitting.undo()

    def _ask_hint(self) -> None:
        """Ask the second engine, at full strength, for the move to play."""

        def hint() -> Job[None]:
            self.hint = (yield Query(self._referee.node, threads=spare_cores())).move
            self._sitting.note_hint(self.hint)

        self._sitting.stake.note_help()
        self._screen.services.adviser.start(hint())

    def _ask_resign(self) -> None:
        """Ask before resigning."""
        side = self._sitting.at_controls
        assert side is not None
        winner = narration.player_name(self._referee.record, side.other)
        self._screen.ask_resign(winner, partial(self._do, Resign(), side), self._sitting.stake.cost)
