import pytest

from game.ui.art import lettering, typefaces


def drawn(text):
    return lettering.line(60, 30, text, 20, False).tobytes()


@pytest.mark.parametrize("letters", ["棋圍", "ひカ", "한글", "שם", "عم", "กข", "🙂🎉", "Жğ"])
def test_no_script_is_drawn_as_boxes(letters):
    assert len({*map(drawn, letters), drawn("\U0010fffe"), drawn("")}) == 4


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Zoé 李 🙂", "Zoé 李 🙂"),
        ("vs דן 12", "vs 12 ןד"),
        ("\u2067דן (א)\u2069", "(א) ןד"),
        ("عمر", "\ufeae\ufee4\ufecb"),
    ],
)
def test_letters_are_joined_and_put_in_reading_order(text, order):
    assert "".join(piece for _face, piece, _width in typefaces.pieces(text, False)) == order


def test_a_text_without_spaces_is_wrapped_whole():
    text = "这是一个很长的评论" * 5
    lines = lettering.wrapped(text, 20, False, 200, 10)
    assert "".join(lines) == text
    assert [len(line) for line in lines] == [10, 10, 10, 10, 5]
