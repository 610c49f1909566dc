"""Each Blocus motif, from stated lines. A line is written as its score, then its moves."""

import re

import pytest

from game.coach.motifs import motifs
from game.coach.reasons import Voice, explain
from game.engine.ugi.query import Answer
from game.i18n import speaking
from game.rules import Side
from game.study.judgement import Judgement
from tests.support import STARTS, played, random_game
from tools.measure.claims import verdicts
from tools.measure.claims.blocus import CHECKS
from tools.measure.claims.blocus_traps import is_trapped
from tools.measure.reasons import claim

YOU = Voice(None, "Blue")
DEAD_END = (
    "7/4*2/5*1/4**1/2***2/2**x*1/3o3 x",
    "mate -3 f3/e2 e1/g4 g2/d1 f1/g3 g1/f3 g2/f1",
    "cp 19993 e1/f3 c1/f1 d1/b2 b1/c1 e2/a2 a1/d1 e1/b1",
)
# fmt: off
MISTAKES = [
    ("dead-end", *DEAD_END, "f1 f3 g1 g2 g3",
     "The shaded pocket has few ways out. Blue steps to e1 and condemns g4, which shuts you in."
     " You are trapped within 3 turns, whatever you do."),
    ("cut-off", "7/7/4***/2***o1/2*x1*1/3*3/7 o",
     "mate -3 g3/c2 e2/f2 g2/c6 f1/g4 g1/e2 g2/f1",
     "cp -277 e3/b4 c2/f2 d3/a2 b2/e2 c2/a4 b1/a1 b2/d1 c2/b3 b1/a3 c1/d3 b2/a5 b1/a6",
     "d3 e3 f4 g3",
     "g3 is on the side with less room, and Blue cuts you off from the shaded cells. The way"
     " to them was by e3. You are trapped within 3 turns, whatever you do."),
    ("dead-end", "4*2/7/2*4/1****2/1*2**1/x2*3/1*o*1*1 o",
     "mate -2 c2/c1 b2/c3 d3/a3 c2/e2",
     "mate 2 b2/a3 a1/c2 a2/b2",
     "c2 d3",
     "The shaded pocket has few ways out. Blue shuts you in with b2/c3, then c2/e2. You are"
     " trapped within 2 turns, whatever you do."),
    ("edge", "7/7/2*1o2/2*4/2x1*2/1*5/7 x",
     "cp -149 c2/f4 d5/d3 c3/e5 d4/c2 b4/e4 d5/a4 a5/d6 e6/b5 b6/f6 e7/b7 c7/e6 f7/c6",
     "cp 37 d4/g4 d5/f4 e4/d4 e5/c3 d5/d3 e4/d6 e6/g2 d5/g5 e5/b5 e6/e7 d5/f6 e5/b4",
     "b7 c6 c7 d7 e6 e7 f7",
     "c2 is nearer the edge than d4. That lets Blue reach the shaded cells first."),
    ("edge", "7/3*3/*1**3/4*x1/1*o2*1/7/3*3 x",
     "cp -563 g4/b2 d2/f4 f5/d3 c3/e6 f6/d2 c4/f5 e7/b5 d4/d7 f7/c3 e3/f6 g6/f2 e2/g5",
     "cp 37 e3/e5 d3/f2 d4/b1 c3/b4 e3/b5 d3/f4 e2/b2 d2/c4 e3/e1 d3/c3 e2/d2 e3/d3",
     "f4 f5 g3 g5",
     "The edge of the board acts as a wall. From g4 you have 4 exits, against 6 from e3."),
    ("escape", "7/1***3/3***1/1x**1**/1**4/3*o*1/2**3 x",
     "cp -19990 a4/f3 d3/a3",
     "cp 1615 a4/d3 f1/b2",
     "e1 e2 e3 e4 f1 f3 g1 g2 g3",
     "a4/d3 would have shut Blue in the shaded cells. Now Blue gets out by d3."),
    ("few-exits", "7/3*1*1/3**o1/3*1*1/2***2/2*1x*1/7 o",
     "mate -3 g4/d1 f3/f5 g3/g1 g4/f3 g2/g5 g3/f1",
     "cp 1874 e6/f3 e1/d7 f5/f1",
     "g3 g4 g5",
     "From g4 you are easy to hem in: after f3/f5, only 2 exits are left. There was more room on"
     " e6. You are trapped within 3 turns, whatever you do."),
    ("few-exits", "7/3*3/1*1**1*/1**o**1/**x1*2/2***2/1*2*2 o",
     "mate -1 d3/g7 d4/c3",
     "cp 19993 c5/b2 d4/c6 b6/c5 c3/a6 c7/d4 d3/d7 b6/c3",
     "d4",
     "From d3 you have no exit to spare: after d4/c3, none is left."),
    ("key-cell", "2*4/7/3**1*/3**1*/3***1/3*ox1/4*2 x",
     "mate -2 g2/d1 f1/f2 g3/c1 g2/f4",
     "cp 1489 f1/c1 f2/a7 g1/f4 f1/g3 g2/e2 f2/a1 g1/a2 g2/a3 f1/a4 g1/a5 f2/a6 g2/b1",
     "f1",
     "Both pawns could step to f1, and whoever stands there gets more room. Now Blue takes it"
     " first. You are trapped within 2 turns, whatever you do."),
    ("lost-race", "3*2*/5*o/2****1/1*1****/2**1x*/*1****1/2*1*2 x",
     "mate -1 e3/f7 g5/f3",
     "mate 2 g2/f7 g5/f3 f1/g6",
     "f3 g5",
     "Both pawns are running out of room, and every turn counts. g2/f7 would have trapped Blue"
     " first, but e3/f7 is too slow. You are trapped on the next turn."),
    ("missed-trap", "7/3*2*/1**2*1/3**2/1**o***/2**1x*/3***1 x",
     "mate -1 g1/c4 e2/f2",
     "mate 1 e2/c4",
     "e2",
     "e2/c4 would have left Blue no exit, and won at once. Now Blue has time to step to e2."
     " You are trapped on the next turn."),
    ("missed-trap", "7/3*3/1*1**1*/1**o**1/**2*2/1x***2/1*5 x",
     "cp -1474 c3/e1 c5/d4 b2/d7 b6/c3",
     "mate 2 c3/c5 d3/b2 d4/c3",
     "c5 d3",
     "c3/c5 would have trapped Blue within 2 turns, against any defence. Now Blue has time to"
     " step to c5."),
    ("open-gap", "7/1x1*1*1/2*1o2/**1*1**/1*****1/7/7 o",
     "cp -19990 e6/c6 b7/f5 e5/b6 a6/e6 d5/a5 b7/c4 e5/a6 c7/d5 e4/d7 b7/e5",
     "cp 1751 e6/b5 b7/g7 e5/c7 b6/d7 e6/c6",
     "b5 c4 d5 e4 e5",
     "The gap at b5 is Blue's quickest way to the shaded cells. Condemning b5, instead of c6,"
     " would have closed it."),
    ("open-path", "7/2**3/*x**1*1/3**2/1*1*3/o1**3/7 x",
     "cp -19990 c4/c1 a3/b4 b5/a4 b2/b6 a6/c3",
     "cp 19991 c4/b2 b1/b4 b5/a2 c1/c7 b6/d1 b1/a4 b5/a1 c1/b6 a6/b1",
     "b2",
     "Blue's best path goes through b2. Condemning it, instead of c1, would have blocked that"
     " path."),
    ("own-exit", "7/2*1*2/1****2/1o1*3/x1**1*1/*****2/7 o",
     "mate -2 a4/b4 b3/b6 a3/a4 c4/b3",
     "cp 19993 a4/b1 b4/a1 a5/a4 b3/b7 b6/b4 a3/c7 a6/b3",
     "b4",
     "b4 was one of your own exits. Without it, only 2 are left. You are trapped within 2"
     " turns, whatever you do."),
    ("own-exit", "7/4*2/**1***1/2**o2/2**1x1/4**1/4*2 o",
     "cp -19990 e3/g4 e4/c2 f4/c5 e3/f3 g5/f4 d2/f6 g6/c1 e3/f7 g7/d2 e4/g6",
     "cp -321 e3/f6 f4/d1 f3/a6 e3/g4 e4/c1 f3/d2 f4/g2 e3/g3 e4/g5 f3/a1 e3/a2 f4/a3",
     "f1 g1 g2 g3 g4",
     "g4 was your quickest way to the shaded cells, and now it is closed."),
    ("own-exit", "3*3/7/2****1/1*1**2/2**x1*/2*1o2/2*4 o",
     "cp -19992 f3/e1 f2/e3 e2/f4 f3/f2 f1/g4 e2/g2 g1/d2 f3/f1",
     "cp -277 f3/g2 e2/e3 f2/f4 f1/g4 e1/f2 e2/g1 d1/f1 e1/f3 d2/a1 d1/a2 e2/a3 e1/a4",
     "e1",
     "Your own best path went through e1, and now it is closed."),
    ("own-exit", "3o/4/**2/1x*1 x",
     "mate -1 a1/b1 c3/d1",
     "cp 0 a1/d3 c3/d1 b1/d4 b3/c3",
     "b1",
     "b1 was your last exit. You are trapped on the next turn."),
    ("smaller-room", "2**3/1x1*3/2o*1*1/1**1*2/*1**1**/7/7 o",
     "cp -1720 d4/c6 c5/e3 e5/d4 b6/f6 e6/a6",
     "cp 1475 d4/b5 c5/d2 e3/d4 b6/e1 f4/a5",
     "e5 e6 e7 f4 f6 f7 g4 g5 g6 g7",
     "The wall closes at d4. That leaves you 9 free cells in the shaded room, while Blue has"
     " 22."),
    ("wasted-cell", "3*3/1**x1**/3*1*1/*1*4/2o1***/2**3/7 x",
     "mate -3 e7/b1 d4/d6 f7/c3 d3/e6 e7/e2 d4/f7",
     "cp -1915 e7/b3 b2/d6 e6/c3 a3/e5 e7/b1 b2/f7 e6/c1 a3/e7",
     "b1 b3",
     "Blue does not need to go near b1, so condemning it gains nothing. Condemning b3 would"
     " have taken an exit along Blue's path. You are trapped within 3 turns, whatever you do."),
]
# fmt: on
each_mistake = pytest.mark.parametrize(
    ("motif", "fen", "line", "better", "cells", "text"), MISTAKES, ids=[m[0] for m in MISTAKES]
)


