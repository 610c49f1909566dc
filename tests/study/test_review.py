import json
from contextlib import closing
from itertools import pairwise

import pytest

from game.coach import commentary
from game.engine.score import Score
from game.engine.ugi.in_process import InProcessEngine
from game.engine.ugi.query import Answer, Query
from game.records import Record, write_record
from game.records.commands import add_command
from game.rules import Side, parse_position
from game.study.analysis import Analysis
from game.study.analysis_queue import AnalysisQueue
from game.study.game_insights import marks
from game.study.judgement import Grade, Judgement
from game.study.review import Review
from tests.support import SOLVED, STARTS, blocus, finished, main_moves, one_record, played

EDGE = "5/6/7/8/Sss6/8/2SSS2/6/1ss2 0 0 b"


def reviewed(queue, node):
    review = Review(Record(node.path()[0]))
    finished(queue, review.run())
    return review


def judged(best, actual, *, hinted=False):
    node = played(STARTS["abalone-belgian"], "a1b2")
    if hinted:
        add_command(node, "hint")
    return Judgement(node, Answer(("i9h8",), best, 5), Answer(("a1b2",), actual, 5))


def test_grades_follow_the_chances_lost():
    grades = [judged(Score(0), Score(-points)).grade for points in range(0, 1000, 10)]
    assert list(dict.fromkeys(grades)) == [None, Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER]
    assert judged(Score(3000), Score(2000)).grade is None, "it is still winning"


def test_accuracy_weighs_each_move_by_the_chances_that_there_were_to_lose():
    won, lost = Score(1, proved=True), Score(-1, proved=True)
    review = Review(Record(played(STARTS["abalone-belgian"], "")))
    review.judgements = [judged(won, lost), *[judged(lost, lost)] * 4]
    # exp(-100 / 23) at weight 1, and four perfect moves at 0.05. The plain mean is 0.80.
    assert review.accuracy(Side.FIRST) == pytest.approx(0.177, abs=0.001)
    review.judgements = [judged(won, won), judged(Score(0), lost)]
    # A perfect move at weight 1, and exp(-50 / 23) at 0.5. The plain mean is 0.56.
    assert review.accuracy(Side.FIRST) == pytest.approx(0.705, abs=0.001)


def test_an_ordinary_slip_in_blocus_is_no_blunder():
    def grade(points):
        node = played(STARTS["blocus-7"], "a1")
        return Judgement(
            node, Answer(("d4",), Score(0), 5), Answer(("a1",), Score(-points), 5)
        ).grade

    assert (grade(30), grade(120), grade(600)) == (None, Grade.INACCURACY, Grade.BLUNDER)


def test_a_hinted_move_is_a_mistake_only_if_it_is_proved_to_lose():
    assert judged(Score(0), Score(-900), hinted=True).grade is None
    assert judged(Score(0), Score(-3, proved=True), hinted=True).grade is Grade.BLUNDER


@pytest.mark.parametrize(
    ("score", "text"),
    [
        (Score(4, proved=True), "wins in 4"),
        (Score(9, proved=True, fastest=False), "winning"),
        (Score(-2, proved=True), "loses in 2"),
        (Score(19990), "99%"),
    ],
)
def test_only_a_proof_reads_as_certain(score, text):
    assert commentary.outlook(score, "abalone") == text
    assert Score.read(f"info depth 3 score {score} nodes 1 pv a1") == score


@pytest.mark.parametrize("digits", [400, 5000])
def test_a_score_too_long_to_reckon_with_is_no_score(digits):
    assert Score.read(f"info depth 3 score cp -{'9' * digits} pv a1") is None


