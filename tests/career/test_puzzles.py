"""Judging tries, choosing puzzles, and what the player's files remember."""

import json
from dataclasses import replace
from datetime import date, timedelta

import pytest

from game.career.puzzles import training
from game.career.puzzles.attempt import PuzzleAttempt
from game.career.puzzles.daily import DAILY_ROWS, daily_puzzle
from game.career.puzzles.exercise import PuzzleExercise
from game.career.puzzles.puzzle import Objective, puzzles_of
from game.career.puzzles.themes import Theme
from game.records import Node
from game.rules import GAMES
from game.storage.profile import Profile
from game.storage.puzzles import FIRST_RATING
from tests.support import finished

DAY = date(2027, 2, 27)


@pytest.fixture
def player():
    return Profile()


def tried(node, move):
    return Node(node.position.play(move), node, move)


def first(game, objective, turns):
    return next(p for p in puzzles_of(game) if (p.objective, p.turns) == (objective, turns))


@pytest.mark.parametrize("game", GAMES)
def test_every_right_move_is_accepted_at_every_step(game):
    def check(exercise, node, solution):
        for move, rest in solution.items():
            feedback = exercise.judge(attempt := tried(node, move))
            assert (feedback.correct, feedback.replies) == (True, (rest[0],) if rest else ())
            if rest:
                check(exercise, tried(attempt, rest[0]), rest[1])

    for puzzle in [p for p in puzzles_of(game) if len(p.solution) > 1][::12]:
        check(exercise := PuzzleExercise(puzzle), exercise.start, puzzle.solution)


@pytest.mark.parametrize(
    ("game", "objective"), [("blocus", Objective.GAME), ("abalone", Objective.GAIN)]
)
def test_a_wrong_attack_is_shown_a_real_defence(queue, game, objective):
    puzzle = first(game, objective, 2)
    exercise = PuzzleExercise(puzzle)
    for move in sorted(set(puzzle.position.legal_moves()) - set(puzzle.solution))[::12]:
        feedback = finished(queue, exercise.judge(attempt := tried(exercise.start, move)))
        defended = objective.as_game(attempt.position).play(feedback.replies[0])
        assert not feedback.correct
        assert not any(defended.play(last).outcome() for last in defended.legal_moves())


def test_a_wrong_defence_is_shown_the_marble_falling(queue):
    puzzle = first("abalone", Objective.SAVE, 2)
    exercise, foe = PuzzleExercise(puzzle), puzzle.position.side.other
    for move in sorted(set(puzzle.position.legal_moves()) - set(puzzle.solution))[::12]:
        feedback = finished(queue, exercise.judge(node := tried(exercise.start, move)))
        for reply in feedback.replies:
            node = tried(node, reply)
        assert not feedback.correct
        assert node.position.standing(foe) == puzzle.position.standing(foe) + 1


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("level", [800, 1300])
def test_the_next_puzzle_finds_the_players_level(player, game, level):
    met = []
    for _ in range(30):
        attempt = PuzzleAttempt(player, puzzle := training.next_puzzle(player, game))
        (attempt.finish if puzzle.rating <= level else attempt.fail)()
        met.append(puzzle)
    assert all(abs(puzzle.rating - level) < 150 for puzzle in met[-5:])
    assert len({puzzle.fen for puzzle in met[:13]}) == 13


@pytest.mark.parametrize(
    ("difficulty", "rated_before", "gain", "loss"),
    [(700, 0, 70, -70), (1100, 0, 127, -13), (300, 0, 13, -127), (700, 30, 16, -16)],
)
def test_a_harder_puzzle_gains_more_and_costs_less(player, difficulty, rated_before, gain, loss):
    for number in range(rated_before):
        player.puzzles.add_met("blocus", f"earlier {number}", (1, -1)[number % 2])
    first, second = (replace(puzzle, rating=difficulty) for puzzle in puzzles_of("blocus")[:2])
    stale = Profile()  # A second copy, so that both attempts start from 700.
    assert stale.puzzles.rating("blocus") == 700
    (solved := PuzzleAttempt(player, first)).finish()
    (failed := PuzzleAttempt(stale, second)).fail()
    assert (solved.change, failed.change) == (gain, loss)