def answer(text):
    kind, value, *moves = text.split()
    return Answer.read(f"info depth 5 score {kind} {value} pv {' '.join(moves)}")


def judged(fen, line, better, same_step=None):
    node = played(fen, answer(line).move)
    return Judgement(node, answer(better), answer(line), same_step and answer(same_step))


def checked(judgement, **changes):
    reason = explain(judgement, Voice("Mover", "Opponent"))
    return [
        verdict for _, verdict in verdicts(claim(judgement, reason)._replace(**changes), CHECKS)
    ]


def assert_same_in_french(judgement):
    """Check that both languages name the same cells, counts and sides, in every voice."""
    for voice in (YOU, Voice("Ana", None), Voice("Ana", "Bob")):
        english = explain(judgement, voice)
        with speaking("fr"):
            french = explain(judgement, voice)
        for said, translated in ((english.title, french.title), (english.text, french.text)):
            named = [set(re.findall(r"Ana|Bob|Blue|[a-i]?\d+", it)) for it in (said, translated)]
            assert said != translated
            assert named[0] == named[1]
            assert ("you" in said.lower()) == bool(re.search("vous|votre|vos", translated.lower()))


def test_every_motif_has_an_example():
    assert {mistake[0] for mistake in MISTAKES} == set(motifs("blocus"))


