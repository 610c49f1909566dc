"""Stars, unlocking, the rating, and what counts towards them."""

import json
from contextlib import ExitStack, closing
from datetime import date

import pytest

from game.career.curriculum import with_defaults
from game.career.game_config import GameConfig
from game.career.ladder import furthest, is_rated, ladder
from game.career.local_game import LocalGame
from game.career.rated import why_too_strong
from game.career.rating import Rating
from game.career.rating_update import RatingUpdate
from game.engine.game_specs import ENGINE_GAMES
from game.engine.ugi.client import child_engine
from game.records import write_record
from game.rules import GAMES, Ending, Outcome, Side
from game.session.actions import Play
from game.session.seats import seats_of
from game.session.setup import Setup
from game.storage.profile import Profile
from game.storage.progress import Progress, Result
from game.storage.settings import Settings
from tests.support import blocus, one_record

DAY = date(2030, 1, 2)


def against(name, text):
    """Read results such as `W0 L1 W0h`: the letter, the side, and whether there was help."""
    return tuple(Result(r[0], 300, name, Side(int(r[1])), "h" in r, DAY) for r in text.split())


@pytest.fixture
def sit():
    with ExitStack() as stack:

        def begin(config=None, moves="a1 c3 b2/a1 d4/c3"):
            config = config or GameConfig.against(
                ladder("blocus")[0], GAMES["blocus"].start(), Settings()
            )
            local = stack.enter_context(closing(LocalGame(Profile(), config, child_engine)))
            for move in moves.split():
                local.referee.act(local.referee.mover, Play(move))
            return local

        yield begin


@pytest.mark.parametrize("game", GAMES)
def test_twelve_characters_with_their_own_styles_rise_to_full_strength(game):
    opponents = ladder(game)
    ratings = [opponent.seat.rating for opponent in opponents]
    assert ratings == sorted(set(ratings))
    assert ratings[-1] == ENGINE_GAMES[game].scale.ratings[-1]
    assert len({o.name for o in opponents}) == len({o.seat.style for o in opponents}) == 12
    assert [opponent.unlocked for opponent in opponents] == [True] + [False] * 11


@pytest.mark.parametrize(
    ("results", "stars", "side"),
    [
        ("L0 D1", 0, Side.FIRST),
        ("W0h W1h", 1, Side.FIRST),
        ("W0 W0 L1", 2, Side.SECOND),
        ("W0 W1h", 2, Side.SECOND),
        ("W1", 2, Side.FIRST),
        ("W0 L1 W1 L0", 3, Side.FIRST),
    ],
)
def test_stars_and_the_side_that_earns_the_next(results, stars, side):
    pip, echo, vex, *_others = ladder("blocus", against("Pip", results))
    assert (pip.stars, echo.unlocked, vex.unlocked) == (stars, stars > 0, False)
    seats = GameConfig.against(pip, GAMES["blocus"].start(), Settings()).seats
    assert seats[side.other] == pip.seat


@pytest.mark.parametrize("game", GAMES)
def test_the_python_back_end_is_rated_only_for_opponents_that_look_two_plies_ahead(
    monkeypatch, game
):
    monkeypatch.setenv("BLOCUS_BACKEND", "python")
    scale = ENGINE_GAMES[game].scale
    rated = [rung for rung in scale.ladder if not why_too_strong(game, rung.rating)]
    assert rated == list(scale.ladder[: {"blocus": 7, "abalone": 11}[game]])
    assert all(scale.player(*rung).skill.depth <= 2 for rung in rated)


def test_a_custom_game_opens_nothing():
    assert furthest(ladder("blocus", [Result("W", 1200, day=DAY)])).number == 1


@pytest.mark.parametrize(
    ("game", "options", "rated"),
    [
        *(("blocus", {"size": size}, size >= 6) for size in range(3, 10)),
        *(("abalone", {"layout": "alien", "goal": n}, n in (3, 6)) for n in range(1, 7)),
    ],
)
def test_which_boards_count(game, options, rated):
    assert is_rated(GAMES[game].start(**options)) == rated


def test_quick_abalone_is_the_default_until_something_else_is_chosen():
    assert with_defaults(Setup("abalone")).chosen == {"layout": "belgian", "goal": "3"}
    assert with_defaults(Setup("abalone", {"goal": "6"})).chosen == {
        "layout": "belgian",
        "goal": "6",
    }


