import json

from game.coach.reasons import explain
from game.records import Record
from game.study.review_cache import ReviewCache
from tests.support import blocus, finished, played

DEAD_END = "7/4*2/5*1/4**1/2***2/2**x*1/3o3 x"


def test_the_review_command_gives_the_motif_its_cells_and_its_line(tmp_path, native):
    path = tmp_path / "game.pgn"
    path.write_text(f'[FEN "{DEAD_END}"]\n\n1. f3/e2 e1/g4 *\n')
    bad, good = json.loads(blocus("review", path, "--json").stdout)["moves"]
    assert (bad["position"], bad["motif"], bad["line"][0]) == (DEAD_END, "dead-end", "e1/g4")
    assert bad["cells"] == ["f1", "f3", "g1", "g2", "g3"]
    assert bad["explanation"].startswith("Amber walked into a dead end. The shaded pocket")
    assert good["position"] == "7/4*2/5*1/4**1/2***x1/2****1/3o3 o"
    assert (good["motif"], good["cells"], good["line"]) == (None, [], [])
    assert "[%csl Rf1,Rf3,Rg1,Rg2,Rg3]" in blocus("review", path).stdout


def test_a_stored_review_gives_the_same_reason_as_a_fresh_one(tmp_path, queue, native):
    record = Record(played("7/2*4/2x**2/1*2*2/1*****1/4o2/*6 o", "d2/b5").parent)
    fresh = ReviewCache(tmp_path, record)
    finished(queue, fresh.run())
    (first,), (second,) = fresh.review.judgements, ReviewCache(tmp_path, record).review.judgements
    assert first.same_step.move == second.same_step.move == "d2/d6"
    assert explain(first).motif == "open-gap"
    assert explain(second) == explain(first)
