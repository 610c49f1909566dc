"""What every game in the terminal shows and obeys, whether it is played here or on a server."""

import re
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Callable

from game import words
from game.cli.output import warn
from game.i18n import _
from game.records import Node, Record
from game.rules import GAMES, IllegalMoveError, Move, Outcome, Refusal, Side
from game.rules.cell import cells_in
from game.session import clock, narration

Command = Callable[[], None]
Commands = dict[tuple[str, str], Command]
"""By their English names, which always work, and their translated ones."""

_MOVE = re.compile(r"[a-z][0-9]{1,2}(?:[\s/,x×>-]*[a-z][0-9]{1,2})*")
_WIDTH = 79


def means_yes(answer: str) -> bool:
    """Read the answer to a question, in English or in the player's language."""
    return answer.lower() in ("y", "yes", _("yes"), _("yes")[0])


class Dialogue(ABC):
    """A game as text. `EOFError` says that the person has left."""

    _turned = False

    @property
    @abstractmethod
    def record(self) -> Record:
        """The game."""

    @property
    @abstractmethod
    def node(self) -> Node:
        """Where it stands."""

    @abstractmethod
    def left(self, side: Side) -> float | None:
        """Return a side's seconds, if there are clocks."""

    @abstractmethod
    def play(self, move: Move) -> None:
        """Make the person's move, or raise `IllegalMoveError`."""

    @abstractmethod
    def own_commands(self) -> Commands:
        """Return the commands that depend on where the game is played."""

    def command(self, line: str) -> Command | None:
        """Return the command that a line names."""
        return next((do for names, do in self._commands().items() if line in names), None)

    def enter(self, text: str) -> None:
        """Play a typed move, or say why not."""
        try:
            if not _MOVE.fullmatch(text):
                raise IllegalMoveError(Refusal.MALFORMED)
            self.play(self.node.position.read_move(cells_in(text)))
        except IllegalMoveError as error:
            warn(f"{text[:40]}: {words.refusal(error.refusal)}")

    def name(self, side: Side) -> str:
        """Name a side, with its letter on the board."""
        letter = GAMES[self.record.game].side_letters[side]
        return f"{narration.player_name(self.record, side)} ({letter})"

    def last_move(self) -> str:
        """Say who made the last move, and what it was."""
        mover = self.node.position.side.other
        return _("{name} plays {move}").format(name=self.name(mover), move=self.node.move)

    def show_board(self) -> None:
        """Print the board and how each side stands."""
        print(f"\n{self.node.position.diagram(turned=self._turned)}\n")
        print(" | ".join(map(self._standing, Side)), flush=True)

    def show_outcome(self, outcome: Outcome) -> None:
        """Print who won, and why."""
        record = self.record
        headline, reason = narration.headline(record, outcome), narration.reason(record, outcome)
        print(f"{headline} ({record.result}). {reason}.")

    def show_help(self) -> None:
        """Explain what can be typed."""
        names = ", ".join(translated for _english, translated in self._commands())
        print(words.of(self.record.game).move_help())
        print(_("Commands: {names}").format(names=names), flush=True)

    def _commands(self) -> Commands:
        """Return every command."""
        return {
            ("help", _("help")): self.show_help,
            ("moves", _("moves")): self._list_moves,
            ("rules", _("rules")): self._list_rules,
            ("turn", _("turn")): self._turn,
            **self.own_commands(),
            ("quit", _("quit")): self._quit,
        }

    def _standing(self, side: Side) -> str:
        """Say how a side is doing, and what time it has."""
        left = "" if (seconds := self.left(side)) is None else f", {clock.shown(seconds)}"
        text = words.standing(self.node.position, side) + left
        return _("{name}: {prompt}").format(name=self.name(side), prompt=text)

    def _list_moves(self) -> None:
        """Print the legal moves."""
        print(textwrap.fill(" ".join(sorted(self.node.position.legal_moves())), _WIDTH), flush=True)

    def _list_rules(self) -> None:
        """Print the rules."""
        for name, rule in words.of(self.record.game).rules():
            print(textwrap.fill(f"{name}. {rule}", _WIDTH), flush=True)

    def _turn(self) -> None:
        """Turn the board round."""
        self._turned = not self._turned
        self.show_board()

    def _quit(self) -> None:
        """Leave, as at the end of the input."""
        raise EOFError
