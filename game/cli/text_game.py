"""What every game in the terminal prints and accepts, whether it is played here or on a server."""

import re
import textwrap
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from game import words
from game.app.game import commands
from game.app.game.commands import MoveRequest, OfferRequest, ResignRequest
from game.app.game.controller import GameController
from game.app.game.source import GameSource
from game.app.game.state import Advance, Event, Jump, NewGame
from game.app.interface import Notice
from game.cli.keyboard import Keyboard
from game.cli.output import warn
from game.i18n import _
from game.records import Node, Record
from game.rules import GAMES, IllegalMoveError, Move, Position, Refusal, Side
from game.rules.cell import cells_in
from game.session import clock, descriptions

Command = Callable[[], None]
Commands = dict[tuple[str, str], Command]
"""Commands by their English name, which always works, and their translated one."""

_MOVE = re.compile(r"[a-z][0-9]{1,2}(?:[\s/,x×>-]*[a-z][0-9]{1,2})*")
_WIDTH = 79


def means_yes(answer: str) -> bool:
    """Read the answer to a question, in English or in the player's language."""
    return answer.lower() in ("y", "yes", _("yes"), _("yes")[0])


class TextGame(ABC):
    """Prints a `GameController` and runs typed lines. `EOFError` says that the person has left."""

    def __init__(self, source: GameSource, keyboard: Keyboard) -> None:
        self.controller, self.keyboard = GameController(source), keyboard
        self.state = self.controller.state()
        self._turned = False

    @property
    def record(self) -> Record:
        """The game."""
        return self.controller.record

    @property
    def node(self) -> Node:
        """The position on the board."""
        return self.controller.node(self.state.ply)

    @abstractmethod
    def own_commands(self) -> Commands:
        """Return the commands that depend on where the game is played."""

    def send(self, command: commands.Command) -> None:
        """Give the controller a command, and print what comes of it."""
        self.controller.handle(command)
        self.follow()

    def follow(self, timeout: float = 0) -> None:
        """Let the game go on for some seconds at most, and print what happens."""
        self.controller.tick(time.monotonic(), timeout)
        self.state = self.controller.state()
        for event in self.controller.take_events():
            self.report(event)

    def report(self, event: Event) -> None:
        """Print an event."""
        match event:
            case Notice(text, "error"):
                warn(text)
            case Notice(text, "info"):
                print(text, flush=True)
            case Advance(ply):
                node = self.controller.node(ply)
                if (mover := node.position.side.other) not in self.controller.source.people:
                    print(self.describe(mover, node.move))
                self.show_board(node)
            case Jump() | NewGame():
                self.show_board()

    def offer_commands(self) -> Commands:
        """Return the commands of every game."""
        draw = {("draw", _("draw")): partial(self.send, OfferRequest("draw"))}
        return {
            ("undo", _("undo")): partial(self.send, OfferRequest("take-back")),
            ("resign", _("resign")): partial(self.send, ResignRequest()),
            **(draw if GAMES[self.record.game].has_draws else {}),
        }

    def command(self, line: str) -> Command | None:
        """Return the command that a line names."""
        return next((do for names, do in self._commands().items() if line in names), None)

    def enter(self, text: str) -> None:
        """Play a typed move, or say why not."""
        try:
            if not _MOVE.fullmatch(text):
                raise IllegalMoveError(Refusal.MALFORMED)
            move = self.node.position.read_move(cells_in(text))
            self.node.position.play(move)
        except IllegalMoveError as error:
            warn(f"{text[:40]}: {words.refusal(error.refusal)}")
        else:
            self.send(MoveRequest(self.state.ply, move))

    def name(self, side: Side) -> str:
        """Name a side, with its letter on the board."""
        letter = GAMES[self.record.game].side_letters[side]
        return f"{descriptions.player_name(self.record, side)} ({letter})"

    def describe(self, mover: Side, move: Move) -> str:
        """Say who made a move, and what it was."""
        return _("{name} plays {move}").format(name=self.name(mover), move=move)

    def show_board(self, node: Node | None = None) -> None:
        """Print the board and how each side stands, by default as they are now."""
        position = (node or self.node).position
        print(f"\n{position.diagram(turned=self._turned)}\n")
        print(" | ".join(self._standing(position, side) for side in Side), flush=True)

    def show_outcome(self) -> None:
        """Print who won, and why."""
        record, outcome = self.record, self.controller.source.outcome
        headline, reason = (
            descriptions.headline(record, outcome),
            descriptions.reason(record, outcome),
        )
        print(f"{headline} ({record.result}). {reason}.", flush=True)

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

    def _standing(self, position: Position, side: Side) -> str:
        """Say how a side is doing, and what time it has."""
        left = (
            ""
            if (seconds := self.state.cards[side].seconds) is None
            else f", {clock.shown(seconds)}"
        )
        text = words.standing(position, side) + left
        return _("{name}: {prompt}").format(name=self.name(side), prompt=text)

    def _list_moves(self) -> None:
        """Print the legal moves."""
        print(textwrap.fill(" ".join(sorted(self.node.position.legal_moves())), _WIDTH), flush=True)

    def _list_rules(self) -> None:
        """Print the rules."""
        for name, rule in words.of(self.record.game).rules(self.node.position):
            print(textwrap.fill(f"{name}. {rule}", _WIDTH), flush=True)

    def _turn(self) -> None:
        """Turn the board round."""
        self._turned = not self._turned
        self.show_board()

    def _quit(self) -> None:
        """Leave, as at the end of the input."""
        raise EOFError