def test_the_rating_finds_its_place_then_settles():
    even = Rating.of(Result(letter, 1200) for letter in "WL" * 20)
    assert even.history[:2] == (200, 399)
    assert abs(even.value - 1200) < 80
    assert Rating.of([Result("L", 100)] * 9).value == 100
    assert Rating.of([Result("D", 200)]).value == 200


@pytest.mark.parametrize(
    ("games", "changes"), [(0, [100, 0, -100]), (8, [50, 0, -50]), (200, [20, 0, -20])]
)
def test_k_falls_from_200_to_40_and_a_draw_is_half_a_point(games, changes):
    draws = [Result("D", 200)] * games
    assert [Rating.of([*draws, Result(letter, 200)]).value - 200 for letter in "WDL"] == changes


def test_help_and_other_days_leave_the_day_s_change_alone():
    rating = Rating.of([Result("W", 300), *against("Pip", "W0 W0h")])
    assert len(rating.history) == 3
    assert rating.change_on(DAY) == rating.history[2] - rating.history[1] > 0


def test_what_a_win_a_loss_and_the_last_opponent_earn():
    won = RatingUpdate.of("blocus", against("Pip", "W0h W0"))
    assert (won.stars_before, won.opponent.stars, won.next_opponent.name) == (1, 2, "Echo")
    assert won.change == won.rating.value - 200
    lost = RatingUpdate.of("blocus", against("Pip", "W0 L0h"))
    assert (lost.next_opponent, lost.change) == (None, -96)
    assert RatingUpdate.of("blocus", against("Pip", "W0 W0h")).change is None
    assert RatingUpdate.of("blocus", against("Oracle", "W0")).next_opponent is None


@pytest.mark.parametrize("aid", ["nothing", "undo", "hint"])
def test_help_is_remembered_when_the_game_is_continued(sit, aid):
    first = sit()
    if aid == "undo":
        first.undo()
    elif aid == "hint":
        first.note_hint("b3/g7")  # It is not even played.
    local = sit(GameConfig.resumed(Profile(), first.autosave.path), "")
    assert local.config.seats[1] == ladder("blocus")[0].seat
    local.referee.end(Outcome(Side.FIRST, Ending.RESIGNATION))
    results = Profile().progress.results("blocus")
    earned = ladder("blocus", results)[0].stars, Rating.of(results).value > 200
    assert earned == ((2, True) if aid == "nothing" else (1, False))


def test_a_person_s_rating_in_a_record_does_not_make_them_a_computer():
    record = one_record('[Size "7"]\n[First "Pip"]\n[FirstRating "1500"]\n\n1. a1 *')
    assert not seats_of(record)[0].computer


def test_a_result_of_format_1_against_full_strength_keeps_its_worth(home):
    home.mkdir()
    earlier = {"blocus 8": "W", "abalone 8": "L"}
    (home / "progress.json").write_text(json.dumps({"format": 1, "results": earlier}))
    ratings = [Progress(home).results(game)[0].rating for game in ("blocus", "abalone")]
    assert ratings == [1570, 4150]


def test_results_of_format_1_carry_over(home):
    home.mkdir()
    earlier = {"blocus 5": "LW", "blocus 1": "WW", "abalone 2": "LD", "blocus 9": "W"}
    (home / "progress.json").write_text(json.dumps({"format": 1, "results": earlier}))
    progress, levels = Progress(home), ENGINE_GAMES["blocus"].scale.levels
    assert "has a bad results" in progress.notice
    progress.add_solved(GAMES["blocus"].start())
    assert json.loads((home / "progress.json").read_text())["format"] == 3
    results = Progress(home).results("blocus")
    assert [r.rating for r in results] == [levels[0], levels[0], levels[4], levels[4]]
    assert Rating.of(results).value > 200
    opponents = ladder("blocus", results)
    top = furthest(opponents)
    assert opponents[top.number - 2].seat.rating <= levels[4] < top.seat.rating
    assert not any(opponent.stars for opponent in opponents)
    assert furthest(ladder("abalone", Progress(home).results("abalone"))).number == 1


def test_play_takes_a_rating_and_refuses_one_off_the_scale(store):
    assert blocus("play", "--terminal", "--rating", 450, stdin="d4\nresign\n").returncode == 0
    assert '[SecondRating "450"]' in write_record(store.load(store.sequence))
    assert [result.rating for result in Profile().progress.results("blocus")] == [450]
    for arguments, why in (
        (("--rating", 0), "from 100 to"),
        (("--rating", 450, "--level", 2), "both"),
    ):
        refused = blocus("play", "--terminal", *arguments)
        assert (refused.returncode, why in refused.stderr) == (2, True)
