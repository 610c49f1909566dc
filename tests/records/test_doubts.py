"""Files that are easy to misread: they give the right game, or a word about what is doubtful."""

import pytest

from game.records import Hints, RecordError, read_file, read_text, write_record
from game.records.commands import prose
from tests.support import DATA, main_moves, one_record, table

SAMPLES = DATA / "misread"
EXPECTED = table(SAMPLES / "expected.tsv")
BELGIAN = '[Variant "belgian"]\n'
STANDARD = "sssss/ssssss/2sss2/8/9/8/2SSS2/SSSSSS/SSSSS"


def warnings(record):
    return [str(warning) for warning in record.warnings]


@pytest.mark.parametrize("name", dict.fromkeys(row[0] for row in EXPECTED))
def test_the_samples(name):
    rows = [row for row in EXPECTED if row[0] == name]
    entries = read_file(SAMPLES / name, Hints(*rows[0][1].split()[1:]))
    for entry, (*_, game, plies, result, end, holds, says) in zip(entries, rows, strict=True):
        if game == "error":
            assert says[1:] in str(entry)
            continue
        fen = " ".join(entry.end.position.fen().split()[:4])
        assert (entry.game, entry.end.ply, entry.result, fen) == (game, int(plies), result, end)
        assert holds in write_record(entry)
        assert [says in warning for warning in warnings(entry)] == [True][: bool(says)]


@pytest.mark.parametrize(
    ("moves", "plies", "warning"),
    [
        ("1. a1b2 a5b5; 2. i9h8 a4b4 resigns", 4, None),
        ("1. a1b2; a5b5 is forced\n2. i9h8", 3, None),
        ("1. a1b2 ; a5b5 is usual\ni5h5 2. i9h8", 3, None),
        ("1. a1b2 a5b5 ; 2. i9h8! was seen before\n2. a2b3", 3, None),
        ("1. a1b2 2. a5b5 3. i9h8 4. a4b4", 4, None),
        ("1. a1b2 1... a5b5 2. i9h8 2... a4b4", 4, None),
        ("1. a1b2 ; a5b5 is usual", 1, "line 2: a5b5 could be the next move"),
        ("1. a1b2 a5b5\n# 2. i9h8 a4b4", 2, "line 3: i9h8 could be the next move"),
        ("1. a1b2 ; thena5b5", 1, "a5b5 could be the next move"),
        ("1. a1b2; A5-B5resigns", 1, "a5b5 could be the next move"),
        ("1. a1b2 (thena5b5)", 1, "a5b5 could be the next move"),
        ("1. a1b2 ; a5b5 is usual" + "\n; b9 is empty" * 9, 1, "a5b5 could be the next move"),
        (f"1. a1b2 ; {'after much thought ' * 60} a5b5", 1, "a5b5 could be the next move"),
        ("1. a1b2 (a5b5 forced)", 1, "a5b5 could be the next move"),
        ("1. a1b2 {oops a5b5 2. i9h8 {good}", 1, "a5b5 could be the next move"),
        ("1. a1b2 a5b5 // 2. a2b3 i5h5\n3. i9h8", 3, "line 3: move 3 follows move 1"),
        ("1. a1b2 a5b5 2. i9h8 a4b4 2. i8h7", 5, "move 2 follows move 2"),
        ("1. a1b2 a5b5 a2b3 i5h5 2. i9h8", 5, "move 1 has 4 plies"),
        ("4. a1b2 a5b5 5. i9h8", 3, "the moves start at number 4"),
    ],
)
def test_no_move_is_dropped_in_silence(moves, plies, warning):
    record = one_record(BELGIAN + moves)
    assert record.end.ply == plies
    assert [warning in text for text in warnings(record)] == ([True] if warning else [])


def test_a_placement_may_be_glued_to_a_word_but_not_in_a_title():
    assert "d4 could be the next move" in warnings(one_record('[Size "5"] a1 ; thend4'))[0]
    assert not warnings(one_record('Round1\n[Size "5"]\na1 c3'))


@pytest.mark.parametrize("ending", ["6-4", "6 – 1", "6:0", "4/6", "6 à 4", "\nScore: 6-4", "(6-4)"])
def test_a_closing_score_is_kept(ending):
    record = one_record(f"{BELGIAN}1. a1b2 a5b5 2. i9h8 {ending}\n")
    assert (record.end.ply, record.result, prose(record.end)) == (3, "*", ending.strip("\n()"))


@pytest.mark.parametrize("tags", ["", BELGIAN])
@pytest.mark.parametrize(
    "heading",
    ["Finale", "Game 2:", "Table B2", "2e partie", "# Two", "; two", "{two}", "== 2 x =="],
)
def test_a_heading_belongs_to_the_game_under_it(tags, heading):
    text = f"{tags}1. a1b2 a5b5 2. i9h8\n{heading}\n{tags}1. a2b3 i5h5\n"
    first, second = read_text(text, Hints(layout="belgian"))
    assert (first.end.ply, prose(first.end), second.end.ply) == (3, "", 2)
    assert prose(second.root) == heading.strip("#;{} ")


