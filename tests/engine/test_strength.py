"""Playing below full strength, and in a style."""

import math
import random
import time
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise
from statistics import fmean, median

import pytest

from game.engine.game_specs import ENGINE_GAMES
from game.engine.move_chooser import MoveChooser
from game.engine.search import Limits, StopSignal
from game.engine.strength import PLAIN, STYLES
from game.engine.strength.scale import Calibration
from game.engine.ugi.errors import ProtocolError
from game.engine.ugi.options import Options
from game.match.statistics import elo
from game.rules import GAMES, Side, judge, parse_position
from game.rules.cell import cells_in
from tests.support import STARTS, played, random_game

SCALES = {name: game.scale for name, game in ENGINE_GAMES.items()}
USUAL = {"blocus": STARTS["blocus-7"], "abalone": STARTS["abalone-belgian"]}


@pytest.fixture(autouse=True)
def _untimed(monkeypatch):
    """Only nodes and depth end a search, however slow the machine."""
    monkeypatch.setattr("game.engine.strength.weak_player.SECONDS", math.inf)


def move_of(player, backend, history, seed=0, reports=None, **limits):
    report = (reports if reports is not None else []).append
    chooser = MoveChooser(
        backend, history, Limits(**limits), StopSignal(), report, time.monotonic()
    )
    return chooser.by_weak_player(player, random.Random(seed))


def game_between(players, backend, start, seed):
    history = [start]
    while not judge(history):
        move = move_of(players[history[-1].side], backend, history, f"{seed} {len(history)}")
        history.append(history[-1].play(move))
    return history


def options(*settings):
    result = Options()
    for name, value in map(str.split, settings):
        result = result.updated(["name", name, "value", value])
    return result


@pytest.mark.parametrize("game", SCALES)
def test_levels_and_rungs_rise_along_the_scale(game):
    scale = SCALES[game]
    rungs = [rung.rating for rung in scale.ladder]
    for ratings, count in ((scale.levels, 8), (rungs, 12)):
        assert list(ratings) == sorted(set(ratings) & set(scale.ratings))
        assert (len(ratings), ratings[-1]) == (count, scale.ratings[-1])
    assert max(b - a for a, b in pairwise(rungs[:-1])) <= elo(0.8)
    assert [rung.style for rung in scale.ladder] == [*STYLES, PLAIN]
    assert len(scale.calibration.ratings) == len(scale.skills)


@pytest.mark.parametrize("game", SCALES)
def test_every_point_of_rating_adds_skill(game):
    skills = [SCALES[game].player(rating).skill for rating in SCALES[game].ratings]
    for below, skill in pairwise(skills):
        assert skill != below
        assert all(a >= b * (1 - 1e-9) for a, b in zip(skill[:3], below[:3], strict=True))


def test_a_calibration_of_another_format_is_refused(tmp_path):
    path, calibration = tmp_path / "scale.json", Calibration([100, 300], {"turtle": -5})
    calibration.write(path)
    assert Calibration.read(path) == calibration
    path.write_text(path.read_text().replace('"format": 1', '"format": 2'))
    with pytest.raises(ValueError, match="format 1"):
        Calibration.read(path)


@pytest.mark.parametrize("game", SCALES)
def test_a_high_level_beats_the_lowest(native, game):
    level, wins = ENGINE_GAMES[game].level, 0
    for seed in range(8):
        players = (level(1), level(7)) if seed % 2 else (level(7), level(1))
        wins += judge(game_between(players, native, USUAL[game], seed)).winner == Side(seed % 2)
    assert wins >= 7


def test_quick_abalone_is_quick_on_the_lower_rungs(native):
    scale, start = SCALES["abalone"], GAMES["abalone"].start(layout="belgian", goal=3)
    players = [scale.player(*rung) for rung in scale.ladder[:6]]
    games = [
        game_between(two, native, start, seed) for two in pairwise(players) for seed in range(3)
    ]
    assert median(len(history) - 1 for history in games) < 80


@pytest.mark.parametrize("game", SCALES)
def test_every_rung_plays_a_legal_move_on_either_back_end(backend, game):
    nearly_over = random_game(STARTS["blocus-3"], 1).parent.history()
    for history in ([USUAL[game]], random_game(USUAL[game], 0, plies=9).history(), nearly_over):
        for rung in SCALES[history[0].game].ladder[:-1]:
            move = move_of(SCALES[history[0].game].player(*rung), backend, history, nodes=60)
            assert move in history[-1].legal_moves()


@pytest.mark.parametrize("game", SCALES)
def test_a_weak_player_plays_alike_on_both_back_ends(native, python_backend, game):
    player, history = SCALES[game].player(SCALES[game].ratings[0]), [USUAL[game]]
    for seed in range(12):
        scores = []
        for backend in native, python_backend:
            move = move_of(player, backend, history, seed, reports := [])
            scores.append(reports[-1].lines[0][0])
        assert scores[0] == scores[1]
        history.append(history[-1].play(move))


