"""What the shipped puzzles claim, checked against the rules."""

import itertools
from collections import Counter
from dataclasses import replace

import pytest

from game.career.puzzles.daily import DAILY_ROWS
from game.career.puzzles.puzzle import Objective, Puzzle, puzzle_file, puzzles_of, write_puzzles
from game.career.puzzles.training import of_theme, themes_of
from game.rules import GAMES, Side
from game.study.insight.abalone import targets
from tests.support import image_of_move
from tools.assets.mining.grading import graded
from tools.assets.mining.marbles import ejections
from tools.assets.mining.proof import Prover
from tools.assets.mining.similarity import fingerprint
from tools.assets.puzzles import mine


def of_kind(game, objective, turns):
    return [p for p in puzzles_of(game) if (p.objective, p.turns) == (objective, turns)]


class Minimax:
    """Who wins, by the rules alone. Moves that worked are tried first, and none is left out."""

    def __init__(self):
        self.worked = Counter()

    def wins(self, position, move, turns):
        after = position.play(move)
        if outcome := after.outcome():
            return outcome.winner == position.side
        return turns > 1 and not self.any(after, lambda m: self.holds(after, m, turns - 1))

    def holds(self, position, move, turns):
        after = position.play(move)
        if outcome := after.outcome():
            return outcome.winner == position.side
        return not self.any(after, lambda m: self.wins(after, m, turns))

    def any(self, position, works):
        for move in sorted(position.legal_moves(), key=self.worked.__getitem__, reverse=True):
            if works(move):
                self.worked[move] += 1
                return True
        return False


def check_by_the_rules(position, objective, solution, turns):
    """Check that exactly the stored moves are right, at every step."""
    minimax, duel = Minimax(), objective.as_game(position)
    works = minimax.holds if objective is Objective.SAVE else minimax.wins
    assert {move for move in duel.legal_moves() if works(duel, move, turns)} == set(solution)
    for move, rest in solution.items():
        if rest:
            check_by_the_rules(position.play(move).play(rest[0]), objective, rest[1], turns - 1)


@pytest.mark.parametrize(
    ("game", "objective", "turns", "count"),
    [
        ("blocus", Objective.GAME, 1, 30),
        ("blocus", Objective.GAME, 2, 3),
        ("abalone", Objective.GAME, 1, 10),
        ("abalone", Objective.GAIN, 1, 10),
        ("abalone", Objective.GAIN, 2, 2),
        ("abalone", Objective.SAVE, 1, 8),
        ("abalone", Objective.SAVE, 2, 1),
    ],
)
def test_a_sample_is_proved_by_the_rules_alone(game, objective, turns, count):
    sample = of_kind(game, objective, turns)[:count]
    assert sample
    for puzzle in sample:
        check_by_the_rules(puzzle.position, objective, puzzle.solution, turns)


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_is_proved_again_by_the_engine(native, game):
    def check(prover, position, solution, turns):
        assert prover.winning_moves(position, turns, most=12) == sorted(solution)
        for move, rest in solution.items():
            if rest:
                check(prover, position.play(move).play(rest[0]), rest[1], turns - 1)

    for puzzle in [p for p in puzzles_of(game) if p.turns == 3][::40]:
        check(Prover(native, puzzle.objective, 10**8), puzzle.position, puzzle.solution, 3)


@pytest.mark.parametrize("game", GAMES)
def test_every_stored_line_ends_as_its_stake_says(game):
    def check(puzzle, position, solution, turns):
        start, side = puzzle.position, position.side
        for move, rest in solution.items():
            after = position.play(move)
            if rest:
                check(puzzle, after.play(rest[0]), rest[1], turns - 1)
            elif puzzle.objective is Objective.GAME:
                assert (turns, after.outcome().winner) == (1, side)
            else:
                won = [after.standing(s) - start.standing(s) for s in (side, side.other)]
                assert won == [puzzle.objective is Objective.GAIN, 0]
                assert turns == 1 or puzzle.objective is Objective.SAVE
                assert not any(ejections(after, side.other))

    for puzzle in puzzles_of(game):
        check(puzzle, puzzle.position, puzzle.solution, puzzle.turns)


def test_the_prover_sees_the_same_ejections_as_the_rules():
    for puzzle, side in itertools.product(puzzles_of("abalone")[::3], Side):
        seen = {cell for _move, cell in ejections(puzzle.position, side)}
        assert seen == targets(puzzle.position, side)


def test_hundreds_of_puzzles_win_or_save_a_marble_in_the_middle_game():
    middle = [p for p in puzzles_of("abalone") if p.objective is not Objective.GAME]
    assert max(max(p.position.score) for p in middle) <= 3
    objectives = Counter(p.objective for p in middle)
    assert min(objectives[Objective.GAIN], objectives[Objective.SAVE]) >= 100


@pytest.mark.parametrize("game", GAMES)
def test_no_two_puzzles_are_alike(game):
    assert len(puzzles_of(game)) >= 300
    pairs = itertools.combinations(map(fingerprint, puzzles_of(game)), 2)
    assert not any(one.matches(other) for one, other in pairs)


@pytest.mark.parametrize("game", GAMES)
def test_a_turned_puzzle_with_one_cell_changed_is_alike(game):
    puzzle = of_kind(game, Objective.GAME, 1)[0]
    position, move = puzzle.position, next(iter(puzzle.solution))
    slides = position.effects(move).slides
    for symmetry in position.symmetries:
        turned = position.image(symmetry)
        if game == "blocus":
            changed = replace(turned, tiles=turned.tiles ^ (turned.free & -turned.free))
        else:
            idle = turned.marbles[0] & ~sum(symmetry[s.origin].bit for s in slides)
            changed = replace(
                turned, marbles=(turned.marbles[0] ^ (idle & -idle), turned.marbles[1])
            )
        copy = Puzzle(changed.fen(), 2, {image_of_move(position, move, symmetry): None})
        assert fingerprint(copy).matches(fingerprint(puzzle))


@pytest.mark.parametrize(
    ("fen", "alike"), [("7/7/7/7/7/2x4/o*5 x", True), ("7/7/7/7/7/*1x4/o*5 x", False)]
)
def test_the_same_trap_on_another_board_is_alike(fen, alike):
    small, large = (fingerprint(Puzzle(text, 2, {})) for text in ("3*o/2x2/5/5/5 x", fen))
    assert small.matches(large) == alike


@pytest.mark.parametrize("game", GAMES)
def test_the_files_are_as_the_tool_writes_them(game):
    puzzles = puzzles_of(game)
    assert write_puzzles(puzzles) == puzzle_file(game).read_text("utf-8")
    assert all(graded(puzzle) == puzzle for puzzle in puzzles[::5])
    assert all(puzzle.position.fen() == puzzle.fen for puzzle in puzzles)
    assert all(
        puzzle.turns > 1 or puzzle.objective is Objective.SAVE for puzzle in puzzles[:DAILY_ROWS]
    )
    assert [len(of_theme(game, theme)) >= 10 for theme in themes_of(game)] == [True] * 8


def test_mining_finds_puzzles_that_the_rules_confirm(native):
    kinds = Counter({(Objective.GAIN, 1): 1})
    found = (p for seed in range(20) for p in mine(native, "abalone", seed, kinds))
    puzzle = next(found)
    check_by_the_rules(puzzle.position, puzzle.objective, puzzle.solution, puzzle.turns)