@pytest.mark.parametrize("between", ["{last}\n\n{next}", "Last words\n\nNext words", "; last\n"])
def test_words_that_touch_only_the_game_above_stay_with_it(between):
    first, second = read_text(f"{BELGIAN}1. a1b2 1-0\n{between}\n{BELGIAN}1. a2b3")
    assert prose(first.end).lower().startswith("last")
    assert "last" not in prose(second.root).lower()


@pytest.mark.parametrize("line", ["a4bb", "oops a4b4", "2. oops"])
def test_a_mistyped_move_is_no_heading(line):
    first, second = read_text(f"{BELGIAN}1. a1b2 a5b5\n{line}\n{BELGIAN}1. a2b3")
    assert ("line 3: cannot read" in str(first), second.end.ply) == (True, 1)


def test_positions_may_be_listed_titled_and_played_from():
    text = f"Problem 1\n{STANDARD} 0 0 W\n\nProblem 2: 5/1*3/2x2/3o1/5 O\n1... d1/a1\n3/3/3 x\n"
    assert [(r.root.position.side, prose(r.root), r.end.ply) for r in read_text(text)] == [
        (1, "Problem 1", 0),
        (1, "Problem 2:", 1),
        (0, "", 0),
    ]


def test_counters_that_look_like_losses():
    rows = STANDARD.replace("2sss2", "2s4")
    assert "lost marbles" in warnings(one_record(f"{rows} 0 0 b 0 2"))[0]
    assert not warnings(one_record(f"{rows} 2 0 B 0 2"))
    assert not warnings(one_record(f"{STANDARD.replace('2sss2', '2ss3')} 0 0 b 0 1"))


def test_the_first_player_is_black_unless_the_record_shows_otherwise():
    tags = '[White "A"]\n[Black "B"]\n[Size "5"]\n'
    assert one_record(f"{tags}1. a1 1-0").players == ("B", "A")
    assert one_record(f'[Site "CuteGames"]\n{tags}1. a1 1/2-1/2').players == ("A", "B")
    named = one_record(f'{tags}[Winner "A"]\n1. a1 1-0')
    assert named.players == ("A", "B")
    assert "White is taken for the first player" in warnings(named)[0]


def test_a_french_tag_that_means_something_else_is_kept():
    record = one_record(f'{BELGIAN}[Résultat "6-4"] [Jeu "amical"] [Tournoi "Open"] 1. a1b2')
    assert record.tags == {"Résultat": "6-4", "Jeu": "amical", "Event": "Open"}
    assert len(record.warnings) == 2


def test_a_variation_that_repeats_a_move_joins_it():
    record = one_record('[Size "5"] 1. a1 (1. a1! {same}) (1. a1 c3) b2')
    (first,) = record.root.children
    assert (first.annotations, first.comments) == (("!",), ("same",))
    assert [child.move for child in first.children] == ["b2", "c3"]


def test_a_variation_may_repeat_a_very_long_line():
    line = "c3d3 g5f5 d3c3 f5g5 " * 300
    record = one_record(f'[Variant "standard"] c3d3 ({line} c3d4) {line[5:]} c3d4')
    assert [node.ply for node in record.root.walk()] == list(range(1202))


def test_strict_apgn_is_the_main_line_and_the_tags_that_it_defines():
    text = f'{BELGIAN}[Date "2026-1-31"] [Mood "good"] 1. a1b2! {{ok [%cal Ga1b2]}} (1. a2b3) a5b5'
    strict = write_record(record := one_record(text), strict=True)
    assert strict == (
        '[Event "?"]\n[Date "2026.01.31"]\n[Black "?"]\n[White "?"]\n[Variant "belgian"]\n'
        '[Result "*"]\n[Notation "Aba-Pro"]\n\n1. a1b2 {ok} a5b5 *\n'
    )
    later = one_record(f'[FEN "{STANDARD} 1 0 w 3 9"] g5f5 c3d3')
    assert write_record(later, strict=True).endswith('-0b1w w"]\n\n1... g5f5 2. c3d3 *\n')
    assert main_moves(one_record(write_record(record, "nacre", strict=True))) == ["a1b2", "a5b5"]
    with pytest.raises(RecordError, match="only Abalone"):
        write_record(one_record("3/3/3 x"), strict=True)


def test_a_byte_that_no_encoding_has_spoils_no_game(tmp_path):
    game = b'[Black "A%s"]\n[Variant "belgian"]\n1. a1b2 *\n'
    (tmp_path / "games").write_bytes(game % b"\x81" + game % b"\xe9")
    first, second = read_file(tmp_path / "games")
    assert (first.players[0], second.players[0], second.warnings) == ("A\\x81", "Aé", ())
    assert "read as Windows-1252" in str(*first.warnings)