@pytest.mark.parametrize("name", ["native", "python"])
def test_on_solved_positions_no_winning_move_is_said_to_lose(queue, native, monkeypatch, name):
    monkeypatch.setenv("BLOCUS_BACKEND", name)
    if name == "native":  # The solver must not run out of time, however slow the machine.
        monkeypatch.setattr("game.study.review.SECONDS", 60)
    cases = [(p, wins) for p, wins in SOLVED if wins and p.size == 4 and not p.placing]
    for position, wins in cases[: 8 if name == "native" else 1]:
        for move in (max(wins), *sorted(set(position.legal_moves()) - wins)[:1]):
            (judgement,) = reviewed(queue, played(position, move)).judgements
            assert not (judgement.loses and move in wins)
            assert name == "python" or judgement.throws_the_game == (move not in wins)


def test_the_turn_that_lost_is_found_and_annotated_once(queue, native, monkeypatch):
    monkeypatch.setattr("game.study.review.SECONDS", 60)
    review = reviewed(queue, played("1xo*/1*1*/2*1/4 x", "a4/a1 b4/a3"))
    losing = review.losing_turn()
    assert (losing.node.ply, losing.grade) == (1, Grade.BLUNDER)
    assert review.accuracy(Side.FIRST) < 0.1 < review.accuracy(Side.SECOND)
    text = write_record(commentary.annotated(review))
    assert "1. a4/a1??" in text
    assert "{Blunder: c3/b4 was better (wins in 1 → loses in 1)." in text
    assert "Amber missed a trap. c3/b4 would have left Blue no exit" in text
    assert review.nodes[1].annotations == (), "the record itself is untouched"
    again = Review(one_record(text))
    finished(queue, again.run())
    assert write_record(commentary.annotated(again)).count("Blunder") == text.count("Blunder")


def test_analysis_gives_three_different_steps(queue):
    analysis = Analysis(played(STARTS["blocus-7"], "d4 d5"))
    queue.start(analysis.run())
    while len(analysis.lines) < 3:
        queue.poll(0.1)
    assert len({line.move[:2] for line in analysis.lines}) == 3
    assert all(a.score.value >= b.score.value for a, b in pairwise(analysis.lines))


def test_a_dropped_job_is_not_resumed_and_does_not_answer_another(queue):
    def endless():
        yield Query(played(STARTS["blocus-9"], "e5 e6"), seconds=60)
        pytest.fail("it was dropped")

    def quick():
        return (yield Query(played(EDGE, ""), depth=1))

    job = queue.start(endless())
    queue.poll()
    queue.drop(job)
    assert finished(queue, quick()).move in parse_position(EDGE).legal_moves()


def test_overlays():
    def named(fen):
        return {str(cell): side for cell, side in marks(parse_position(fen)).items()}

    assert named("*1o/*2/x*1 x") == {"b2": None, "b3": Side.SECOND, "c2": Side.SECOND, "c1": None}
    assert named(EDGE) == {"e1": Side.SECOND}


