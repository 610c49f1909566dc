"""Text that sets the start is obeyed, or named in an error."""

import pytest

from game.records import Hints, RecordError, read_text, write_record
from game.records.commands import prose
from tests.support import DATA, STARTS, one_record

AG = (DATA / "dialects" / "ag-own-start.ag").read_text(encoding="utf-8")
BOARD, MOVES = AG[AG.index("     2") : AG.index("1. a1")], "1. a1d4 i5f5\n"
HANDICAP = "ssss1/ssssss/2sss2/8/9/8/2SSS2/SSSSSS/SSS2 1 2 b 0 1"
BELGIAN = STARTS["abalone-belgian"]
FITS_MANY = "1. a1b2 i5h5"


@pytest.mark.parametrize(
    "heading",
    [
        *("Belgian daisy", "Marguerite belge", "BELGIAN", "# Abalone: Belgian", "Layout: belgian"),
        *("Alpha v Beta, Belgian", "Finale 2016 (marguerite belge)", "{Belgian Daisy}"),
        *("We played the Belgian daisy today", "Position de départ : belge", "; belgian_daisy"),
        *('[Black "A"]\n\nBelgian daisy', '[SetUp "Belgian daisy"]', '[Start "belgian"]'),
        *(BELGIAN.diagram(), f"{{{BELGIAN.diagram()}}}", f"Game 1\n{BELGIAN.diagram()}\n"),
        f'Start: {BELGIAN.fen()}\n[Black "A"]',
        f"# {BELGIAN.fen()}",
        f'[StartPosition "{BELGIAN.fen()}"]',
        "Start ww1bb/wwwbbb/1ww1bb1/8/9/8/1bb1ww1/bbbwww/bb1ww b",
    ],
)
def test_a_start_given_above_the_moves(heading):
    record = one_record(f"{heading}\n{FITS_MANY}")
    assert (record.root.position, record.end.ply, record.warnings) == (BELGIAN, 2, ())
    assert one_record(write_record(record)).root.position == BELGIAN


@pytest.mark.parametrize("heading", ["Blocus 6x6", "Taille : 6", STARTS["blocus-6"].diagram()])
def test_a_size_given_above_the_moves_wins_over_the_option(heading):
    record = one_record(f"{heading}\n1. a1 c3", Hints(size="7"))
    assert record.root.position == STARTS["blocus-6"]


@pytest.mark.parametrize("text", [AG, BOARD + MOVES, BOARD, f'[Variant "standard"]\n{AG}'])
def test_an_aba_pro_board_is_the_start(text):
    record = one_record(text)
    assert (record.root.position.fen(), record.root.comments) == (HANDICAP, ())


def test_each_game_has_its_own_board_even_after_a_bad_one():
    white = BOARD.replace("\n1\n1-2\n2-1", "\n2\n1-0\n2-0")
    first, bad, last = read_text(f"{BOARD}{MOVES}\n{BOARD}1. a1d4 oops\n\n{white}1... i5f5")
    assert (first.end.ply, prose(first.end), type(bad)) == (2, "", RecordError)
    assert last.root.position.fen() == HANDICAP.replace("1 2 b", "0 0 w")


def test_a_board_under_the_moves_is_a_comment():
    record = one_record(f'[Variant "belgian"]\n{FITS_MANY}\n{BOARD}\n2. a2b3')
    assert (record.root.position, record.end.ply) == (BELGIAN, 3)
    assert record.end.parent.comments[0].startswith("2 2 2 2 .")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (BOARD.split("\n1\n")[0] + f"\n{MOVES}", "line 1: cannot tell the start from the drawn"),
        (BOARD.replace("2 2 2 2 .", "2 2 2 .") + MOVES, "cannot tell the start from the drawn"),
        ("|.|x|.|\n+-+-+-+\n|*|.|.|\n+-+-+-+\n|.|o|.|\n1. a3", "from the drawn board"),
        (". x .\n* . .\n. o .\n1. a3/c1", "cannot tell the start from the drawn board"),
        (f'[FEN "{BELGIAN.fen()}"]\n{BOARD}{FITS_MANY}', "line 2: the drawn board gives another"),
        (f"{BOARD}1. a4b5", "(the start is taken from the drawn board)"),
        (f"German daisy\n{FITS_MANY}", '(the start is taken from the text "German daisy")'),
        (f'Belgian daisy\n[Variant "standard"]\n{FITS_MANY}', '"Belgian daisy" gives another'),
        ('Blocus 6x6\n[Size "5"]\n1. a1', '"Blocus 6x6" gives another start'),
        ('[Size "5"]\n[FEN "3/3/3 x"]', "the Size tag and the start position disagree"),
        *(
            (f"{name}\n{FITS_MANY}", f'cannot tell the start from the text "{name}"')
            for name in ("Fujiyama", "Layout: my own", "Scottish daisy", "Grand Abalone")
        ),
    ],
)
def test_a_start_that_cannot_be_obeyed_is_named(text, reason):
    assert reason in str(*read_text(text))


@pytest.mark.parametrize(
    "heading", ["{Belgian daisy}", "Open, Swiss, round 2", "Alien - Bob", "Belgian Open", "4x4 cup"]
)
def test_words_that_only_resemble_a_start_leave_the_tag_alone(heading):
    record = one_record(f'{heading}\n[Variant "standard"]\n{FITS_MANY}')
    assert record.root.position == STARTS["abalone-standard"]


def test_the_name_of_a_custom_start_is_kept():
    record = one_record(f'[Variant "My handicap"]\n[FEN "{HANDICAP}"]')
    assert '[LayoutName "My handicap"]' in write_record(record)
