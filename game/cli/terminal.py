"""A game as text: the board on standard output, one move a line on standard input."""

import re
import sys
import textwrap
import time
from collections.abc import Callable
from functools import partial

from game import words
from game.cli.output import INTERRUPTED, fail, warn
from game.engine.ugi.client import EngineError
from game.i18n import _
from game.rules import GAMES, IllegalMoveError, Refusal, Side
from game.rules.cell import cells_in
from game.session import clock, narration
from game.session.link import Link, Query, spare_cores
from game.session.live import LiveGame
from game.session.opponent import Opponent
from game.storage.settings import SettingsFile
from game.study.games import hint_text

_MOVE = re.compile(r"[a-z][0-9]{1,2}(?:[\s/,x×>-]*[a-z][0-9]{1,2})*")


def play_in_terminal(live: LiveGame) -> None:
    """Play a game until it ends, the player quits or the input does."""
    opponent, adviser = Opponent(), Link()
    if notice := SettingsFile().notice:
        warn(notice)
    try:
        _Terminal(live, opponent, adviser).run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except EngineError as error:
        fail(_("The computer cannot play: {why}").format(why=error))
    finally:
        live.suspend()
        opponent.close()
        adviser.close()


class _Terminal:
    """The dialogue of one game."""

    def __init__(self, live: LiveGame, opponent: Opponent, adviser: Link) -> None:
        self._live = live
        self._opponent = opponent
        self._adviser = adviser
        self._rules = GAMES[live.record.game]
        self._turned = False
        self._since = time.monotonic()
        self._commands: dict[tuple[str, str], Callable[[], None] | None] = {
            ("help", _("help")): self._help,
            ("moves", _("moves")): self._list_moves,
            ("rules", _("rules")): self._list_rules,
            ("hint", _("hint")): self._hint,
            ("undo", _("undo")): self._undo,
            ("turn", _("turn")): self._turn,
            ("resign", _("resign")): live.resign,
            **({("draw", _("draw")): self._offer_draw} if self._rules.has_draws else {}),
            ("quit", _("quit")): None,
        }
        """By their English names, which always work, and their translated ones."""

    def run(self) -> None:
        """Take turns."""
        live = self._live
        print(narration.title(live.record))
        self._help()
        self._show_board()
        while not live.outcome:
            if level := live.level_to_move:
                self._let_computer_play(level)
            elif not self._let_person_act():
                return
            if live.notice:
                warn(live.notice)
                live.notice = None
        headline = narration.headline(live.record, live.outcome)
        print(f"{headline} ({live.record.result}). {narration.reason(live.record, live.outcome)}.")

    def _let_person_act(self) -> bool:
        """Obey one line, and say whether to go on. A flag is seen to fall when the line comes."""
        line = self._ask(f"{self._name(self._live.position.side)}> ")
        self._charge()
        if line is None:
            return False
        known = (action for names, action in self._commands.items() if line in names)
        action = next(known, partial(self._enter, line))
        if action and line and not self._live.outcome:
            action()
        return action is not None

    def _charge(self) -> None:
        """Take the time that has passed from the side to move."""
        before, self._since = self._since, time.monotonic()
        self._live.spend(self._since - before)

    def _ask(self, prompt: str) -> str | None:
        """Return the next line, or None at the end of the input."""
        print(prompt, end="" if sys.stdin.isatty() else "\n", flush=True)
        line = sys.stdin.readline()
        return line.strip("\ufeff \t\r\n").lower() if line else None

    def _name(self, side: Side) -> str:
        """Name a side, with its letter on the board."""
        return (
            f"{narration.player_name(self._live.record, side)} ({self._rules.side_letters[side]})"
        )

    def _show_board(self) -> None:
        """Print the board and how each side stands."""
        position = self._live.position
        print(f"\n{position.diagram(turned=self._turned)}\n")
        print(" | ".join(map(self._standing, Side)))

    def _standing(self, side: Side) -> str:
        """Say how a side is doing, and what time it has."""
        live = self._live
        left = f", {clock.shown(live.clock.left[side])}" if live.clock else ""
        text = words.standing(live.position, side) + left
        return _("{name}: {prompt}").format(name=self._name(side), prompt=text)

    def _help(self) -> None:
        """Explain what can be typed."""
        print(words.of(self._rules.name).move_help())
        print(_("Commands: {names}").format(names=", ".join(names[1] for names in self._commands)))

    def _list_moves(self) -> None:
        """Print the legal moves."""
        print(textwrap.fill(" ".join(sorted(self._live.position.legal_moves())), 79))

    def _list_rules(self) -> None:
        """Print the rules."""
        for name, rule in words.of(self._rules.name).rules():
            print(textwrap.fill(f"{name}. {rule}", 79))

    def _hint(self) -> None:
        """Print the move that full strength would play."""
        self._adviser.ask(Query(self._live.node, threads=spare_cores()))
        while not (answer := self._adviser.answer(timeout=0.1)):
            pass
        self._live.note_hint(answer.move)
        print(hint_text(self._live.position, answer.move))

    def _turn(self) -> None:
        """Turn the board round."""
        self._turned = not self._turned
        self._show_board()

    def _undo(self) -> None:
        """Take the player's last move back."""
        if not self._live.can_undo:
            warn(_("There is no move to take back"))
            return
        self._live.undo()
        self._show_board()

    def _offer_draw(self) -> None:
        """Ask the other side for a draw."""
        other = self._live.person.other
        if self._live.levels[other]:
            accepted = self._opponent.accepts_draw(self._live.node)
        else:
            question = _("{name}, do you accept a draw? [y/n] ").format(name=self._name(other))
            accepted = self._ask(question) in ("y", "yes", _("yes"), _("yes")[0])
        if accepted:
            self._live.agree_draw()
        else:
            print(_("The draw is declined"))

    def _enter(self, text: str) -> None:
        """Play a typed move, or say why not."""
        try:
            if not _MOVE.fullmatch(text):
                raise IllegalMoveError(Refusal.MALFORMED)
            self._live.play(self._live.position.read_move(cells_in(text)))
        except IllegalMoveError as error:
            warn(f"{text[:40]}: {words.refusal(error.refusal)}")
        else:
            self._show_board()

    def _let_computer_play(self, level: int) -> None:
        """Wait for the computer's move, and show it."""
        self._opponent.request(self._live.node, level, self._live.thinking_time)
        while not (move := self._opponent.poll(timeout=0.1)):
            pass
        self._charge()
        if self._live.outcome:
            return
        print(_("{name} plays {move}").format(name=self._name(self._live.position.side), move=move))
        self._live.play(move)
        self._show_board()
