"""Each Abalone motif, from stated lines. A line is written as its score, then its moves."""

import pytest

from game.coach.motifs import motifs
from game.coach.reasons import Voice, explain
from game.study.judgement import Judgement
from tests.coach.test_blocus_motifs import answer, assert_same_in_french, judged
from tests.support import played
from tools.measure.claims import verdicts
from tools.measure.claims.abalone import CHECKS
from tools.measure.reasons import claim

YOU = Voice(None, "Ana")
# fmt: off
GREEDY = (
    "2s2/2sSS1/1SSsSS1/ssSSSS2/1Sssss3/1s1sSSS1/2ss3/2s3/5 0 0 b",
    "cp -130 f7g7 c4d4 i7h7 d4e4 h4h5 g4f4",
    "cp 392 d7d6 c3c2 g7h7 f2e1 h8h7 e1d1",
)
MISTAKES = [
    ("greedy-ejection", *GREEDY, "g4",
     "f7g7 ejects i7, but that takes a turn and draws marbles to the edge. After d7d6, that"
     " marble falls anyway. Ana wins the marble on g4 in return."),
    ("hasty-push", "3SS/sssSSS/1sssSS1/3s4/9/3SS3/1SSSss1/SS1sss/3ss 0 0 w",
     "cp -187 g4g5 i9h8 h6g6 c2c3 c6c7d6 b2c3 b5c6",
     "cp 6 a5b5 i9h8 c5c6d6 g7g8f7 b6b5 b1c2", "g7",
     "g4g5 pushes, but leaves g7 open from the side, where Ana pushes with i9h8."),
    ("missed-ejection", "s4/6/7/8/sSS6/8/7/6/s4 5 0 b", "cp 200 e2e3 e1d1", "mate 1 e3e2", "e1",
     "e3e2 ejects e1 and wins the game at once."),
    ("marble-left", "5/6/7/8/Sss6/8/2SSS2/6/1ss2 0 5 b", "mate -1 c3c4 e3e2", "cp 0 e1d1 e2e3",
     "e1 e2 e3",
     "The marble on e1 was in danger, and e3e2 ejects it. That marble decides the game. After e1d1"
     " it is safe."),
    ("marble-left", "5/6/7/8/1ss6/S7/2SSS2/6/1ss2 0 0 b", "cp -200 d1e1 e3e2", "cp 0 d1d2 e2e3",
     "e1 e2 e3", "d1e1 exposes the marble on e1, and e3e2 ejects it. After d1d2 it is safe."),
    ("centre-lost", "2S2/1sSS2/1s2s2/2s1SSs1/1Ss1Ssss1/1S2sS1s/4S2/S1S2s/1S3 2 1 b",
     "cp 69 f7g8 e7e6 i7h7 f8f7 h6h7g5 g4f4",
     "cp 329 i7h6 e8e7 a2b3 g7g6 b3c4c3 d5e6", "d4 d5 e4 e5 e6 f5 f6",
     "i7h6 heads for the centre faster than f7g8. In the end Ana holds 5 of the 7 central"
     " cells, against 2 after i7h6."),
    ("driven-off", "1S3/4S1/s2S3/2sS1S2/3S5/S1ssSsS1/2ssS1s/1Ss2s/2Ss1 3 2 b",
     "cp 28 g6f5 c2c3 b2c2 c3b3 h8g8 a3a4b4",
     "cp 188 a3b4 c3c4 h8g8 c7b6 g8f7 b6b5", "a3",
     "Ana closes in on the marble on a3, then ejects it with c3b3. a3b4 avoids that."),
    ("driven-off", "s2S1/1sssSS/1ss1SS1/1s2S3/4S4/8/1SS1ss1/SSSsss/SS1ss 3 3 b 4 3",
     "cp -600 e5f6e6 h5h6 a1b2 h6h7",
     "cp 0 a1b2 h5h6 h9g8 b4c5", "h8 h9",
     "Ana pushes the marble on h8 with h5h6, then ejects it with h6h7. a1b2 avoids that. On the"
     " way, h5h6 ejects h9 too."),
    ("greedy-ejection", "1S1sS/1ss1s1/2ssSS1/5S2/3sSS3/1Sss4/1SSSss1/3s2/S4 2 2 w",
     "cp 155 g6h6 c2c3 c6c7d6 g8f7 g5h6g6 g7f6",
     "cp 321 c5c6d5 c2c3 g6h6 i9h9 i6h6 g7f6", "i6",
     "g6h6 ejects i6, but that takes a turn and draws marbles to the edge. After c5c6d5, that"
     " marble falls anyway. In the end Ana has 3 marbles outside the main group, against 5"
     " after c5c6d5."),
    ("group-cut", "5/1sss2/S1ss3/SSS3s1/3S5/2SS4/2sss2/1SSss1/5 3 5 b",
     "cp -832 b3a2 h6g5 a2b2 g5f4 c2d3 g6h7g5",
     "cp -371 g3f3 g5g6f5 f4e4 a4b5 b3c4 b5c5", "e3",
     "After h6g5, Ana pushes into e3 with g5f4. That cuts 3 of your marbles off from the rest."
     " g3f3 prevents it."),
    ("gap-left", "3S1/sssS1S/1sssSS1/3sS3/4S4/3S4/1SS1ss1/SSSsss/1S1ss 0 0 w",
     "cp -185 h4g4 a2b3 a5b5 h9g8 h5g4 g8f7",
     "cp -68 b4c5c4 c2c3 h6g6 g7g8f7 a5b6 a2b2", "c4",
     "b4c5c4 would fill c4. Now Ana moves in with a2b3. In the end Ana has 0 marbles outside the"
     " main group, against 3 after b4c5c4."),
    ("ignored-push", "1sS2/2SS2/1s5/1SsssS2/1S1Sss3/3SSss1/5s1/SSS1ss/1S3 2 1 b",
     "cp -30 e4d3 f6e5 a2b2 g4f4 f3e3 f4e4",
     "cp 194 f3e3 d7e7 b3c3 f4f5 i7h6 e5f5", "d4 e5 f6",
     "Ana was threatening to push d4 with f6e5, and e4d3 lets it happen. That push takes d4,"
     " in the centre. In the end you hold 1 of the 7 central cells, against 3 after f3e3. After"
     " f3e3 it would not pay."),
    ("into-push", "ss1S1/1s1SS1/2sSS2/2ss1S2/3sS4/8/1SS1ss1/SSSsss/SS1ss 0 0 b",
     "cp -79 b3c4 a4b4 a1b1 f5e4 a2b3 i5h5 b3c3",
     "cp 285 a1b2 c5c6d5 a2b3 d6d5 c2c3 f4f5", "a4 b4 c4",
     "b3c4 leaves c4 facing a longer line, and Ana pushes with a4b4. In the end Ana has 3"
     " marbles on the edge, against 5 after a1b2."),
    ("left-behind", "ss1S1/1s1SS1/1s1sSS1/2ssSS2/9/8/1SS1ss1/SSSsss/SS1ss 0 0 b",
     "cp -80 f6e5 a5b5 b3c3c4 c6c5 g8g7 a4b4",
     "cp 117 a1b2 b4c5c4 c2c3 h5i6g5 g7f6 h6g6", "a1",
     "a1b2 brings a1 in from the edge, which f6e5 does not. In the end you have 4 marbles on"
     " the edge, against 3 after a1b2."),
    ("marble-left", "1s1SS/s1s3/ssSSS2/3sSS2/4s4/2Sss3/2SS3/SSSsss/1S1ss 0 0 w",
     "cp -486 b4c5 g7g6 b5b6c6 b1c2 g3f3 a2b3",
     "cp -45 d5e5 c3c4 a5b5 i8i9h8 h6g5 d3e4", "g3 g4 g5 g6 g7",
     "The marble on g3 was in danger, and g7g6 ejects it. After d5e5 it is safe."),
    ("missed-attack", "SS3/s1sS1S/2S4/2S1ss2/3ss2S1/3s2s1/S1S1Ss1/4s1/S4 4 3 b",
     "cp -293 f4f5 b5c6 f9f8 h4h5 h7g6 c6d7d6",
     "cp -39 f4g5 b5c6 f9f8 d7e8d6 g5h6 h4g4", "h6",
     "f4g5 goes after the marble on h6, which g5h6 then ejects. After f4f5 it gets away."),
    ("missed-ejection", "ss2S/SssSS1/3S3/1s1ss3/4ssS2/3sS3/S1S1S2/1S4/5 4 3 w",
     "cp 72 h6i7 h4g4 h5i6g5 h8h7 e6e5 h6g6",
     "cp 421 h6h5 b2c3b3 h4h5g4 h7g6 f3g4e3 h8i9g8", "h4",
     "h6h5 ejects h4. After h6i7, that marble gets away."),
    ("missed-push", "1s1SS/s1s3/1ssSSS1/3sSS2/4s4/3Sss2/1SS1s2/SSSsss/1S1s1 0 0 w",
     "cp -152 c5b5 a2b3 g4g5f3 i8i9h7 d6d5 h8g8",
     "cp 184 a4b4 f7f6 b4c4 b1c1 b6c6 i8i9h7", "d4",
     "a4b4 lines up a push on d4, which follows with b4c4. That push splits Ana's marbles. In"
     " the end you have 5 marbles on the edge, against 2 after a4b4."),
    ("slow-move", "5/2ss2/4Ss1/1s1s4/3s3S1/3SSs2/1S1ssSS/1SSs2/S1S2 4 3 b",
     "cp -82 b2b3 b5c5 a1b2 d6d5 a3b4 f3e3",
     "cp 305 a1b2 e4f5e5 b2b3 h7g6 d4d5 h6g6", "d4",
     "b2b3 gives Ana time to line up with b5c5, then push d4 with d6d5. That push takes d4, in"
     " the centre."),
    ("weakened-line", "ss1S1/s2s2/3ssS1/4SSS1/4S2s1/3SSss1/1S1sss1/2SSSs/5 1 2 w",
     "cp 7 d7c6 d4d5 c6b5 g8f7 g6h7 c2b2 b6c6",
     "cp 256 b6c6 e5f6 g6h7 c2d3 e8d8 g8g7", "d6 d7",
     "The marble on d7 was backing up d6. Without it, Ana pushes with d4d5. In the end Ana has"
     " 3 marbles outside the main group, against 6 after b6c6."),
]
# fmt: on
each_mistake = pytest.mark.parametrize(
    ("motif", "fen", "line", "better", "cells", "text"), MISTAKES, ids=[m[0] for m in MISTAKES]
)