def test_the_review_command(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(f'[FEN "{EDGE}"]\n\n1. c3c4 e3e2 *\n\n[Size "3"]\n\n1. a1 a1 *\n')
    text, data = blocus("review", path), blocus("review", path, "--json")
    assert (text.returncode, data.returncode) == (1, 1), "the second game is illegal"
    assert main_moves(one_record(text.stdout)) == ["c3c4", "e3e2"]
    first, second = json.loads(data.stdout)["moves"]
    assert (first["move"], first["side"], second["ply"]) == ("c3c4", "first", 2)
    assert 0 <= first["loss"] <= 1
    assert first["best"] in parse_position(EDGE).legal_moves()


def test_abalone_s_chances_are_those_of_people():
    chances = [Score(points).chances("abalone") for points in (-200, 0, 100, 400)]
    assert chances == pytest.approx([0.26, 0.5, 0.63, 0.89], abs=0.005)


@pytest.mark.parametrize(
    ("points", "better", "grade"),
    [
        (-1900, "e1d1 e2e3", Grade.MISTAKE),
        (-1750, "e1d1 e2e3", None),
        (-1900, "c5d5 e3e2", None),
    ],
    ids=["dropped", "given up for something", "lost either way"],
)
def test_a_dropped_marble_is_a_mistake_even_in_a_lost_game(points, better, grade):
    node = played(EDGE, "c3c4")
    best = Answer(tuple(better.split()), Score(-1700), 5)
    review = Review(Record(node.parent))
    review.judgements = [Judgement(node, best, Answer(("c3c4", "e3e2"), Score(points), 5))]
    assert review.judgements[0].grade is grade
    assert review.accuracy(Side.FIRST) == pytest.approx(0.35 if grade else 1, abs=0.01)


def counted(job, queries):
    """Run a job, and note its queries."""
    answer = None
    try:
        while True:
            queries.append(job.send(answer))
            answer = yield queries[-1]
    except StopIteration as stop:
        return stop.value


def test_the_worst_move_is_found_first_and_no_search_is_repeated(queue, native, monkeypatch):
    monkeypatch.setattr("game.study.review.SECONDS", 60)
    review = Review(Record(played(STARTS["abalone-belgian"], "a1b2 i5h5 b2c3 b6b5").path()[0]))
    first, rest = [], []
    (worst,) = finished(queue, counted(review.worst_moves(review.nodes[1:], 1), first))
    assert (worst.node.move, worst.grade, review.judgements) == ("b2c3", Grade.BLUNDER, [])
    assert {query.node.ply for query in first if query.nodes > 100_000} == {2}
    finished(queue, counted(review.run(), rest))
    assert review.judgements[2] is worst
    assert not set(first) & set(rest)


def test_a_review_goes_on_from_where_it_was_dropped(queue):
    review = Review(Record(played(STARTS["abalone-belgian"], "a1b2 i5h5 a2b3").path()[0]))
    job = review.run()
    query = next(job)
    while not review.judgements:
        query = job.send(Answer((query.node.position.legal_moves()[0],), Score(0), 1))
    (first,) = review.judgements
    finished(queue, review.run())
    assert (review.done, len(review.judgements), review.judgements[0]) == (True, 3, first)


def test_the_quick_search_s_own_choice_is_searched_again_if_the_score_then_falls():
    review = Review(Record(played(STARTS["abalone-belgian"], "a1b2").parent))
    job = review.run()
    next(job)
    job.send(Answer(("a1b2",), Score(0), 4))
    again = job.send(Answer(("a5b5",), Score(300), 4))
    assert (again.node.ply, again.nodes > 0) == (0, True)


def test_a_line_that_repeats_the_position_is_known_to_draw():
    node = played(EDGE, "c3d3 a2b2 d3c3 b2a2 c3d3 a2b2 d3c3")
    again, on = Answer(("d3c3", "b2a2"), Score(0), 5), Answer(("d3d4", "b2a2"), Score(300), 5)
    assert Judgement(node, on, again).draws == (True, False)


def test_the_python_back_end_finds_a_saving_move_that_its_search_skips(monkeypatch):
    monkeypatch.setenv("BLOCUS_BACKEND", "python")
    monkeypatch.setattr("game.study.review.SECONDS", 60)
    monkeypatch.setattr("game.study.review.DEEPER_LOOKS", ((0.03, 16_000),))
    with closing(AnalysisQueue(InProcessEngine)) as queue:
        review = reviewed(queue, played("7/4*2/5*1/4**1/2***2/2**x*1/3o3 x", "f3/e2"))
    assert (review.judgements[0].grade, review.judgements[0].best.move[:2]) == (Grade.BLUNDER, "e1")


def late(poll):
    return lambda timeout: (answer := poll(timeout)) and answer._replace(seconds=1)


def test_a_review_on_a_busy_machine_is_as_deep_as_any_other():
    with closing(AnalysisQueue(InProcessEngine)) as queue:
        queue.client.slowdown = 1e-9  # Every time limit runs out at once.
        queue.client.poll = late(queue.client.poll)
        review = reviewed(queue, played("7/4*2/5*1/4**1/2***2/2**x*1/3o3 x", "f3/e2"))
    assert review.judgements[0].grade is Grade.BLUNDER
    assert review.judgements[0].best.depth >= 8
