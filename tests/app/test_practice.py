"""Practice: which positions are due, how a try is judged, and what is kept."""

import json
from datetime import date, datetime, timedelta

import pytest

from game.app import routes
from game.app.exercise.lessons import LessonList
from game.app.exercise.practice import PracticeSource
from game.app.home.controller import HomeController
from game.app.study.commands import Play
from game.coach import practice, repertoire
from game.coach.practice import Deck
from game.engine.score import Score
from game.engine.ugi.query import Answer
from game.records import Node, Record, read_text
from game.rules import GAMES, Side, parse_position
from game.session.setup import Setup
from game.storage.practice import Attempt, PracticeLog
from game.storage.profile import Profile
from game.storage.rated_games import RatedGame
from game.study.judgement import Judgement
from game.study.review import Review
from game.study.study import Study
from tests.app.studying import Player
from tests.app.support import Solver

pytestmark = pytest.mark.usefixtures("alone")

TRAP = "3*o/4*/5/1x3/*4 x"
"""Blue's last exit is d4. Any step wins if that cell is then condemned."""
TODAY = date.today()
DAISY = GAMES["abalone"].starts["belgian"]


def mistake(position, played, best, value=-400):
    node = Node(position).add(played)
    return Judgement(node, Answer((best,), Score(400), 4), Answer((played,), Score(value), 4))


def add(*judgements, day="2020.01.01"):
    record = Record(judgements[0].node.parent, tags={"Date": day})
    practice.add_mistakes(Profile(), record, judgements)


def add_trap():
    node = Node(parse_position(TRAP)).add("a2/b1")
    best = Answer(("c3/d4",), Score(1, proved=True), 1)
    add(Judgement(node, best, Answer(("a2/b1", "d4/b2"), Score(-300), 4)))


def many_mistakes(count):
    """Return mistakes in as many different positions."""
    start = parse_position("7/7/4o2/7/1x5/7/*6 x")
    found = {(after := start.play(move)).key(): after for move in start.legal_moves()}
    return [mistake(each, *sorted(each.legal_moves())[:2]) for each in found.values()][:count]


def log(cards, day, correct=True):
    when = datetime.combine(day, datetime.min.time()).astimezone()
    attempts = frozenset(Attempt(when, card.id, correct) for card in cards)
    Profile().practice.merge(PracticeLog(attempts=attempts))


def cards(day=TODAY, game="blocus"):
    return Deck(Profile(), game, day).cards


def results():
    return [attempt.correct for attempt in Profile().practice.value.attempts]


def solver(game="blocus"):
    return Solver(PracticeSource.open(Profile(), game))


def marked_study(*lines, side=Side.FIRST):
    study = Study(Record(Node(DAISY)), Profile().games.folder, resume=False)
    for line in lines:
        study.play(study.record.root, line.split())
    repertoire.mark(study, study.record.root, side)
    return study


def test_a_review_gives_one_sides_three_costliest_mistakes_once():
    record = Record(Node(parse_position("7/7/4o2/7/1x5/7/*6 x")))
    review = Review(record)
    for value in (0, -900, -300, -900, -100, -900, -600, -900):
        node = record.end
        played, best = sorted(node.position.legal_moves())[-2:]
        answers = Answer((best,), Score(400), 4), Answer((played,), Score(value), 4)
        review.judgements.append(Judgement(node.add(played), *answers))
    for _again in range(2):
        practice.add_review(profile := Profile(), review, Side.FIRST)
    fens = {mistake.fen for mistake in profile.practice.value.mistakes}
    held = [node.ply for node in record.root.main_line() if node.position.fen() in fens]
    assert (held, len(Profile().practice.value.mistakes)) == ([2, 4, 6], 3)


def test_a_move_whose_fault_is_a_repetition_is_not_practised():
    node, there_and_back = Node(DAISY), ["c3d4", "g5f5", "d4c3", "f5g5"]
    for move in there_and_back + there_and_back[:3]:
        node = node.add(move)
    drawing = Answer(("f5g5",), Score(0), 4)
    add(Judgement(node.add("f5g5"), Answer(("f5e5",), Score(400), 4), drawing))
    assert cards(game="abalone") == []


def test_a_position_and_its_mirror_image_in_another_game_are_one_card():
    add(mistake(parse_position(TRAP), "a2/b1", "c3/d4"))
    add(mistake(parse_position("o*3/*4/5/3x1/4* x"), "e2/d1", "c3/b4"), day="2021.01.01")
    assert (len(cards()), len(cards(game="abalone"))) == (1, 0)