def checked(judgement, **changes):
    said = claim(judgement, explain(judgement, Voice("Mover", "Opponent")))._replace(**changes)
    return [verdict for _, verdict in verdicts(said, CHECKS)]


def test_every_motif_has_an_example():
    assert {mistake[0] for mistake in MISTAKES} == set(motifs("abalone"))


@each_mistake
def test_a_mistake_gets_its_motif_its_cells_and_a_true_sentence(
    motif, fen, line, better, cells, text
):
    judgement = judged(fen, line, better)
    reason = explain(judgement, YOU)
    assert (reason.motif, reason.text) == (motif, text)
    assert sorted(map(str, reason.cells)) == cells.split()
    assert reason.line[:1] == (line.split()[3],)
    assert set(checked(judgement)) == {"true"}


@each_mistake
def test_french_names_the_same_cells_and_sides(motif, fen, line, better, cells, text):
    assert_same_in_french(judged(fen, line, better))


def test_a_marble_dropped_in_a_lost_game_is_named():
    fen = "5/6/7/8/Sss6/8/2SSS2/6/1ss2 0 4 b"
    reason = explain(judged(fen, "cp -1900 c3c4 e3e2", "cp -1700 e1d1 e2e3"), YOU)
    assert reason.text.startswith("The marble on e1 was in danger, and e3e2 ejects it.")


