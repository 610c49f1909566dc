"""The words above and under the board of a review or a study."""

from game.app.line_player import LinePlayer
from game.i18n import _
from game.records import Node, Record, dates
from game.records.tree import UNFINISHED, UNKNOWN_PLAYER
from game.rules import Side
from game.session import descriptions
from game.words import printable, start_name


def title(record: Record) -> str:
    """Name a game: by its title, or else by its players."""
    return printable(record.tags.get("Title", "")) or _players(record) or _("Study")


def result(text: str) -> str:
    """Spell a result for the screen. An unfinished game has none."""
    return "" if text == UNFINISHED else text.replace("1/2", "½").replace("-", "–")


def subtitle(record: Record) -> str:
    """Say where and when the game was played, and from what start."""
    tags = record.tags
    date = dates.shown(tags)
    players = _players(record) if "Title" in tags else ""
    parts = (players, tags.get("Event", ""), date, start_name(record.root.position))
    return printable(" · ".join(filter(None, parts)))


def number_of(record: Record, ply: int) -> str:
    """Spell the number of a ply as it is written before its move."""
    start = record.root.position
    turn, second = divmod(start.side + ply - 1, 2)
    return f"{start.first_move_number + turn}{'…' if second else '.'}"


def heading(record: Record, node: Node, *, in_variation: bool) -> str:
    """Name the move on the board, and its player if it is in the main line."""
    if not node.parent:
        return _("Start position")
    if in_variation:
        return _("Variation: {move}").format(move=f"{number_of(record, node.ply)} {node.move}")
    mover = node.parent.position.side
    text = _("Turn {number}: {name} played {move}")
    if descriptions.is_you(record, mover):
        text = _("Turn {number}: you played {move}")
    name = descriptions.player_name(record, mover)
    return text.format(number=record.move_number(node), name=name, move=node.move)


def line_heading(record: Record, line: LinePlayer, *, refuting: bool) -> str:
    """Name a bad move's refutation or better line, and its move that is on the board."""
    if not line.index:
        return _("Refutation") if refuting else _("Better move")
    text = _("Refutation: {move}") if refuting else _("Better line: {move}")
    return text.format(move=f"{number_of(record, line.node.ply)} {line.node.move}")


def ending(record: Record) -> str:
    """Say how the game ended. One without a result may still say why it stopped."""
    if outcome := record.outcome():
        return f"{descriptions.headline(record, outcome)} · {descriptions.reason(record, outcome)}"
    return descriptions.reason(record, None)


def _players(record: Record) -> str:
    """Name the players, if the record does."""
    if set(record.players) <= {UNKNOWN_PLAYER, ""}:
        return ""
    return " – ".join(descriptions.player_name(record, side) for side in Side)
