"""The margins of the native selective search, as `python -m tools.training tune` found them."""

from typing import NamedTuple


class Pruning(NamedTuple):
    """What a search skips. A rating is in hundredths of the log-odds of being the best move."""

    reduction: int
    """Late moves are searched `ln(depth) × ln(rank)` times this many hundredths of a ply short."""
    doubt: int
    """And this many more hundredths for each 100 that their rating is below the best."""
    late_moves: int
    """How many tenths of a move are tried one ply from the leaves; more are tried further up."""
    breadth: int
    """Moves rated this far below the best are left out, one ply from the leaves."""
    breadth_growth: int
    """What each further ply adds to that."""
    despair: int
    """What each 100 points below alpha take from it."""
    rescue: int
    """The breadth of a second look, when every move of the first loses."""
    futility: int
    """The lead over beta that ends the search of a node, one ply from the leaves."""
    futility_growth: int
    """What each further ply adds to that."""
    razor: int
    """The lag behind alpha, for each two plies left, that shortens a node's search by one."""
    null_move: int
    """How many plies short a pass is searched; 0 never passes."""
    aspiration: int
    """Half the width of the root's first window."""
    history: int
    """The weight of a move's record in its rating, in 1024ths."""
    killer: int
    """What a rating gains for having last refuted a sibling."""
    counter: int
    """The same for having last refuted the opponent's move."""
    killer_first: bool
    """Whether the killer is tried before any move is generated."""
    sort_depth: int
    """From this depth on, moves are also ordered by evaluating their results."""
    foresight: int
    """The weight of that evaluation in a rating, in hundredths."""
    table_depth: int
    """Below this depth, fetching an entry of the table costs more than it saves."""
    blind_depth: int
    """From this depth on, a node without a move from the table is searched one ply short."""
    contempt: int
    """How much worse than even a draw is for the engine."""
    patience: int
    """After so many plies without progress, a pressing search starts to feel an urge to attack."""
    urge: int
    """What it comes to, twice as many plies later, for each of the other side's bonds broken."""
    caution: int
    """It feels none when this far behind: an attack that goes on at any cost loses to an equal."""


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
    reduction=59,
    doubt=8,
    late_moves=39,
    breadth=859,
    breadth_growth=257,
    despair=56,
    rescue=0,
    futility=61,
    futility_growth=87,
    razor=293,
    null_move=2,
    aspiration=35,
    history=39,
    killer=194,
    counter=240,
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