@each_mistake
def test_a_mistake_gets_its_motif_its_cells_and_a_true_sentence(
    motif, fen, line, better, cells, text
):
    judgement = judged(fen, line, better)
    reason = explain(judgement, YOU)
    assert (reason.motif, reason.text) == (motif, text)
    assert sorted(map(str, reason.cells)) == cells.split()
    assert reason.line
    assert line.split()[3:][: len(reason.line)] == list(reason.line)
    assert set(checked(judgement)) == {"true"}


@each_mistake
def test_french_names_the_same_cells_and_sides(motif, fen, line, better, cells, text):
    assert_same_in_french(judged(fen, line, better))


def test_a_reason_addresses_either_side_or_neither():
    voices = (YOU, Voice("Vex", None), None)
    assert [explain(judged(*DEAD_END), voice).text[35:].split(".")[:2] for voice in voices] == [
        [" Blue steps to e1 and condemns g4, which shuts you in",
         " You are trapped within 3 turns, whatever you do"],
        [" You step to e1 and condemn g4, which shuts Vex in",
         " Vex is trapped within 3 turns, against any defence"],
        [" Blue steps to e1 and condemns g4, which shuts Amber in",
         " Amber is trapped within 3 turns, against any defence"],
    ]  # fmt: skip


def test_a_trap_is_announced_only_with_a_proof():
    fen, line, better = DEAD_END
    reason = explain(judged(fen, line.replace("mate -3", "cp -19990"), better), YOU)
    assert reason.motif == "dead-end"
    assert reason.text.endswith("which shuts you in.")


