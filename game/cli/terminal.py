"""A game as text: the board on standard output, one move a line on standard input."""

import re
import sys
import textwrap

from game import words
from game.cli.output import INTERRUPTED, fail, warn
from game.engine.ugi.client import EngineError
from game.i18n import _
from game.play import narration
from game.play.link import Link, Query, spare_cores
from game.play.live import LiveGame
from game.play.opponent import Opponent
from game.play.rulebook import rules_of
from game.rules import GAMES, IllegalMoveError, Refusal, Side
from game.rules.cell import cells_in

_MOVE = re.compile(r"[a-z][0-9]{1,2}(?:[\s/,x×>-]*[a-z][0-9]{1,2})*")


def play_in_terminal(live: LiveGame) -> None:
    """Play a game until it ends, the player quits or the input does."""
    opponent, adviser = Opponent(), Link()
    try:
        _Terminal(live, opponent, adviser).run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except EngineError as error:
        fail(_("The computer cannot play: {why}").format(why=error))
    finally:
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
        self._commands = {
            "help": self._help,
            "moves": self._list_moves,
            "rules": self._list_rules,
            "hint": self._hint,
            "undo": self._undo,
            "turn": self._turn,
            "resign": live.resign,
            **({"draw": self._offer_draw} if self._rules.has_draws else {}),
        }

    def run(self) -> None:
        """Take turns."""
        live = self._live
        print(narration.title(live.record))
        self._help()
        self._show_board()
        while not live.outcome:
            if level := live.level_to_move:
                self._let_computer_play(level)
            elif (line := self._ask(f"{self._name(live.position.side)}> ")) in (None, "quit"):
                return
            elif line:
                self._commands.get(line, lambda: self._enter(line))()
            if live.notice:
                warn(live.notice)
                live.notice = None
        headline = narration.headline(live.record, live.outcome)
        print(f"{headline} ({live.record.result}). {narration.reason(live.record, live.outcome)}.")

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
        print(" | ".join(f"{self._name(s)}: {words.standing(position, s)}" for s in Side))

    def _help(self) -> None:
        """Explain what can be typed."""
        print(words.move_help(self._rules.name))
        print(_("Commands: {names}").format(names=", ".join([*self._commands, "quit"])))

    def _list_moves(self) -> None:
        """Print the legal moves."""
        print(textwrap.fill(" ".join(sorted(self._live.position.legal_moves())), 79))

    def _list_rules(self) -> None:
        """Print the rules."""
        for name, rule in rules_of(self._rules.name):
            print(textwrap.fill(f"{name}. {rule}", 79))

    def _hint(self) -> None:
        """Print the move that full strength would play."""
        self._adviser.ask(Query(self._live.node, threads=spare_cores()))
        while not (answer := self._adviser.answer(timeout=0.1)):
            pass
        self._live.note_hint(answer.move)
        print(narration.hint(self._live.position, answer.move))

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
            accepted = self._ask(question) in ("y", "yes")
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
        self._opponent.request(self._live.node, level)
        while not (move := self._opponent.poll(timeout=0.1)):
            pass
        print(_("{name} plays {move}").format(name=self._name(self._live.position.side), move=move))
        self._live.play(move)
        self._show_board()
