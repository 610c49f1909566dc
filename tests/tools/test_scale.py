"""The tools that measure weaker play."""

import shlex
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib import import_module

import pytest

from game.engine.game_specs import ENGINE_GAMES
from game.engine.strength.scale import Calibration
from game.engine.strength.weak_player import Skill
from tests.support import BLOCUS, STARTS, played


@pytest.fixture
def tool(native):
    """Import a tool, which needs the extension."""
    return lambda name: import_module(f"tools.measure.{name}")


def test_skills_are_rated_by_play_then_extrapolated_and_a_run_resumes(tool, tmp_path, monkeypatch):
    shipped = ENGINE_GAMES["blocus"].scale
    skills = Skill(0.03, 1, 2000, 1), *(Skill(1, 3, nodes, 1) for nodes in (4000, 8000, 16000))
    scale, calibration = replace(shipped, skills=skills), shipped.calibration
    monkeypatch.setitem(ENGINE_GAMES, "blocus", ENGINE_GAMES["blocus"]._replace(scale=scale))
    monkeypatch.setattr("game.engine.strength.scale.ASSETS", tmp_path)
    scale.path.parent.mkdir()
    calibration.write(scale.path)

    with ThreadPoolExecutor(1) as pool:
        calibrator = tool("scale").Calibrator(scale, STARTS["blocus-7"], 160, 0.51, pool, {})
        calibrator.skills()
    weakest, measured, next_up, top = ratings = calibrator.scale.calibration.ratings
    assert weakest == 100
    assert measured - weakest > next_up - measured > top - next_up > 200

    calibration.write(scale.path)
    calibrator.skills()  # The pool has closed: only the journal can answer.
    assert calibrator.scale.calibration.ratings == ratings


def test_ratings_are_anchored_to_a_release(tool, tmp_path, monkeypatch):
    """The release here is this engine, and the ratings are far too low for their skills."""
    shipped = ENGINE_GAMES["blocus"].scale
    skills = Skill(0.03, 1, 2000, 1), Skill(1, 3, 2000, 1), Skill(1, 9, 100_000, 1)
    scale = replace(shipped, skills=skills)
    monkeypatch.setitem(ENGINE_GAMES, "blocus", ENGINE_GAMES["blocus"]._replace(scale=scale))
    monkeypatch.setattr("game.engine.strength.scale.ASSETS", tmp_path)
    scale.path.parent.mkdir()
    Calibration([100, 150, 400], {}).write(scale.path)
    with ThreadPoolExecutor(1) as pool:
        calibrator = tool("scale").Calibrator(scale, STARTS["blocus-7"], 60, 0.1, pool, {})
        calibrator.release = shlex.join([*BLOCUS, "engine"])
        calibrator.anchor()
    weakest, played_out, too_slow = calibrator.scale.calibration.ratings
    assert (weakest, too_slow - played_out) == (100, 250)
    assert played_out > 300


@pytest.mark.parametrize(("second_score", "cost"), [(0.36, 300), (0.76, 100)])
def test_a_chosen_style_is_measured_twice_and_the_other_costs_are_kept(
    tool, tmp_path, monkeypatch, second_score, cost
):
    shipped = ENGINE_GAMES["blocus"].scale
    scale, before = replace(shipped), shipped.calibration
    monkeypatch.setattr("game.engine.strength.scale.ASSETS", tmp_path)
    scale.path.parent.mkdir()
    before.write(scale.path)
    matches, result = [], tool("strength_match").MatchResult

    def match(_name, styled, _plain, **_options):
        matches.append(styled)
        return result(10**6, (0.24, second_score)[len(matches) - 1], (0, 1), 20, (0.5, 0.1))

    calibrator = tool("scale").Calibrator(scale, STARTS["blocus-7"], 2, 1, None, {}, ["brawler"])
    monkeypatch.setattr(calibrator, "_play", match)
    calibrator.styles()
    assert matches == [(scale.skill_index(rating), "brawler") for rating in (340, 540)]
    assert calibrator.scale.calibration.costs == {**before.costs, "brawler": cost}


def test_a_poor_move_loses_more_than_a_good_one(tool, monkeypatch):
    mistakes = tool("mistakes")
    monkeypatch.setattr(mistakes, "PLIES", slice(None))
    history = played(STARTS["abalone-belgian"], "a1b2").history()
    lost = {move: next(mistakes.losses(history, [move])) for move in ("a1b2", "c2d2")}
    assert 0 <= lost["a1b2"] < lost["c2d2"] - 0.02
