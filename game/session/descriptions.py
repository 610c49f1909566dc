"""Text for the players' names and a game's result, shared by every interface."""

from functools import lru_cache

from game import words
from game.engine.ugi.query import Answer
from game.i18n import _, language, ngettext
from game.records import Node, Record
from game.records.tree import UNKNOWN_PLAYER
from game.rules import Ending, Outcome, Position, Side
from game.rules.abalone.position import EJECTIONS_TO_WIN, AbalonePosition
from game.session.seats import UNNAMED_ENGINE, lone_player, seats_of


def is_you(record: Record, side: Side) -> bool:
    """Say whether a side is a person without a name who plays the computer."""
    return side == lone_player(seats_of(record)) and record.players[side] == "Player"


def player_name(record: Record, side: Side) -> str:
    """Name a player."""
    if is_you(record, side):
        return _("You")
    name = record.players[side].strip()
    if name == "Computer" == record.players[side.other]:
        name = ""  # Their colours tell them apart.
    return {
        "Computer": _("Computer"),
        UNNAMED_ENGINE: _("Engine"),
        "Player 1": _("Player 1"),
        "Player 2": _("Player 2"),
        **dict.fromkeys(("", UNKNOWN_PLAYER), words.side_name(record.game, side)),
    }.get(name, words.printable(name))


def title(record: Record) -> str:
    """Name the game and its variant."""
    return _title(record.root.position, language())


@lru_cache(maxsize=256)
def _title(start: Position, _language: str) -> str:
    """Name a start, once for each language."""
    return f"{words.of(start.game).name()} · {words.start_name(start)}"


def headline(record: Record, outcome: Outcome | None, you: Side | None = None) -> str:
    """Say who won. `you` is the reader's side, if they played."""
    if outcome is None:
        return _("No result") if record.tags.get("Termination") else _("Unfinished")
    if outcome.winner is None:
        return _("Draw")
    if outcome.winner == you or is_you(record, outcome.winner):
        return _("You win")
    return _("{name} wins").format(name=player_name(record, outcome.winner))


def reason(record: Record, outcome: Outcome | None, you: Side | None = None) -> str:
    """Say why a game ended. A game without a result may give no reason."""
    stated = record.tags.get("Termination", "")
    if outcome is None:
        return _termination(stated)
    if outcome.ending is Ending.DECLARED:
        if stated == "abandoned" and outcome.winner is not None:
            left = (
                _("You left the game") if you == outcome.winner.other else _("{name} left the game")
            )
            return left.format(name=player_name(record, outcome.winner.other))
        return _termination(stated) or _("As the record states")
    if outcome.winner is None:
        return {
            Ending.REPETITION: _("The same position came up three times"),
            Ending.NO_PROGRESS: _("Each side moved 100 times without an ejection"),
        }.get(outcome.ending, _("By agreement"))
    loser = outcome.winner.other
    yours, other = {
        Ending.NO_MOVE: (_("You have no move left"), _("{name} has no move left")),
        Ending.SIX_EJECTED: _lost_marbles(record.end.position),
        Ending.RESIGNATION: (_("You resigned"), _("{name} resigned")),
        Ending.TIME: (_("You ran out of time"), _("{name} ran out of time")),
    }[outcome.ending]
    return (
        yours
        if you == loser or is_you(record, loser)
        else other.format(name=player_name(record, loser))
    )


def looking_back(record: Record, node: Node) -> str:
    """Name the earlier move that is on the board while a game goes on."""
    if not node.parent:
        return _("Looking back at the start")
    text = _("Looking back at turn {turn}: {move}")
    return text.format(turn=record.move_number(node), move=node.move)


def score(answer: Answer) -> str:
    """Spell an engine's score, from its own side: `+0.35`, or `#3` for a win in three."""
    value = answer.score.value
    return f"#{value}" if answer.score.proved else f"{value / 100:+.2f}"


def _termination(stated: str) -> str:
    """Translate a `Termination` tag that Blocus writes. Any other is shown as it is."""
    return {
        "called off": _("The game was called off"),
        "forfeit": _("By forfeit"),
        "double forfeit": _("Both players forfeited"),
        "adjudication": _("By the organiser's decision"),
    }.get(stated, words.printable(stated))


def _lost_marbles(end: Position) -> tuple[str, str]:
    """Say that you, or `{name}`, lost as many marbles as the game is played to."""
    goal = end.goal if isinstance(end, AbalonePosition) else EJECTIONS_TO_WIN
    if goal == EJECTIONS_TO_WIN:
        return _("You lost six marbles"), _("{name} lost six marbles")
    return (
        ngettext("You lost a marble", "You lost {count} marbles", goal),
        ngettext("{name} lost a marble", "{name} lost {count} marbles", goal, name="{name}"),
    )
