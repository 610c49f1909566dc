"""What a player can ask of a study, besides the commands of its review."""

from typing import Literal

from msgspec import Struct

from game.app.review.commands import Command as ReviewCommand
from game.records.commands import Drawing
from game.rules import Move, Side

Tab = Literal["explorer", "games", "comment", "review"]
Detail = Literal["First", "Second", "Title", "Event", "Date", "Result"]
EditName = Literal["undo", "redo", "promote", "make-main-line", "delete"]


class Play(Struct, tag="play"):
    """Add some moves after the node on the board, and show the first."""

    moves: tuple[Move, ...]


class GoTo(Struct, tag="go-to"):
    """Show a node of the tree, or add some moves after it and show the last."""

    path: tuple[int, ...]
    """The index of the child to take at each node from the root. See `path_to`."""
    moves: tuple[Move, ...] = ()


class SwitchVariation(Struct, tag="switch-variation"):
    """Go to the next (1) or the previous (-1) alternative to the move on the board."""

    step: int


class Edit(Struct, tag="edit"):
    """Undo or redo, or else promote or delete the line on the board."""

    name: EditName


class Comment(Struct, tag="comment"):
    """Replace the comment on the node on the board."""

    text: str


class Mark(Struct, tag="mark"):
    """Give the move on the board a mark such as `!?`, or remove that mark if it has it."""

    mark: str


class Draw(Struct, tag="draw"):
    """Draw an arrow or a circle, or erase it if it is there. None erases them all."""

    drawing: Drawing | None


class SetDetail(Struct, tag="set-detail"):
    """Change one of the game's details. A date that cannot be read is ignored."""

    name: Detail
    text: str


class MarkRepertoire(Struct, tag="mark-repertoire"):
    """Have the study's lines come back in practice for a side, or with None stop that."""

    side: Side | None


class ToggleAnalysis(Struct, tag="toggle-analysis"):
    """Turn the engine's live analysis on or off."""


class ShowReview(Struct, tag="show-review"):
    """Open the review's tab and start the review, unless it is done."""

    with_analysis: bool = False


class ShowTab(Struct, tag="show-tab"):
    """Bring a tab to the front."""

    tab: Tab


class FilterGames(Struct, tag="filter-games"):
    """Choose whose games the explorer counts. None leaves a choice as it is."""

    mine: bool | None = None
    player: str | None = None


class SaveAs(Struct, tag="save-as"):
    """Write the annotated game to a file."""

    path: str


class SavePicture(Struct, tag="save-picture"):
    """Write the board that is shown, with its drawings, as PNG or SVG."""

    path: str
    turned: bool = False


Command = (
    ReviewCommand
    | (Play | GoTo | SwitchVariation | Edit | Comment | Mark | Draw | SetDetail)
    | (ToggleAnalysis | ShowReview | ShowTab | FilterGames | MarkRepertoire)
    | (SaveAs | SavePicture)
)
