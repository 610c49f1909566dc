from game.records import write_record
from game.records.commands import Drawing, command, drawings, prose, toggle_drawing
from game.rules.cell import cells_in
from tests.support import one_record


def drawing(text):
    cells = cells_in(text[1:])
    return Drawing(text[0], cells[0], cells[-1])


def test_arrows_and_circles_are_read_as_other_programs_write_them():
    node = one_record('[Size "5"] 1. a1 {look [%csl Ra1, yb2][%cal Oa1c3,nonsense] here}').end
    assert drawings(node) == [drawing("Ra1"), drawing("Yb2"), drawing("Ga1c3")]
    assert prose(node) == "look here"


def test_drawing_again_erases_and_another_colour_replaces():
    record = one_record('[Size "5"] 1. a1 {look [%cal Ga1c3,Gb1b2] [%clk 0:01:00]}')
    for text in ("Ga1c3", "Rb1b2", "Be5"):
        toggle_drawing(record.end, drawing(text))
    written = write_record(record)
    assert "{[%csl Be5]} {[%cal Rb1b2]}" in written
    node = one_record(written).end
    assert (prose(node), command(node, "clk")) == ("look", "0:01:00")
