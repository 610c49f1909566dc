import pytest

from game.career.exercises import PuzzleExercise
from game.career.games import lessons_of
from game.career.puzzles import puzzle_file, puzzles_of
from game.records import Node
from game.rules import GAMES, Cell, Side
from game.study.games import draft_of
from tests.support import STARTS, finished, table
from tools.assets.mining.proof import Prover


def tried(node, move):
    return Node(node.position.play(move), node, move)


def wins_within(position, turns):
    """Return the moves that win in so many turns, by the rules alone."""

    def wins(after):
        replies = (after.play(reply) for reply in after.legal_moves())
        if outcome := after.outcome():
            return outcome.winner == position.side
        return turns > 1 and all(any(wins_within(reply, turns - 1)) for reply in replies)

    return (move for move in position.legal_moves() if wins(position.play(move)))


@pytest.mark.parametrize(
    ("game", "least", "turns"), [("blocus", 200, (2, 3, 4, 5)), ("abalone", 100, (1, 2, 3))]
)
def test_the_puzzles_are_many_distinct_and_ordered(game, least, turns):
    puzzles = puzzles_of(game)
    assert len({p.position.key(colours=False) for p in puzzles}) == len(puzzles) >= least
    lengths = [puzzle.turns for puzzle in puzzles]
    assert (lengths, set(lengths)) == (sorted(lengths), set(turns))
    assert [row[2].split() for row in table(puzzle_file(game))] == [[*p.solution] for p in puzzles]


@pytest.mark.parametrize("game", GAMES)
def test_every_stored_line_wins_on_its_last_turn(game):
    def check(position, solution, turns):
        for move, rest in solution.items():
            after = position.play(move)
            if rest:
                check(after.play(rest[0]), rest[1], turns - 1)
            else:
                assert (turns, after.outcome().winner) == (1, position.side)

    for puzzle in puzzles_of(game):
        check(puzzle.position, puzzle.solution, puzzle.turns)


@pytest.mark.parametrize("game", GAMES)
def test_the_shortest_puzzles_by_the_rules_alone(game):
    puzzles = [
        p for p in puzzles_of(game) if p.turns == 1 or (game == "blocus" and p.position.size == 4)
    ]
    for puzzle in puzzles[:10]:
        assert set(wins_within(puzzle.position, puzzle.turns)) == set(puzzle.solution)
        assert puzzle.turns == 1 or not any(wins_within(puzzle.position, puzzle.turns - 1))


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_is_proved_again(native, game):
    for puzzle in [p for p in puzzles_of(game) if p.turns <= 3][::25]:
        assert set(Prover(native, 10**8).solve(puzzle.position, puzzle.turns)) == set(
            puzzle.solution
        )


def test_every_equally_fast_move_is_accepted_at_every_step():
    puzzle = next(
        p
        for p in puzzles_of("blocus")
        if p.turns == 2 and len(p.solution) > 1 and p.position.size == 4
    )
    exercise = PuzzleExercise(puzzle, 1)
    for first in wins_within(puzzle.position, 2):
        ruling = exercise.rule(attempt := tried(exercise.start, first))
        node = tried(attempt, *ruling.replies)
        rulings = [exercise.rule(tried(node, last)) for last in wins_within(node.position, 1)]
        assert {(r.right, r.replies) for r in rulings} == {(True, ())}


def test_a_wrong_try_is_shown_a_real_refutation(adviser):
    puzzle = next(p for p in puzzles_of("blocus") if p.turns == 2 and p.position.size == 4)
    exercise = PuzzleExercise(puzzle, 1)
    for move in sorted(set(puzzle.position.legal_moves()) - set(puzzle.solution))[::3]:
        ruling = finished(adviser, exercise.rule(attempt := tried(exercise.start, move)))
        assert not ruling.right
        assert not any(wins_within(attempt.position.play(ruling.replies[0]), 1))


@pytest.mark.parametrize("game", GAMES)
def test_each_lesson_can_be_solved_and_advises_when_it_is_not(game):
    assert len(lessons_of(game)) == 6
    for lesson in lessons_of(game):
        rulings = [lesson.rule(tried(lesson.start, m)) for m in lesson.start.position.legal_moves()]
        assert any(ruling.right for ruling in rulings)
        assert all(ruling.text for ruling in rulings)


def test_the_editor_says_why_a_position_cannot_be_played():
    draft = draft_of(STARTS["blocus-3"])
    draft.paint(Cell(0, 0), Side.SECOND, erase=False)
    assert "placed before" in draft.problem()
    for cell, brush in ((Cell(2, 2), Side.FIRST), (Cell(1, 2), Side.FIRST), (Cell(1, 1), None)):
        draft.paint(cell, brush, erase=False)
    assert (draft.position.fen(), draft.problem()) == ("1x1/1*1/o2 x", None)
    draft = draft_of(STARTS["abalone-standard"])
    draft.paint(Cell(4, 4), Side.FIRST, erase=False)
    assert "14 marbles at most" in draft.problem()
    draft.clear()
    assert "no move" in draft.problem()