@pytest.mark.parametrize("backend_name", ["", "python"])
def test_a_mistake_comes_back_turned_and_any_good_move_solves_it(monkeypatch, backend_name):
    monkeypatch.setenv("BLOCUS_BACKEND", backend_name)
    add_trap()
    position = parse_position((practising := solver()).state.fen)
    assert (position.fen() != TRAP, position.key()) == (True, parse_position(TRAP).key())
    stored = practising.source.exercise.solution(practising.controller.node)
    wins = [move for move in position.legal_moves() if position.play(move).outcome()]
    assert stored in wins
    practising.play(min(set(wins) - {stored}))
    assert results() == []  # The engine is still looking.
    practising.wait(1)
    assert (practising.state.feedback.solved, results(), cards()) == (True, [True], [])
    assert practising.state.feedback.text
    assert practising.command("Finish") == routes.GoBack()


def test_every_abalone_move_has_its_image_and_the_image_changes_with_each_visit():
    position = DAISY.play("a1b2").play("i5h5").play("c3d4")
    moves = sorted(position.legal_moves())
    for move in moves:
        profile = Profile()
        profile.practice.update(lambda _old: PracticeLog())
        add(mistake(position, moves[moves.index(move) - 1], move))
        exercise = cards(game="abalone")[0].exercise
        shown, answer = exercise.start.position, exercise.solution(exercise.start)
        assert answer in shown.legal_moves()
        assert shown.play(answer).key() == position.play(move).key()
    log(cards(game="abalone"), TODAY - timedelta(1), correct=False)
    assert cards(game="abalone")[0].exercise.start.position not in (position, shown)


def test_the_old_move_is_refused_with_a_reason_and_only_the_first_result_counts():
    add_trap()
    practising = solver()
    position, old = parse_position(practising.state.fen), parse_position(TRAP).play("a2/b1")
    assert not practising.command("Analyse")
    practising.play(next(m for m in position.legal_moves() if position.play(m).key() == old.key()))
    practising.wait(1)
    assert (practising.state.feedback.correct, results()) == (False, [False])
    assert practising.state.feedback.text
    practising.press("Try again")
    practising.solve()
    practising.wait(1)
    assert (practising.state.feedback.solved, results()) == (True, [False])
    assert (len(cards()), len(cards(TODAY + timedelta(1)))) == (0, 1)


def test_a_hint_is_a_failure_and_a_skipped_position_stays_due():
    add(*many_mistakes(2))
    solver().press("Next", "Hint")
    assert (results(), len(cards())) == ([False], 1)


def test_the_intervals_grow_with_each_success_and_shrink_at_a_failure():
    add_trap()
    day, gaps = TODAY, []
    for correct in (True, True, True, False):
        log(cards(day), day, correct)
        gaps.append(next(n for n in range(1, 99) if cards(day + timedelta(n))))
        day += timedelta(gaps[-1])
    assert gaps == [2, 11, 46, 3]


def test_many_mistakes_come_a_few_a_day_and_the_latest_game_first():
    latest, *others = many_mistakes(100)
    add(*others)
    add(latest, day="2020.01.02")
    assert cards()[0].exercise.start.position.key() == latest.node.parent.position.key()
    log(cards()[:5], TODAY)
    assert len(cards()) == 3
    for day in range(1, 13):
        log(cards(TODAY + timedelta(day)), TODAY + timedelta(day))
    later = TODAY + timedelta(400)
    log(backlog := cards(later), later)
    assert (len(backlog), cards(later)) == (25, [])


def test_an_attempt_under_a_wrong_clock_hides_nothing():
    add_trap()
    log(cards(), TODAY + timedelta(3000))
    assert len(cards()) == 1


def test_two_running_copies_keep_both_their_attempts_and_a_merge_is_a_union():
    add(*many_mistakes(2))
    one, other = solver(), solver()
    other.press("Next")
    one.press("Hint")
    other.press("Hint")
    store = Profile().practice
    both = store.value
    store.merge(PracticeLog(attempts=frozenset([min(both.attempts)])))
    assert (results(), Profile().practice.value) == ([False, False], both)


