"""A game as text: the board on standard output, one move a line on standard input."""

from contextlib import closing, suppress
from functools import partial

from game import words
from game.app.game.commands import Covered, Hint, OfferRequest, ReplyRequest
from game.app.game.local import LocalSource
from game.app.game.state import Event
from game.career import rated
from game.career.game_config import GameConfig
from game.career.local_game import LocalGame
from game.career.rating_update import RatingUpdate
from game.cli.keyboard import Keyboard
from game.cli.output import fail, warn
from game.cli.text_game import Commands, TextGame, means_yes
from game.engine.backends import backend_class
from game.engine.ugi.client import child_engine
from game.i18n import _
from game.rules import Move, Side
from game.session import descriptions
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue

_POLL_SECONDS = 0.1
"""How often, in seconds, the game is looked at while someone thinks."""


def play_in_terminal(profile: Profile, config: GameConfig) -> None:
    """Play a game until it ends, the player quits or the input does."""
    keyboard = Keyboard()
    if backend_class().name != "native" and any(seat.ours for seat in config.seats):
        warn(_("No native engine: the Python engine plays, and its upper levels are weaker"))
    local = LocalGame(profile, _with_every_engine(config, keyboard), child_engine)
    with closing(local), closing(AnalysisQueue(child_engine)) as queue, suppress(EOFError):
        _LocalTextGame(LocalSource(local, profile, queue), profile, keyboard).run()


def _with_every_engine(config: GameConfig, keyboard: Keyboard) -> GameConfig:
    """Ask how to start each engine that a resumed game names. Piped input is never asked."""
    while (side := config.vacant) is not None:
        seat, command = config.seats[side], None
        name = words.printable(seat.engine or "")
        if keyboard.interactive:
            keyboard.prompt(_("The command that starts {name}: ").format(name=name))
            with suppress(EOFError):
                command = keyboard.line()
        if not command:
            fail(_("This game needs {name}: give its command with --engine").format(name=name))
        config = config.with_seat(side, seat._replace(command=command))
    return config


def _rating_line(rating_update: RatingUpdate) -> str:
    """Say what a game has done to the player's rating."""
    if rating_update.change is None:
        text = _("Your rating stays at {rating}: help forfeits any gain")
    else:
        text = _("Your rating: {rating} ({change:+})")
    return text.format(rating=rating_update.rating.value, change=rating_update.change)


class _LocalTextGame(TextGame):
    """A game at this machine. It reads a line only on a person's turn."""

    def __init__(self, source: LocalSource, profile: Profile, keyboard: Keyboard) -> None:
        super().__init__(source, keyboard)
        self._source, self._local, self._profile = source, source.local, profile
        self._summary_shown = ""

    def own_commands(self) -> Commands:
        hint, undo = partial(self._help, "hint", Hint()), OfferRequest("take-back")
        commands: Commands = {("hint", _("hint")): hint, **self.offer_commands()}
        return commands | {("undo", _("undo")): partial(self._help, "take-back", undo)}

    def describe(self, mover: Side, move: Move) -> str:
        text, answer = super().describe(mover, move), self._local.opinion(mover)
        return f"{text} ({descriptions.score(answer)})" if answer else text

    def report(self, event: Event) -> None:
        super().report(event)
        if failure := self._source.failure:
            text = _("The computer cannot play: {why}").format(why=failure)
            saved = self.node.ply and self._local.autosave.saved
            fail(
                ". ".join([text, _("`blocus play --continue` resumes the game")]) if saved else text
            )

    def run(self) -> None:
        """Play until the game ends."""
        local, referee = self._local, self._local.referee
        self.send(Covered(covered=True))
        while not (local.turns.ready or self.state.over):
            self.follow(_POLL_SECONDS)  # Engines give their names.
        print(descriptions.title(self.record))
        if local.people:
            self.show_help()
        self._show_news()
        if self.state.may_gain:
            print(rated.help_warning())
        self.show_board()
        self.send(Covered(covered=False))
        while not self.state.over:
            if referee.offered and referee.offered.side.other in local.people:
                name = self.name(referee.offered.side.other)
                answer = self._ask(_("{name}, do you accept a draw? [y/n] ").format(name=name))
                self.send(ReplyRequest("draw", means_yes(answer)))
            elif referee.offered or not self.state.may_move:
                self.follow(_POLL_SECONDS)
            elif line := self._ask(f"{self.name(referee.mover)}> "):
                (self.command(line) or partial(self.enter, line))()
            self._show_news()
        if local.rating_update:  # The result stays the last line, for a script to read.
            print(_rating_line(local.rating_update))
        elif local.tracker.rated and not local.tracker.counts:
            print(_("Not rated: it ended before each side had moved"))
        self.show_outcome()

    def _show_news(self) -> None:
        """Say what is at stake if that has changed, and what is wrong with the player's files."""
        local, text = self._local, self._local.tracker.why_unrated or self.state.rating_summary
        if local.people and local.engines and text != self._summary_shown:
            print(text)
        self._summary_shown = text
        while notice := self._profile.take_notice():
            warn(notice)

    def _ask(self, prompt: str) -> str:
        """Return the next line, or nothing if the game ends first."""
        self.keyboard.prompt(prompt)
        line = None
        while line is None and not self.state.over:
            line = self.keyboard.line(_POLL_SECONDS)
            self.follow()
        if line is None and self.keyboard.interactive:
            print()
        return "" if self.state.over else (line or "").lower()

    def _help(self, name: str, command: Hint | OfferRequest) -> None:
        """Give a hint or take a move back, after saying what that costs. A pipe is not asked."""
        tool = next(tool for tool in self.state.tools if tool.name == name)
        if tool.command and tool.confirm:
            print(tool.confirm.text)
            if self.keyboard.interactive and not means_yes(self._ask(_("Use help? [y/n] "))):
                return
        self.send(command)
        while self.state.thinking and self.state.may_move:
            self.follow(_POLL_SECONDS)
        if (hint := self.state.hint) and name == "hint":
            print(f"{hint.title}. {hint.text}")
            if not hint.move:
                print(_("Type {command} again for more.").format(command=_("hint")))
