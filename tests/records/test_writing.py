import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.records import Record, write_record
from game.records.reader import read_bytes
from game.rules import GAMES
from tests.support import RECORDS, STARTS, one_record, played, random_game

comments = st.lists(
    st.text('aé {()[];"1.-', min_size=1).filter(str.strip).map(lambda t: " ".join(t.split())),
    max_size=2,
).map(tuple)


def shape(node):
    notes = node.move, node.preface, node.annotations, node.comments
    return node.position.fen(), notes, [shape(child) for child in node.children]


@st.composite
def records(draw):
    start = draw(st.sampled_from(list(STARTS.values())))
    start = random_game(
        start, draw(st.integers(0, 99)), plies=draw(st.sampled_from([0, 0, 5, 40]))
    ).position
    nodes = random_game(start, draw(st.integers(0, 99)), plies=draw(st.integers(0, 25))).path()
    for _ in range(draw(st.integers(0, 5))):
        parent = draw(st.sampled_from(nodes))
        if moves := sorted(m for m in parent.position.legal_moves() if not parent.find(m)):
            nodes.append(node := parent.add(draw(st.sampled_from(moves))))
            node.comments = draw(comments)
            node.preface = draw(comments) if node is not parent.children[0] else ()
            node.annotations = tuple(
                draw(st.lists(st.sampled_from(["!", "?!", "$14", "+-"]), max_size=2))
            )
    nodes[0].comments = draw(comments)
    tags = draw(st.dictionaries(st.sampled_from(["Site", "Annotator", "Mood_2"]), st.text()))
    declared = draw(st.sampled_from(["*", "1-0", "0-1", "1/2-1/2"]))
    return Record(nodes[0], (draw(st.text()), draw(st.text())), declared, tags)


@given(records())
def test_writing_then_reading_is_the_identity(record):
    for notation in GAMES[record.game].notations:
        again = next(read_bytes(write_record(record, notation).encode()))
        assert shape(again.root) == shape(record.root)
        assert (again.players, again.result, again.tags) == (
            record.players,
            record.result,
            record.tags,
        )


SAMPLES = [path.read_bytes() for path in sorted(RECORDS.iterdir())]


@st.composite
def damaged(draw):
    data = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        noise = draw(
            st.binary(max_size=4) | st.text('(){}[]";\n*1.-/ a5İſK', max_size=4).map(str.encode)
        )
        data = data[:at] + noise + data[at + draw(st.integers(0, 12)) :]
    return data


@settings(max_examples=600)
@given(st.binary() | damaged())
def test_any_bytes_give_games_or_clear_errors(data):
    entries = list(read_bytes(data))
    assert entries
    for entry in entries:
        if isinstance(entry, Record):
            assert one_record(write_record(entry)).end.position == entry.end.position
        else:
            assert entry.reason
            assert "\x1b" not in str(entry)


def test_abalone_is_written_as_apgn():
    record = Record(played("s4/6/7/8/9/8/4SSs/6/5 4 2 w 3 9", "i5i6 c5c6").path()[0], ("A", "B"))
    record.tags = {"Format": "1", "Mood": "good", "Termination": "time"}
    assert write_record(record) == (
        '[Event "?"]\n[Date "????.??.??"]\n[Black "A"]\n[White "B"]\n[Variant "custom"]\n'
        '[Result "*"]\n[Notation "Aba-Pro"]\n[SetUp "1"]\n'
        '[Position "w4/6/7/8/9/8/4bbw/6/5-2b4w w"]\n[Termination "time"]\n'
        '[FEN "s4/6/7/8/9/8/4SSs/6/5 4 2 w 3 9"]\n[Mood "good"]\n[Format "1"]\n\n'
        "9... i5i6 10. c5c6 *\n"
    )


def test_infiltration_is_written_as_custom():
    text = write_record(Record(played(STARTS["abalone-infiltration"], "")))
    assert '[Variant "custom"]' in text
    assert one_record(text).root.position == STARTS["abalone-infiltration"]


@pytest.mark.parametrize("name", ['"] [Result "1-0', "a\\", "two\nlines", "\x1b[2J", "\u202egpj"])
def test_a_name_stays_text(name):
    text = write_record(Record(played("3/3/3 x", ""), (name, "B")))
    assert text.replace("\n", "").isprintable()
    assert one_record(text).players == (name, "B")