def test_a_motif_that_also_holds_after_the_better_move_is_not_given():
    fen, line = "2**3/1x1*3/2o*1*1/1**1*2/*1**1**/7/7 o", "cp -1720 d4/c6 c5/e3 e5/d4 b6/f6"
    assert explain(judged(fen, line, "cp 0 d4/a1 c5/a2 e3/b1 d4/c1")).motif == "smaller-room"
    assert explain(judged(fen, line, "cp 0 d4/a1 c5/e3 e5/d4 b6/c6")).motif is None


def test_a_move_with_no_motif_is_told_what_it_costs():
    fen = "7/7/7/3o3/7/7/3x3 x"  # The two lines are mirror images.
    reason = explain(judged(fen, "cp -400 d2/c5 e5/a7 d3/a6", "cp 0 d2/e5 c5/g7 d3/g6"), YOU)
    assert (reason.motif, reason.title) == (None, "You had a stronger move")
    assert reason.text.startswith("No single threat explains it. d2/e5 keeps a 50% chance")


@pytest.mark.parametrize(("score", "better"), [("cp 19989", "c4/b2"), ("cp -19980", "b6/b2")])
def test_the_condemned_cell_is_blamed_only_if_the_step_was_good_enough(score, better):
    fen, line = "7/2**3/*x**1*1/3**2/1*1*3/o1**3/7 x", "cp -19990 c4/c1 a3/b4 b5/a4 b2/b6 a6/c3"
    reason = explain(judged(fen, line, "cp 19991 b6/b2 a3/a7", f"{score} c4/b2 b1/b4 b5/a2"))
    assert reason.better[0] == better
    assert (reason.motif == "open-path") == (better == "c4/b2")


def test_the_check_of_claims_refuses_what_is_false():
    judgement = judged(*DEAD_END)
    assert checked(judgement, cells=frozenset(["f3", "g3"])) == ["false", "false", "true"]
    text = "Mover is trapped within 2 turns, against any defence. It is bad."
    assert checked(judgement, text=text) == ["false", "unknown"]


def test_the_check_of_traps_proves_only_what_trying_every_move_proves():
    def trapped(position, side, turns):
        if position.outcome() or (position.side != side and not turns):
            return position.side == side
        after = map(position.play, position.legal_moves())
        if position.side == side:
            return bool(turns) and all(trapped(it, side, turns) for it in after)
        return any(trapped(it, side, turns - 1) for it in after)

    games = (random_game(STARTS["blocus-4"], seed) for seed in range(40))
    endings = [node.position for game in games for node in game.path()[8:]]
    proved = [(it, side) for it in endings for side in Side if is_trapped(it, side, 2)]
    assert len(proved) > 30
    assert all(trapped(position, side, 2) for position, side in proved)
