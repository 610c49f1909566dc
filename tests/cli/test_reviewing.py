"""`blocus review` keeps its review for its own engine, and is help in an open rated game."""

from game.storage.profile import Profile
from game.study.review_cache import ReviewCache
from tests.support import blocus, fake_engine, one_record

GAME = '[Size "4"]\n\n1. a1 d4 2. b2/c3 1-0'


def test_a_review_is_kept_and_another_engine_s_is_never_taken_for_ours(home, tmp_path):
    (path := tmp_path / "game.pgn").write_text(GAME)
    go = 'say("info depth 2 score cp 7 pv " + (m := moves.pop(0)) + "\\nbestmove " + m)'
    other = fake_engine(
        tmp_path, f'moves = globals().get("moves", "a1 d4 b2/c3 d3/a1".split()); {go}'
    )
    assert '"score": "cp -7"' in blocus("review", path, "--json", "--engine", other).stdout
    assert not ReviewCache(home, one_record(GAME)).review.judgements
    first = blocus("review", path, "--json")
    assert ReviewCache(home, one_record(GAME)).review.done
    again = blocus("review", path, "--json")
    assert (again.stdout, again.stderr) == (first.stdout, "")


def test_reviewing_the_open_rated_game_forfeits_its_gain_and_says_so(store):
    blocus("play", "--terminal", "--rating=300", stdin="d4\nquit\n")
    assert "a win gains no rating" in blocus("review", store.last_unfinished_path()).stderr
    assert "Helped · win 0" in blocus("play", "--terminal", "--continue", stdin="resign\n").stdout
    assert [result.helped for result in Profile().progress.results("blocus")] == [True]