def test_only_the_first_thing_that_happens_moves_the_rating(player):
    puzzle = training.next_puzzle(player, "blocus")
    attempt = PuzzleAttempt(player, puzzle)
    attempt.fail()
    lower = player.puzzles.rating("blocus")
    attempt.fail()
    PuzzleAttempt(Profile(), puzzle).finish()
    assert Profile().puzzles.rating("blocus") == lower == FIRST_RATING + attempt.change
    assert lower < FIRST_RATING == player.puzzles.rating("abalone")
    assert puzzle.solves(Profile().progress.value.solved)


def test_a_skip_is_free_and_a_theme_comes_round_again(player):
    pool, seen = training.of_theme("abalone", Theme.COUNTER), []
    for _ in range(2 * len(pool)):
        seen.append(training.next_puzzle(player, "abalone", Theme.COUNTER))
        PuzzleAttempt(player, seen[-1]).skip()
    assert all(puzzle in pool for puzzle in seen)
    assert len({puzzle.fen for puzzle in seen[:10]}) == 10
    assert player.puzzles.rating("abalone") == FIRST_RATING


def test_the_last_unsolved_puzzle_of_a_theme_is_offered_before_solved_ones(player):
    *others, last = training.of_theme("abalone", Theme.COUNTER)
    PuzzleAttempt(player, last).fail()
    for puzzle in others:
        PuzzleAttempt(player, puzzle).finish()
    assert training.next_puzzle(player, "abalone", Theme.COUNTER) == last


def test_a_retired_puzzle_answers_for_the_one_that_is_kept(player):
    kept = next(p for p in puzzles_of("blocus") if p.retired)
    player.progress.add_solved(GAMES["blocus"].parse(kept.retired[0]))
    attempt = PuzzleAttempt(player, kept)
    attempt.finish()
    assert attempt.change == 0


def test_a_day_has_one_puzzle_everywhere_and_the_next_has_another():
    assert daily_puzzle("blocus", DAY).fen == "3*2/1***2/2***1/1*x1o1/*1***1/**4 x"
    assert (
        daily_puzzle("abalone", DAY).fen
        == "5/s2sS1/SsSs3/sSSS1sS1/2ssSsS2/SSsSsS2/1s2s2/6/5 1 1 w 0 1"
    )
    for game in GAMES:
        cycle = {daily_puzzle(game, DAY + timedelta(n)).fen for n in range(DAILY_ROWS)}
        assert len(cycle) == DAILY_ROWS


def test_a_streak_runs_through_both_games_and_ends_with_a_missed_day(player):
    for days, game in ((0, "blocus"), (1, "abalone"), (1, "blocus"), (2, "blocus"), (5, "blocus")):
        day = DAY + timedelta(days)
        PuzzleAttempt(player, daily_puzzle(game, day), day).finish()
    stats = Profile().puzzles
    assert [stats.streak(DAY + timedelta(n)) for n in range(2, 8)] == [3, 3, 0, 1, 1, 0]
    assert (stats.best_streak(), stats.daily_done("abalone", DAY)) == (3, False)


def test_a_bad_field_of_the_file_costs_only_itself(player):
    player.games.folder.mkdir(parents=True, exist_ok=True)
    standing = {"rating": "high", "rush": 9, "days": ["2027-02-27", "soon"]}
    text = json.dumps({"format": 1, "games": {"blocus": standing}})
    (player.games.folder / "puzzles.json").write_text(text)
    stats = player.puzzles
    assert (stats.rating("blocus"), stats.best_rush("blocus"), stats.days()) == (700, 9, {DAY})
    assert "puzzles.json" in player.take_notice()


def test_a_puzzle_that_two_running_copies_solve_moves_the_rating_once():
    first, second = (PuzzleAttempt(Profile(), daily_puzzle("blocus", DAY)) for _ in range(2))
    first.finish()
    second.finish()
    assert Profile().puzzles.rating("blocus") == 700 + first.change > 700


def test_a_puzzle_rating_that_could_not_be_saved_is_saved_at_the_next_chance(player, home):
    (blocked := home / "puzzles.json").mkdir(parents=True)
    (attempt := PuzzleAttempt(player, daily_puzzle("blocus", DAY))).finish()
    blocked.rmdir()
    player.retry()
    assert Profile().puzzles.rating("blocus") == 700 + attempt.change > 700
