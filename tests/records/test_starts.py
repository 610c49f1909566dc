"""Text that sets the start is obeyed, or named in an error."""

import re

import pytest

from game.records import Hints, RecordError, read_text, write_record
from game.records.commands import prose
from game.records.reader import read_numbered
from tests.support import DATA, STARTS, one_record

AG = (DATA / "dialects" / "ag-own-start.ag").read_text(encoding="utf-8")
BOARD, MOVES = AG[AG.index("     2") : AG.index("1. a1")], "1. a1d4 i5f5\n"
HANDICAP = "ssss1/ssssss/2sss2/8/9/8/2SSS2/SSSSSS/SSS2 1 2 b 0 1"
BELGIAN = STARTS["abalone-belgian"]
STANDARD_ONLY = "1. a1d4 i5f5 2. b2e5 h6f6 *\n\n"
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
        *("[Belgian daisy]", "[Marguerite belge]", '[Opening "Belgian daisy"]', "A v B on Belgian"),
        *("Position initiale : belge", '[StartPosition "belge"]'),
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


@pytest.mark.parametrize("cell", [r"(\1) ", r"(\1)", r"[\1] ", r"\1,", r"\1;"])
def test_a_board_may_have_brackets_or_commas(cell):
    rows, trailer = BOARD.split("\n1\n")
    drawn = re.sub(r"(\S) ?", cell, rows).replace("(.)", "( )").replace(",\n", "\n")
    assert one_record(f"{drawn}\n1\n{trailer}{STANDARD_ONLY}").root.position.fen() == HANDICAP


def test_one_heading_or_board_holds_for_the_games_under_it(tmp_path):
    (path := tmp_path / "games").write_text(f"{BOARD}{STANDARD_ONLY}Game 2\n{STANDARD_ONLY}")
    assert read_numbered(path, 2).root.position.fen() == HANDICAP
    _, second, tagged = read_text(
        f'Belgian daisy\n\n{FITS_MANY} *\n\n{FITS_MANY} *\n\n[Variant "standard"]\n{FITS_MANY}'
    )
    assert (second.root.position, tagged.root.position) == (BELGIAN, STARTS["abalone-standard"])
    for name in ("German daisy", "Fujiyama"):
        assert [name in str(e) for e in read_text(f"{name}\n{STANDARD_ONLY * 2}")] == [True] * 2


@pytest.mark.parametrize("first", [f"Alice v Bob, Belgian\n{FITS_MANY} *\n", AG])
def test_a_start_that_is_about_one_game_leaves_the_next_alone(first):
    _, second = read_text(f'{first}\n[Black "C"]\n{STANDARD_ONLY}')
    assert second.root.position == STARTS["abalone-standard"]


@pytest.mark.parametrize(
    ("heading", "score"),
    [
        *((text, (3, 3)) for text in ("Standard layout, first to 3", '[Goal "3"]', "Objectif : 3")),
        *(("Partie en 4 billes", (2, 2)), ('[Variant "standard"]\n[Goal "1"]', (5, 5))),
        *((text, (0, 0)) for text in ("First to 3 wins", "Match, first to 3", '[Goal "6"]')),
    ],
)
def test_a_goal_given_above_the_moves(heading, score):
    record = one_record(f"{heading}\n{STANDARD_ONLY}")
    assert record.root.position.score == score
    assert one_record(write_record(record)).root.position.score == score


@pytest.mark.parametrize(
    "heading",
    [
        *("Start: 10:00", "Position: Black to move", "Duel on Monday", "Notes on the Belgian Open"),
        *("[White Daisy]", '[Opening "Central push"]', '[Goal "Have fun"]', "Goal: 2 wins"),
    ],
)
def test_an_ordinary_heading_sets_no_start(heading):
    assert one_record(f"{heading}\n{STANDARD_ONLY}").root.position == STARTS["abalone-standard"]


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
            for name in (
                *("Fujiyama", "Layout: my own", "Scottish daisy", "Grand Abalone"),
                *("Position de départ : Pyramide", "Pyramid layout", "Alice v Bob on Fujiyama"),
            )
        ),
        (f'[StartPosition "Pyramid"]\n{MOVES}', 'from the text "startposition: Pyramid"'),
        (f"Alice v Bob on Domination\n{STANDARD_ONLY}", 'taken from the text "Alice v Bob on'),
        (f'[Goal "7"]\n{STANDARD_ONLY}', 'cannot tell the start from the text "goal: 7"'),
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
