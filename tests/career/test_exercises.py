import pytest

from game.career.curriculum import lessons_of
from game.records import Node
from game.rules import GAMES, Cell, Side
from game.study.game_insights import draft_of
from tests.support import STARTS


def tried(node, move):
    return Node(node.position.play(move), node, move)


@pytest.mark.parametrize("game", GAMES)
def test_each_lesson_can_be_solved_and_advises_when_it_is_not(game):
    assert len(lessons_of(game)) == 6
    for lesson in lessons_of(game):
        feedbacks = [
            lesson.judge(tried(lesson.start, m)) for m in lesson.start.position.legal_moves()
        ]
        assert any(feedback.correct for feedback in feedbacks)
        assert all(feedback.text for feedback in feedbacks)


def test_the_first_lesson_accepts_exactly_the_cells_that_it_asks_for():
    lesson = lessons_of("blocus")[0]
    assert "where it has eight neighbours" in lesson.instruction(lesson.start)
    moves = lesson.start.position.legal_moves()
    accepted = {move for move in moves if lesson.judge(tried(lesson.start, move)).correct}
    assert accepted == {letter + digit for letter in "bcd" for digit in "234"}


def test_abalones_last_lesson_is_won_at_three_marbles_like_the_ladder():
    lesson = lessons_of("abalone")[-1]
    position = lesson.start.position
    assert (position.goal, position.won(Side.FIRST)) == (3, 2)
    assert "Push a third" in lesson.instruction(lesson.start)


def test_the_editor_says_why_a_position_cannot_be_played():
    draft = draft_of(STARTS["blocus-3"])
    draft.paint(Cell(0, 0), Side.SECOND, erase=False)
    assert "placed before" in draft.problem()
    for cell, brush in ((Cell(2, 2), Side.FIRST), (Cell(1, 2), Side.FIRST), (Cell(1, 1), None)):
        draft.paint(cell, brush, erase=False)
    assert (draft.position.fen(), draft.problem()) == ("1x1/1*1/o2 x", None)
    draft = draft_of(STARTS["abalone-standard"])
    draft.paint(Cell(4, 4), Side.FIRST, erase=False)
    assert "14 marbles at most" in draft.problem()
    draft.clear()
    assert "no move" in draft.problem()