def test_a_marble_that_falls_in_both_lines_is_not_blamed_on_the_move():
    fen = "5/6/7/8/Sss6/8/2SSS2/6/1ss2 0 0 b"
    assert explain(judged(fen, "cp -300 c3d4 e3e2", "cp 0 c5d5 e3e2")).motif is None


@pytest.mark.parametrize(
    "text",
    [
        "f7g7 ejects h4, but that takes a turn and draws marbles to the edge.",
        "Opponent wins the marble on f5 in return.",
        "d7d6 pushes d5.",
        "In the end Mover has 9 marbles on the edge, against 1 after d7d6.",
        "f7g7 leaves f5 cut off from Mover's main group.",
    ],
)
def test_the_check_of_claims_refuses_what_is_false(text):
    assert checked(judged(*GREEDY), text=text) == ["false"]


def test_a_draw_by_repetition_is_told_as_such():
    node = played("5/6/7/8/9/8/2SSS2/6/1ss2 0 0 b", "c3d3 a2b2 d3c3 b2a2 c3d3 a2b2 d3c3")
    judgement = Judgement(node, answer("cp 300 d3d4 b2a2"), answer("cp -40 d3c3 b2a2"))
    assert explain(judgement).text == "d3c3 lets the game end in a draw. d3d4 plays on for a win."
