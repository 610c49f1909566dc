from xml.etree import ElementTree

import pytest
from PIL import Image

from game.rules import GAMES, parse_position
from tests.support import STARTS, blocus

FEN = "2o/1*1/x2 x"
RECORD = '[Size "3"] 1. a1 c3 {[%cal Ra1b2,Ga1i9] [%csl Bb1]} 2. b2/c2 *'


@pytest.mark.parametrize("name", STARTS)
def test_a_notebook_gets_a_picture_with_the_coordinates(name):
    position = STARTS[name]
    root = ElementTree.fromstring(position._repr_svg_())
    labels = [text.text for text in root.iter("{http://www.w3.org/2000/svg}text")]
    size = len(position.rows)
    assert sorted(labels) == sorted("123456789"[:size] + "abcdefghi"[:size])


def test_a_cell_is_read_by_its_name():
    assert [parse_position(FEN).at(cell) for cell in ("a1", "B2", "c3", "c1")] == [*"x*o."]
    assert [GAMES["abalone"].start().at(cell) for cell in ("a1", "e5", "i9")] == [*"b.w"]
    for position, cell in ((parse_position(FEN), "d1"), (GAMES["abalone"].start(), "a9")):
        with pytest.raises(ValueError, match=f"'{cell}' is not a cell of this board"):
            position.at(cell)


@pytest.mark.parametrize("turned", [False, True])
def test_the_png_shows_each_cell_where_it_belongs(tmp_path, turned):
    file = tmp_path / "board.PNG"
    blocus("diagram", *FEN.split(), "--output", file, *["--turned"] * turned)
    with Image.open(file) as image:
        upright = image.convert("RGB").rotate(180 * turned)
    colours = [upright.getpixel(at) for at in ((360, 900), (600, 600), (960, 300), (900, 900))]
    assert colours == [(255, 180, 60), (57, 65, 90), (42, 143, 212), (213, 219, 235)]


def test_a_record_is_drawn_with_its_own_marks_and_the_command_s(tmp_path):
    record, file = tmp_path / "my game.pgn", tmp_path / "board.svg"
    record.write_text(RECORD)
    blocus("diagram", record, "--output", file, "--ply=2", "--arrow=c3-c2")
    assert file.read_text() == parse_position("2o/3/x2 x").svg(["Ra1b2", "Gc3c2"], ["Bb1"])
    assert (file.read_text().count("<polygon"), file.read_text().count("#1f6fe0")) == (2, 1)
    blocus("diagram", record, "--output", file)
    assert "<title>2o/1x*/3 o</title>" in file.read_text()
    record.write_text(FEN + "\r\n")
    blocus("diagram", record, "--output", file)
    assert f"<title>{FEN}</title>" in file.read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([FEN, "--output=board.pgn"], "must end in .svg or .png"),
        ([FEN, "--arrow=a1"], "expected a mark such as a1b2, not 'a1'"),
        ([FEN, '--cell="><script>'], "expected a mark such as a1"),
        ([FEN, "--cell=d4"], "'d4' is not a cell"),
        ([FEN, "--ply=1"], "there is no ply 1"),
        (["2o/3/x3 x"], "bad position: row 3"),
        ([FEN, "--arrow=a1A1"], "expected a mark such as a1b2, not 'a1A1'"),
        (["missing game.pgn"], "missing game.pgn: No such file"),
    ],
)
def test_a_refused_diagram_leaves_the_old_one(tmp_path, arguments, message):
    (file := tmp_path / "board.svg").write_text("old")
    result = blocus("diagram", "--output", file, *arguments)
    assert (result.returncode > 0, file.read_text()) == (True, "old")
    assert message in result.stderr
