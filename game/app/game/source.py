"""Where a game is really played: at this machine, or on a server."""

from abc import ABC, abstractmethod
from collections.abc import Collection

from game.app.game.commands import ResignRequest, SourceCommand
from game.app.game.state import PlayerCard, Status
from game.app.interface import Confirmation, Notice, Question, Tool
from game.i18n import _, ngettext
from game.records import Node, Record
from game.rules import Outcome, Side


class GameSource(ABC):
    """The game behind a `GameController`. It may be ahead of what the board shows."""

    record: Record
    node: Node
    """The latest position."""
    outcome: Outcome | None
    people: Collection[Side]
    """The sides that are played at this screen."""
    computers: Collection[Side] = ()
    """The sides whose moves wait until the board is ready for them."""
    identity: object = None
    """It changes when another game takes this one's place."""
    events: list[Notice | Question]
    """For the controller to take."""

    @property
    def over(self) -> bool:
        """Whether the game has ended, with a result or without."""
        return self.outcome is not None

    @property
    @abstractmethod
    def may_move(self) -> bool:
        """Whether the game waits for a move from this screen."""

    @abstractmethod
    def step(self, *, held: bool, timeout: float = 0) -> None:
        """Let the game go on. It is held while the player cannot see the position."""

    @abstractmethod
    def do(self, command: SourceCommand) -> None:
        """Carry a command out, or raise `IllegalMoveError`."""

    @abstractmethod
    def status(self) -> Status:
        """Say how the game stands."""

    @abstractmethod
    def card(self, side: Side) -> PlayerCard:
        """Describe a player."""

    @abstractmethod
    def tools(self, *, may_move: bool) -> list[Tool]:
        """List what the player can do besides moving."""

    @abstractmethod
    def leaving(self) -> str:
        """Say what leaving would do to the game, if that is worth a question."""

    @abstractmethod
    def why_wait(self) -> str:
        """Say why no move can be made, in a game that goes on."""

    def react(self, _node: Node | None) -> bool:
        """Let the characters see a move, or else the end. Say whether one has a new remark."""
        return False


def resign_tool(winner: str, *, enabled: bool, cost: int = 0) -> Tool:
    """Return the tool that resigns, with the rating points that it would cost."""
    text = _("{name} will win.").format(name=winner)
    if cost:
        text += " " + ngettext(
            "You will lose {count} point.", "You will lose {count} points.", cost
        )
    confirm = Confirmation(_("Resign this game?"), text, _("Resign"), _("Keep playing"))
    return Tool("resign", _("Resign"), ResignRequest() if enabled else None, confirm=confirm)
