"""The margins of the native selective search, as `python -m tools.training tune` found them."""

from typing import NamedTuple


class Pruning(NamedTuple):
    """The parameters of pruning, reductions and move ordering.

    A move's rating is the log-odds that it is the best move, in hundredths.
    """

    reduction: int
    """Late moves are reduced by `ln(depth) × ln(rank)` times this, in hundredths of a ply."""
    doubt: int
    """Further reduction, in hundredths of a ply, for each 100 of rating below the best move."""
    late_moves: int
    """Late-move pruning: the moves tried at depth 1, in tenths. More are tried at greater depth."""
    breadth: int
    """At depth 1, moves rated this far below the best are pruned."""
    breadth_growth: int
    """Added to `breadth` for each further ply of depth."""
    despair: int
    """Subtracted from `breadth` for each 100 points that the evaluation is below alpha."""
    rescue: int
    """The `breadth` of a second search of a node, made when every move of the first one loses."""
    futility: int
    """At depth 1, a node whose evaluation is this far above beta is not searched."""
    futility_growth: int
    """Added to `futility` for each further ply of depth."""
    razor: int
    """Razoring: a node loses a ply if it is this far below alpha for each two plies of depth."""
    null_move: int
    """The null-move reduction in plies; 0 turns null moves off."""
    aspiration: int
    """Half the width of the aspiration window at the root."""
    history: int
    """The weight of the history heuristic in a move's rating, in 1024ths."""
    killer: int
    """The rating bonus of the killer move, which last refuted a sibling node."""
    counter: int
    """The rating bonus of the countermove, which last refuted the opponent's move."""
    killer_first: bool
    """Whether the killer is tried before any move is generated."""
    sort_depth: int
    """From this depth on, move ordering also evaluates the position after each move."""
    foresight: int
    """The weight of that evaluation in a rating, in hundredths."""
    table_depth: int
    """Below this depth the transposition table is not probed: it costs more than it saves."""
    blind_depth: int
    """From this depth on, a node with no move in the transposition table is reduced by a ply."""
    contempt: int
    """How much worse than even a draw is for the engine."""
    patience: int
    """With `Limits.pressing`, the attack bonus starts after this many plies without progress."""
    urge: int
    """The bonus for each enemy pair split, reached in full `2 × patience` plies after it starts."""
    caution: int
    """There is no attack bonus when this far behind, since attacking at any cost loses games."""


BLOCUS = Pruning(
    reduction=69,
    doubt=87,
    late_moves=36,
    breadth=304,
    breadth_growth=55,
    despair=11,
    rescue=450,
    futility=125,
    futility_growth=123,
    razor=426,
    null_move=0,
    aspiration=86,
    history=14,
    killer=78,
    counter=67,
    killer_first=False,
    sort_depth=99,
    foresight=100,
    table_depth=1,
    blind_depth=99,
    contempt=0,
    patience=0,
    urge=0,
    caution=0,
)
ABALONE = Pruning(
    reduction=72,
    doubt=8,
    late_moves=39,
    breadth=1027,
    breadth_growth=253,
    despair=47,
    rescue=0,
    futility=62,
    futility_growth=72,
    razor=271,
    null_move=2,
    aspiration=41,
    history=31,
    killer=182,
    counter=208,
    killer_first=False,
    sort_depth=4,
    foresight=330,
    table_depth=1,
    blind_depth=99,
    contempt=40,
    patience=30,
    urge=24,
    caution=120,
)
