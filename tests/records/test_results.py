import pytest

from game.records import read_text
from game.records.commands import prose
from game.rules import Ending
from tests.support import one_record

GAME = '[Variant "belgian"]\n[Result "{}"]\n[Termination "{}"]\n\n1. a1b2 i5h5\n'


@pytest.mark.parametrize(
    ("stated", "termination", "result", "ending"),
    [
        ("*", "Match nul", "1/2-1/2", Ending.DECLARED),
        ("*", "Draw by agreement", "1/2-1/2", Ending.AGREEMENT),
        ("*", "Draw refused", "*", None),
        ("*", "Partie annulée", "*", None),
        ("*", "Abandon", "*", None),
        ("1-0", "Time forfeit", "1-0", Ending.TIME),
        ("0-1", "Au temps", "0-1", Ending.TIME),
        ("0-1", "White won on time", "0-1", Ending.TIME),
        ("0-1", "Abandon", "0-1", Ending.RESIGNATION),
        ("1-0", "White resigns", "1-0", Ending.RESIGNATION),
        ("1-0", "abandoned", "1-0", Ending.DECLARED),
        ("0-0", "both absent", "*", None),
    ],
)
def test_terminations(stated, termination, result, ending):
    record = one_record(GAME.format(stated, termination))
    outcome = record.outcome()
    assert (record.result, outcome and outcome.ending) == (result, ending)
    assert record.tags["Termination"] == termination


@pytest.mark.parametrize(("stated", "score"), [("0-0", "0-0"), ("0 – 0", "0:0"), ("*", "6-4")])
def test_a_score_does_not_leak_into_the_next_game(stated, score):
    first, second = read_text(f"{GAME.format(stated, '')}\n{score}\n\n{GAME.format('1-0', '')}")
    assert prose(second.root) == ""
    assert (first.tags.get("Termination") or prose(first.end)) in ("double forfeit", "6-4")


@pytest.mark.parametrize(("stated", "warnings"), [("1/2-1/2", 1), ("1-0", 1), ("0-1", 0), ("*", 0)])
def test_a_result_that_the_board_contradicts_gets_a_warning(stated, warnings):
    record = one_record(f'[Size "3"] 1. a1 b2 2. a2/b1 a1/b2 3. a3/b3 a2/a1 {stated}')
    assert (record.result, len(record.warnings)) == ("0-1", warnings)
