"""A game as text: the board on standard output, one move a line on standard input."""

from contextlib import closing, suppress
from functools import partial

from game import words
from game.career import rated
from game.career.harvest import Harvest
from game.career.pairing import Pairing
from game.career.sitting import Sitting
from game.cli.dialogue import Commands, Dialogue, means_yes
from game.cli.keyboard import Keyboard
from game.cli.output import fail, warn
from game.engine.backends import backend_class
from game.engine.ugi.client import Client
from game.engine.ugi.errors import EngineError
from game.engine.ugi.query import Query, spare_cores
from game.i18n import _
from game.records import Node, Record
from game.rules import GAMES, Move, Side
from game.session import narration
from game.session.actions import Declined, Event, Moved, Offer, Play, Reply, Resign, TookBack
from game.session.turns import PlayerError
from game.storage.profile import Profile
from game.study.games import hint_text

_GLANCE = 0.1
"""How often, in seconds, the game is looked at while someone thinks."""


def play_in_terminal(profile: Profile, pairing: Pairing) -> None:
    """Play a game until it ends, the player quits or the input does."""
    keyboard = Keyboard()
    if backend_class().name != "native" and any(seat.ours for seat in pairing.seats):
        warn(_("No native engine: the Python engine plays, and its upper levels are weaker"))
    sitting = Sitting(profile, _with_every_engine(pairing, keyboard))
    try:
        with closing(sitting), closing(Client()) as adviser, suppress(EOFError):
            _Terminal(sitting, profile, keyboard, adviser).run()
    except (PlayerError, EngineError) as error:
        text = _("The computer cannot play: {why}").format(why=error)
        saved = sitting.referee.node.ply and sitting.autosave.saved
        fail(". ".join([text, _("`blocus play --continue` resumes the game")]) if saved else text)


def _with_every_engine(pairing: Pairing, keyboard: Keyboard) -> Pairing:
    """Ask how to start each engine that a resumed game names. A pipe holds moves, not commands."""
    while (side := pairing.vacant) is not None:
        seat, command = pairing.seats[side], None
        name = words.printable(seat.engine or "")
        if keyboard.attended:
            keyboard.prompt(_("The command that starts {name}: ").format(name=name))
            with suppress(EOFError):
                command = keyboard.line()
        if not command:
            fail(_("This game needs {name}: give its command with --engine").format(name=name))
        pairing = pairing.with_seat(side, seat._replace(command=command))
    return pairing


def _rating_line(harvest: Harvest) -> str:
    """Say what a game has done to the player's rating."""
    if harvest.change is None:
        text = _("Your rating stays at {rating}: help forfeits any gain")
    else:
        text = _("Your rating: {rating} ({change:+})")
    return text.format(rating=harvest.rating.value, change=harvest.change)


class _Terminal(Dialogue):
    """The dialogue of a game at this machine."""

    def __init__(
        self, sitting: Sitting, profile: Profile, keyboard: Keyboard, adviser: Client
    ) -> None:
        self._sitting = sitting
        self._referee = sitting.referee
        self._profile = profile
        self._keyboard = keyboard
        self._adviser = adviser
        self._stake_shown = ""

    @property
    def record(self) -> Record:
        return self._referee.record

    @property
    def node(self) -> Node:
        return self._referee.node

    def left(self, side: Side) -> float | None:
        return timer.left(side) if (timer := self._referee.clock) else None

    def play(self, move: Move) -> None:
        self._sitting.do(Play(move))
        self._sitting.step()

    def own_commands(self) -> Commands:
        offer = {("draw", _("draw")): partial(self._sitting.do, Offer.DRAW)}
        return {
            ("hint", _("hint")): self._hint,
            ("undo", _("undo")): self._undo,
            ("resign", _("resign")): partial(self._sitting.do, Resign()),
            **(offer if GAMES[self.record.game].has_draws else {}),
        }

    def run(self) -> None:
        """Take turns."""
        sitting, referee = self._sitting, self._referee
        while not (sitting.turns.ready or referee.outcome):
            sitting.step(_GLANCE)  # Engines give their names.
        referee.listeners.append(self._hear)
        print(narration.title(self.record))
        if sitting.people:
            self.show_help()
        self._show_stake()
        if sitting.stake.may_gain:
            print(rated.help_warning())
        self.show_board()
        self._pass_on_notices()
        while not referee.outcome:
            if referee.offered and referee.offered.side.other in sitting.people:
                self._ask_draw(referee.offered.side.other)
            elif not referee.offered and referee.mover in sitting.people:
                self._let_person_act()
            sitting.step(_GLANCE)
            self._show_stake()
            self._pass_on_notices()
        if sitting.harvest:  # The result stays the last line, for a script to read.
            print(_rating_line(sitting.harvest))
        elif sitting.stake.rated and not sitting.stake.counts:
            print(_("Not rated: it ended before each side had moved"))
        self.show_outcome(referee.outcome)

    def _show_stake(self) -> None:
        """Say whether a game against the computer is rated, and say it again if that changes."""
        sitting, text = self._sitting, self._sitting.stake.why_unrated
        text = text or sitting.stake.summary()
        if sitting.people and sitting.engines and text != self._stake_shown:
            print(text)
        self._stake_shown = text

    def _pass_on_notices(self) -> None:
        """Say what is wrong with the player's files."""
        while notice := self._profile.take_notice():
            warn(notice)

    def _hear(self, event: Event) -> None:
        """Print what has happened."""
        if (
            isinstance(event, Moved)
            and (side := self._referee.mover.other) in self._sitting.engines
        ):
            text, answer = self.last_move(), self._sitting.opinion(side)
            print(f"{text} ({narration.score(answer)})" if answer else text)
        if isinstance(event, Moved | TookBack):
            self.show_board()
        elif isinstance(event, Declined):
            print(_("The draw is declined"))

    def _let_person_act(self) -> None:
        """Obey one line."""
        if line := self._ask(f"{self.name(self._referee.mover)}> "):
            (self.command(line) or partial(self.enter, line))()

    def _ask(self, prompt: str) -> str:
        """Return the next line, or nothing if the game ends first."""
        self._keyboard.prompt(prompt)
        line = None
        while line is None and not self._referee.outcome:
            self._sitting.step()
            line = self._keyboard.line(_GLANCE)
        if line is None and self._keyboard.attended:
            print()
        return "" if self._referee.outcome else (line or "").lower()

    def _ask_draw(self, side: Side) -> None:
        """Put the other side's offer to a person."""
        question = _("{name}, do you accept a draw? [y/n] ").format(name=self.name(side))
        self._sitting.do(Reply(means_yes(self._ask(question))), side)

    def _accepts_help(self) -> bool:
        """Say what help costs, and ask a person at the keyboard. A pipe holds no answers."""
        print(rated.help_warning())
        return not self._keyboard.attended or means_yes(self._ask(_("Use help? [y/n] ")))

    def _hint(self) -> None:
        """Print the move that full strength would play."""
        node = self._referee.node
        if rated.games_helped_by(self._profile, self.record) and not self._accepts_help():
            return
        self._adviser.ask(Query(node, threads=spare_cores()))
        answer = self._adviser.wait()
        assert answer
        self._sitting.note_hint(answer.move)
        print(hint_text(node.position, answer.move))

    def _undo(self) -> None:
        """Take the player's last move back."""
        if not self._sitting.can_undo:
            warn(_("There is no move to take back"))
        elif not self._sitting.stake.may_gain or self._accepts_help():
            self._sitting.undo()