@pytest.mark.parametrize("limits", [{"nodes": 1}, {"seconds": 0}, {"depth": 1}])
def test_searchmoves_and_the_shortest_limits_are_obeyed(backend, limits):
    history, only = played(USUAL["blocus"], "d4 d5").history(), frozenset({"c3/g7", "e3/a1"})
    for rung in SCALES["blocus"].ladder:
        player = SCALES["blocus"].player(*rung)
        assert move_of(player, backend, history, only=only, **limits) in only


def test_a_short_limit_keeps_the_top_ratings_apart(native):
    scale, spent = SCALES["abalone"], []
    allowed = int(scale.skills[-1].nodes / 50)
    for below_the_top in 200, 400, 600:
        player = scale.player(scale.ratings[-1] - below_the_top)
        move_of(player, native, [USUAL["abalone"]], nodes=allowed)
        spent.append(native.nodes)
    assert all(more > 1.2 * less for more, less in pairwise([allowed, *spent]))


def test_a_beginner_sees_the_obvious_and_overlooks_the_quiet(native):
    """Only one of the cells that it may condemn wins."""
    position, player = parse_position("o*3/1*3/5/2x2/5 x"), SCALES["blocus"].player(300)
    wins = [
        position.play(move_of(player, native, [position], seed)).outcome() for seed in range(60)
    ]
    assert 45 <= sum(map(bool, wins)) <= 60
    player, start = SCALES["abalone"].player(300), USUAL["abalone"]
    noticed = Counter(
        len(move)
        for chance in map(random.Random, range(60))
        for move in player.noticed_moves(
            [start], native, lambda looks, c=chance: c.random() < looks / 2
        )
    )
    legal = Counter(map(len, start.legal_moves()))
    in_line, broadside = (noticed[length] / legal[length] for length in (4, 6))
    assert in_line > 1.5 * broadside


@cache
def middle_games(game, backend_class):
    player = ENGINE_GAMES[game].level(5)
    games = [
        game_between((player, player), backend_class(), USUAL[game], seed) for seed in range(8)
    ]
    return [history[:ply] for history in games for ply in range(5, min(len(history), 20))]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("game", SCALES)
def test_a_style_shows_at_its_rung(native, game, style):
    scale = SCALES[game]
    index = scale.skill_index(scale.ladder[STYLES.index(style)].rating)

    def trait(player):
        native.clear()
        return fmean(
            scale.traits[style](history, move_of(player, native, history, seed))
            for seed, history in enumerate(middle_games(game, type(native)))
        )

    styled, plain = trait(scale.player_at(index, style)), trait(scale.player_at(index))
    assert styled > plain + 0.02
    if style in scale.bold_styles:
        assert styled > max(2 * plain, 0.25)


@pytest.mark.parametrize(
    ("style", "moves", "fitting"),
    [
        ("brawler", "b2 f6", set()),  # A placement has no direction.
        ("brawler", "b2 f6 c2/a1 e5/a2", {"d4"}),
        ("centrist", "b2 f6", {"d4"}),
        ("centrist", "b2 d4", {"c4", "d3", "d5", "e4"}),
        ("centrist", "b2 f6 c2/d4 e5/d3", {"c4", "d5", "e4"}),
    ],
)
def test_the_cells_that_a_blocus_style_condemns(style, moves, fitting):
    history, trait = played(USUAL["blocus"], moves).history(), SCALES["blocus"].traits[style]
    assert {move[3:] for move in history[-1].legal_moves() if trait(history, move)} == fitting


def test_the_abalone_trapper_closes_a_sandwich_without_pushing():
    def marbles(names):
        return sum(cell.bit for cell in cells_in(names))

    position = replace(USUAL["abalone"], marbles=(marbles("e3 e4 f7"), marbles("e5 a1")))
    trait = SCALES["abalone"].traits["trapper"]
    assert [move for move in position.legal_moves() if trait([position], move)] == ["f7e6"]


def test_of_level_and_rating_the_last_holds():
    scale = SCALES["blocus"]
    assert options().weak_player("blocus") is None
    assert options("level 2", "rating 777").weak_player("blocus") == scale.player(777)
    assert options("rating 777", "level 2").weak_player("blocus") == scale.player(scale.levels[1])
    assert options("rating 777", "level 8").weak_player("blocus") is None
    assert options("style Turtle", "rating 777").weak_player("blocus") == scale.player(
        777, "turtle"
    )
    assert options("level 2", f"rating {scale.ratings[-1]}").weak_player("abalone") is None


@pytest.mark.parametrize("game", SCALES)
def test_the_range_of_ratings_is_the_current_games(game):
    top = SCALES[game].ratings[-1]
    line = f"option name rating type spin default {top} min 100 max {top}"
    assert line in options(f"game {game}").described()
    for rating in 99, top + 1, "strong":
        with pytest.raises(ProtocolError, match=f"from 100 to {top}"):
            options(f"game {game}", f"rating {rating}")
