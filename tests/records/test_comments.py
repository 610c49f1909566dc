"""A comment comes back as it was typed."""

import pytest

from game.records import write_record
from game.records.commands import Drawing, paragraphs, toggle_drawing
from game.rules import Cell
from tests.support import main_moves, one_record


@pytest.mark.parametrize("ply", [0, 1, 2])
@pytest.mark.parametrize(
    "text",
    ["one\n\ntwo\n\n\nthree", "x" * 75 + "\n\ny", "the set {b2, c2} }{", r"\u007d \u005c C:\users"],
)
def test_blank_lines_and_braces_survive_writing(text, ply):
    record = one_record('[Size "7"] 1. a1 {[%clk 0:01:00]} c3 *')
    node = record.end.path()[ply]
    node.comment(text)
    toggle_drawing(node, Drawing("G", Cell(0, 0), Cell(1, 1)))
    again = one_record(write_record(record))
    assert "\n".join(paragraphs(again.end.path()[ply])) == text
    assert (main_moves(again), again.warnings) == (["a1", "c3"], ())
    assert write_record(again) == write_record(record)


def test_the_paragraphs_of_another_program_s_comment_stay_apart():
    record = one_record('[Size "7"]\n\n1. a1 {one\nline\n \ntwo} c3 {} *')
    assert [paragraphs(node) for node in record.end.path()] == [[], ["one line", "", "two"], []]
    assert record.end.comments == ()
