"""What a player can ask of a game. The requests are also the messages of the server's WebSocket."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Proposal = Literal["draw", "take-back", "rematch"]
Ply = Annotated[int, Meta(ge=0)]


class MoveRequest(Struct, tag="move"):
    """Play a move in answer to the state of some ply."""

    ply: Ply
    move: str


class NameRequest(Struct, tag="name"):
    """Give one's name."""

    name: str


class ResignRequest(Struct, tag="resign"):
    """Give the game up."""


class ClaimRequest(Struct, tag="claim"):
    """Win a game whose side to move has been away for too long."""


class CallOffRequest(Struct, tag="call-off"):
    """End a game with no result, before each side has moved."""


class OfferRequest(Struct, tag="offer"):
    """Ask the other side for something. At one machine, a move is taken back without asking."""

    offer: Proposal


class ReplyRequest(Struct, tag="reply"):
    """Answer an offer. It is named, so that another cannot be slipped into its place."""

    offer: Proposal
    accept: bool


class LookRequest(Struct, tag="look"):
    """Show the board as it was at some ply. The latest ply, or any later, returns to the game."""

    ply: Ply


SeatRequest = (
    MoveRequest
    | NameRequest
    | ResignRequest
    | ClaimRequest
    | CallOffRequest
    | OfferRequest
    | ReplyRequest
)


class Hint(Struct, tag="hint"):
    """Ask for a hint, or for its next step."""


class Pause(Struct, tag="pause"):
    """Stop a game at this machine, or let it go on."""


class Hurry(Struct, tag="hurry"):
    """Have the computer play its best move so far."""


class Retry(Struct, tag="retry"):
    """Start an engine that has failed once more."""


class ToggleRemarks(Struct, tag="toggle-remarks"):
    """Show or hide what the opponent says."""


class Shown(Struct, tag="shown"):
    """From a view: the last animation that it was asked for is over."""


class Covered(Struct, tag="covered"):
    """From a view: whether a dialog hides the board, which stops a game at this machine."""

    covered: bool


class Touched(Struct, tag="touched"):
    """From a view: the board was pressed while no move can be made."""


SourceCommand = SeatRequest | Hint | Pause | Hurry | Retry | ToggleRemarks
Command = SourceCommand | LookRequest | Shown | Covered | Touched