def test_a_damaged_entry_costs_only_itself():
    add(*many_mistakes(4))
    path = Profile().games.folder / "practice.json"
    fields = json.loads(path.read_text())
    assert fields["format"] == 1
    fields["mistakes"][0][2], fields["mistakes"][1][3], fields["mistakes"][2] = "?", "pv z9", 7
    path.write_text(json.dumps(fields | {"attempts": [["never", "0", True]]}))
    assert len(cards()) == 1


def test_the_positions_of_an_open_rated_game_never_show():
    marked_study("a1b2 i5h5 a2b3")
    text = f'[Game "Abalone"]\n[FEN "{DAISY.fen()}"]\n[SecondLevel "1"]\n\n1. a1b2 a5b5 *'
    game = RatedGame.of(next(read_text(text)), "game.pgn")
    Profile().rated.keep(game, None)
    assert [card.exercise.start.ply for card in cards(game="abalone")] == [2]
    Profile().rated.forget(game.game_id)
    assert [card.exercise.start.ply for card in cards(game="abalone")] == [0, 2]


def test_a_repertoire_accepts_each_of_its_moves_but_not_one_marked_as_bad():
    study = marked_study("a1b2 i5h5 a2b3", "a2b3", "c2d3 i5h5 c3d4")
    study.mark(study.record.root.find("c2d3"), "?")
    study.comment(study.record.root.find("a2b3"), "Quieter.")
    exercise, _second = (card.exercise for card in cards(game="abalone"))
    said = {move: exercise.judge(Node(DAISY).add(move)) for move in DAISY.legal_moves()}
    assert {move for move in said if said[move].correct} == {"a1b2", "i9h8", "a2b3", "i8h7"}
    assert said["a2b3"].text == "That is in your repertoire. Quieter."
    assert said["c2d3"].text == "c2d3 is not in your repertoire, which plays a1b2 here."


def test_a_transposition_is_one_card_with_the_moves_of_both_lines():
    marked_study("a1b2 i5h5 i8h7 a5b5", side=Side.SECOND)
    marked_study("i8h7 i5h5 a1b2 a4b4", side=Side.SECOND)
    (last,) = (c.exercise for c in cards(game="abalone") if c.exercise.start.ply == 3)
    for move in ("a5b5", "a4b4"):
        assert last.judge(Node(last.start.position).add(move)).correct


def test_a_repertoire_follows_its_study():
    study = marked_study("a1b2 i5h5 a2b3")
    root = study.record.root
    log(cards(game="abalone")[:1], TODAY)
    study.tag(root, "Title", "Daisy")
    assert [card.exercise.title() for card in cards(game="abalone")] == ["Daisy"]
    study.play(root, ["a1b2", "a5b5", "a2b3"])
    assert len(cards(game="abalone")) == 2
    study.delete(root.next.next)
    assert len(cards(game="abalone")) == 1
    repertoire.mark(study, root, None)
    assert cards(game="abalone") == []
    study.undo()
    assert (repertoire.side_of(study.record), len(cards(game="abalone"))) == (Side.FIRST, 1)
    study.file.path.unlink()
    assert cards(game="abalone") == []


def test_the_studys_tools_mark_a_repertoire_for_either_side_and_stop_it():
    player = Player(Record(Node(DAISY)))
    player.do(Play(("a1b2", "i5h5", "a2b3")))
    assert "Stop practising" not in player.tools
    for label, plies in (
        ("Practise as Black", [0, 2]),
        ("Practise as White", [1]),
        ("Stop practising", []),
    ):
        player.do(label)
        assert [card.exercise.start.ply for card in cards(game="abalone")] == plies
        assert label not in player.tools


def test_home_and_the_list_of_lessons_say_what_is_due():
    home = HomeController(profile := Profile(), Setup(game="abalone"))
    assert (home.state().due, home.state().cards[1][1]) == (0, "Your mistakes come back here")
    assert PracticeSource.open(profile, "abalone") is None
    assert not LessonList.of(profile, "abalone").practise.command
    marked_study("a1b2 i5h5 a2b3")
    found = mistake(DAISY.play("a1b2"), "i5h5", "a5b5")
    practice.add_mistakes(profile, Record(found.node.parent), [found])
    tool, detail = home.state().cards[1]
    assert (home.state().due, tool.command) == (3, routes.Practice("abalone"))
    assert detail == "1 from your mistakes, 2 from your repertoire"
    log(cards(game="abalone"), TODAY)
    assert LessonList.of(profile, "abalone").due.detail == "More in 2 days"
