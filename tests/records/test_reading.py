"""Files as people really have them."""

import bz2
import gzip
import lzma
import re

import pytest

from game.records import Hints, Record, RecordError, decoding, read_file, read_text
from game.records.errors import MAX_BYTES, MAX_NESTING, MAX_PLIES
from game.records.reader import load_text, read_numbered
from tests.support import RECORDS, STARTS, main_moves, one_record, table

BLOCUS = (RECORDS / "blocus.pgn").read_text(encoding="utf-8")
ABALONE = (RECORDS / "abalone.apgn").read_text(encoding="utf-8")
both_games = pytest.mark.parametrize("text", [BLOCUS, ABALONE], ids=["blocus", "abalone"])


def gist(record):
    return record.root.position, main_moves(record), record.result, record.players


def fault(text, *hints):
    (entry,) = read_text(text, *hints)
    assert isinstance(entry, RecordError)
    return str(entry)


def in_moves(change):
    def apply(text):
        tags, moves = text.split("\n\n")
        return f"{tags}\n\n{change(moves)}"

    return apply


def test_the_samples():
    expected = [row for row in table(RECORDS / "expected.tsv") if len(row) == 5]
    found = [
        [name, r.game, str(r.end.ply), r.result, " ".join(r.end.position.fen().split()[:4])]
        for name in dict.fromkeys(row[0] for row in expected)
        for r in read_file(RECORDS / name)
    ]
    assert found == expected


def test_an_error_names_the_file_the_line_the_move_and_the_reason():
    (error,) = read_file(RECORDS / "illegal-move.apgn")
    assert str(error).endswith("illegal-move.apgn, line 9: move 4 e1e9: Marbles move by one cell")
    assert (
        fault(BLOCUS.replace("d3/a4", "d3/b5")) == "line 8: move 7... d3/b5: That cell is condemned"
    )


@both_games
@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, text, encoding, line_end):
    (tmp_path / "game").write_bytes(text.replace("\n", line_end).encode(encoding))
    assert [gist(record) for record in read_file(tmp_path / "game")] == [gist(one_record(text))]


def test_files_joined_end_to_end(tmp_path):
    (tmp_path / "games").write_bytes(ABALONE.encode() + BLOCUS.encode("utf-8-sig") * 2)
    assert [record.players[0] for record in read_file(tmp_path / "games")] == ["Équipe A"] * 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("title", ["-------- Été --------", "# " + "*" * 20, "«é» — ½", "ÉTÉ"])
@pytest.mark.parametrize("end", ["", " "], ids=["as it is", "one byte longer"])
def test_a_title_does_not_mislead_about_the_encoding(tmp_path, encoding, title, end):
    (tmp_path / "game").write_bytes((text := f"{title}\n{BLOCUS}{end}").encode(encoding))
    assert load_text(tmp_path / "game") == text


@pytest.mark.parametrize(
    "data", [BLOCUS.encode("utf-16")[:-1], bytes(range(256)), bytes(9)], ids=len
)
def test_what_is_no_text_is_said_to_be_none(tmp_path, data):
    (tmp_path / "game").write_bytes(data)
    assert "not a text file" in str(*read_file(tmp_path / "game"))


@pytest.mark.parametrize(
    ("name", "page"),
    [
        *((name, 1252) for name in ("Zoé", "Léo", "Åsa", "n°1")),
        ("Сергей Иванов", 1251),
        ("서울 대회", 949),
    ],
)
def test_a_file_that_is_not_unicode_gets_one_warning(tmp_path, monkeypatch, name, page):
    monkeypatch.setattr(decoding, "BLOCK", 64)
    names = ["Bob"] * 9 + [name] * 2
    text = "".join(f'[First "{name}"]\n[Size "5"]\n1. a1 *\n'.ljust(63) + "\n" for name in names)
    (tmp_path / "games").write_bytes(text.encode(f"cp{page}"))
    records = list(read_file(tmp_path / "games"))
    assert [record.players[0] for record in records] == names
    (warning,) = (warning for record in records for warning in record.warnings)
    assert f"read as Windows-{page}" in str(warning)
    assert len(read_numbered(tmp_path / "games", 11).warnings) == 1


def test_utf_8_that_would_pass_for_russian_is_still_utf_8(tmp_path):
    (tmp_path / "game").write_bytes((text := '[First "½–½"]\n').encode())
    assert load_text(tmp_path / "game") == text


def test_a_text_that_is_loaded_whole_keeps_its_encoding_warning(tmp_path):
    (tmp_path / "game").write_bytes('[First "Zoé"]\n[Size "5"]\n1. a1 *'.encode("cp1252"))
    (record,) = read_text(load_text(tmp_path / "game"))
    assert "read as Windows-1252" in str(*record.warnings)


@pytest.mark.parametrize(("name", "encoding"), [("Zoé", "cp1252"), ("Иван", "cp1251")])
def test_a_late_game_in_another_encoding_is_refused(tmp_path, monkeypatch, name, encoding):
    monkeypatch.setattr(decoding, "BLOCK", 64)
    game = '[First "{}"]\n[Size "5"]\n1. a1 *\n'.format
    early = game("Éric").encode() * 3
    (tmp_path / "games").write_bytes(early + game(name).encode(encoding) + early)
    entries = list(read_file(tmp_path / "games"))
    error = entries.pop(3)
    assert (error.line, "begins in UTF-8, but this game is in" in error.reason) == (10, True)
    assert [record.players[0] for record in entries] == ["Éric"] * 6


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_a_compressed_file_is_said_to_be_one(tmp_path, module):
    (tmp_path / "game").write_bytes(module.compress(BLOCUS.encode()))
    assert "this file is compressed" in str(*read_file(tmp_path / "game"))


FRENCH = {
    "Black": "Joueur noir",
    "White": "BLANCS",
    "First": "Premier",
    "Second": "Deuxième",
    "Result": "Résultat",
    "Size": "Taille",
    "Variant": "Variante",
    "Event": "Événement",
}
CHANGES = {
    "upper case": in_moves(str.upper),
    "lower-case tags": lambda t: re.sub(r"\[\w+", lambda m: m[0].lower(), t),
    "tabs": in_moves(lambda m: m.replace(" ", "\t")),
    "no-break spaces": in_moves(lambda m: m.replace(" ", "\xa0")),
    "commas": in_moves(lambda m: m.replace(" ", ", ")),
    "semicolons": in_moves(lambda m: m.replace(" ", ";")),
    "one word a line": in_moves(lambda m: m.replace(" ", "\n")),
    "one line": lambda t: t.replace("\n", " "),
    "blank lines": lambda t: t.replace("\n", "\n\n"),
    "indented": lambda t: t.replace("\n", "  \n  "),
    "no numbers": in_moves(lambda m: re.sub(r"\b\d+\.", "", m)),
    "tight numbers": in_moves(lambda m: re.sub(r"\.\s", ".", m)),
    "bracket numbers": in_moves(lambda m: m.replace(".", ")")),
    "a spreadsheet's numbers": in_moves(lambda m: m.replace(". ", ".0;")),
    "bare numbers": in_moves(lambda m: m.replace(".", "")),
    "dashes": in_moves(lambda m: re.sub(r"(\d)/?([a-i])", r"\1-\2", m)),
    "spaced cells": in_moves(lambda m: re.sub(r"(\d)/?([a-i])", r"\1 \2", m)),
    "spaced slashes": in_moves(lambda m: m.replace("/", " / ")),
    "typographic result": lambda t: t.replace("0-1", "0 – 1"),
    "no result after the moves": lambda t: t.rsplit(" ", 1)[0],
    "curly quotes": lambda t: re.sub(r'"(.*)"', r"“\1”", t),
    "single quotes": lambda t: t.replace('"', "'"),
    "no quotes": lambda t: t.replace('"', ""),
    "title": lambda t: f"Finale du 12/03 (table B2)\n=====\n\n{t}",
    "numbered title": lambda t: f"1. La finale\n{t}",
    "starred title": lambda t: f"*** Tournoi 2026 ***\n{t}",
    "heading over the moves": in_moves(lambda m: f"Moves:\n{m}"),
    "footer": lambda t: f"{t}\nSent from my phone\n",
    "words after the result": lambda t: f"{t.strip()} well played",
    "line comments": lambda t: "% export\n# club\n" + t.replace(" 2. ", " ; risky (very)\n2. "),
    "braces": in_moves(lambda m: m.replace(" 2. ", ' {a "note"\n[%clk 0:04:12]} 2. ')),
    "annotations": in_moves(lambda m: m.replace(" 2. ", "?! $2 +- 2. ")),
    "an aside about a move": in_moves(
        lambda m: m.replace(" 2. ", " (not 1. a1b2, (too) slow) 2. ")
    ),
    "glued numbers": in_moves(lambda m: re.sub(r"\s(\d+\.)\s", r"\1", m)),
    "a glued result": lambda t: t.replace(" 0-1", "0-1"),
    "semicolons and brackets": in_moves(lambda m: re.sub(r" (\d+)\.", r"; \1)", m)),
    "semicolons and marks": in_moves(lambda m: re.sub(r" (\d+\.)", r"!? ; \1", m)),
    "semicolons and words": in_moves(lambda m: re.sub(r" (\d+\.)", r"; good; \1", m)),
    "a spreadsheet with notes": in_moves(
        lambda m: re.sub(r"(\d+)\.\s(\S+)\s(\S+)\s", r'"\1";"\2";"\3";"bien vu"\n', m)
    ),
    "a remark about a move": lambda t: t.replace(" 2. ", " ; better was 1. c3d4 or c3/d4\n2. "),
    "a line of prose": lambda t: t.replace(" 2. ", "\nNow the fight begins\n2. "),
    "a label on the moves": in_moves(lambda m: f"Moves: {m}"),
    "code fences": lambda t: f"After 3. c3d4 I was lost:\n```pgn\n{t}```\nWas e5e6 better?\n",
    "forum tags": lambda t: f"[code]{t}[/code]",
    "a quoted mail": lambda t: "> " + t.replace("\n", "\n> "),
    "French tags": lambda t: re.sub(r"(?<=\[)\w+", lambda m: FRENCH.get(m[0], m[0]), t),
    "an aside": in_moves(lambda m: m.replace(" 2. ", " (best move) 2. ")),
}


@both_games
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_other_ways_to_write_the_same_game(text, change):
    record = one_record(change(text))
    assert gist(record) == gist(one_record(text))
    assert not record.warnings


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        *((BLOCUS, '"5"', f'"{size}"') for size in ("5x5", " 5 × 5 ", "05")),
        (BLOCUS, '"blocus"', '"Blocus "'),
        (BLOCUS, '[Game "blocus"]', ""),
        *(
            (ABALONE, "belgian", name)
            for name in ("Belgian Daisy", "belgian_daisy", "Marguerite Belge")
        ),
        *((ABALONE, "Aba-Pro", name) for name in ("abapro", "ABA PRO", "?")),
        (ABALONE, '[Variant "belgian"]', ""),
    ],
)
def test_loose_or_missing_tags(text, old, new):
    assert gist(one_record(text.replace(old, new))) == gist(one_record(text))


def test_whites_moves_numbered_with_a_dash():
    assert main_moves(one_record('[Variant "belgian"] 1.a1b2 1.-b5c5 2.a2b3 2.-a5b6')) == [
        "a1b2",
        "b5c5",
        "a2b3",
        "a5b6",
    ]


def test_playstrategy_exports_old_and_new():
    moves = main_moves(one_record(ABALONE))
    new = (RECORDS / "abalone-playstrategy.pgn").read_text(encoding="utf-8")
    nacre = (RECORDS / "abalone-nacre.apgn").read_text(encoding="utf-8").split("\n\n")[1]
    swapped = re.sub(r"([a-i])(\d)", lambda m: f"{chr(96 + int(m[2]))}{ord(m[1]) - 96}", nacre)
    for text in (new.replace("g8i8", "g8×i8").replace("h6h9", "h6xh9"), nacre, swapped):
        assert main_moves(one_record(f'[Variant "Abalone"]\n{text}')) == moves


def test_the_date_settles_a_playstrategy_game_that_reads_both_ways():
    text = '[Variant "Abalone"] [Date "{}"] 1. c3d3'
    assert main_moves(one_record(text.format("2026.05.01"))) == ["c3d3"]
    assert main_moves(one_record(text.format("2025.05.01"))) == ["c3c4"]


def test_an_ambiguous_game_says_which_option_settles_it():
    assert re.search(r"size is missing.*--size 5", fault("1. a5 d5 2. a4/b5 c5/c3"))
    assert re.search(r"layout is missing.*standard or belgian.*--layout", fault("1. c3d4"))
    assert one_record("1. a5 d5 2. a4/b5", Hints(size="6")).root.position == STARTS["blocus-6"]
    assert one_record("1. c3d4", Hints(layout="belgian")).root.position == STARTS["abalone-belgian"]
    assert one_record("1. i9 a1 2. h8/b2").root.position == STARTS["blocus-9"]
    assert one_record(BLOCUS, Hints(size="9")).root.position == STARTS["blocus-5"]


def test_position_overrides_variant_and_counts_losses():
    text = '[Variant "star"] [Position "w4/6/7/8/9/8/4bbw/6/5-2b4w b"] 1. c5c6'
    assert one_record(text).root.position.fen() == "s4/6/7/8/9/8/4SSs/6/5 4 2 b 0 1"


def test_a_bare_position_is_a_game():
    for fen in ("5/1*3/2x2/3o1/5 o", STARTS["abalone-alien"].fen()):
        assert one_record(f" {fen}\n").root.position.fen() == fen
    assert "row 2" in fault("3/4/3 x")


def test_the_board_overrules_a_declared_result_and_play_may_pass_a_draw():
    assert one_record(BLOCUS.replace("0-1", "1-0")).result == "0-1"
    record = one_record('[Variant "standard"] ' + "c3d3 g5f5 d3c3 f5g5 " * 3)
    assert (record.end.ply, record.result) == (12, "*")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no game found"),
        ("Dear Sir,\nnothing here.", "no game found"),
        ('[Variant "Grand Abalone"] 1. a1b2', "Grand Abalone"),
        ('[Variant "star"] 1. a1b2', "needs a Position"),
        ('[Game "chess"] 1. e4', 'unknown game "chess"'),
        ('[Size "10"] 1. a1', 'unknown size "10"'),
        ('[Size "5"]\n[Size "6"] 1. a1', "given twice"),
        ('[Size "5"] [Format "2"] 1. a1', "later release"),
        ('[Size "5"] [Result "1-0"] 1. a1 0-1', "Result tag says 1-0"),
        ('[Size "5"]\n[First "A\n\n1. a1', "line 2: cannot read [First"),
        ('[Size "5"]\n1. a1 {oops', "never closed"),
        ('[Size "5"]\n1. a1 (1. a2', "never closed"),
        ('[Size "5"]\n1. a1 b2 )', "closes no variation"),
        ('[Size "5"]\n1. a1 (1. f6)', "move 1 f6"),
        ('[Size "5"]\n1. a1 b2\n2. a2/zz', "line 3: cannot read"),
        ('[Size "5"]\n\n1. oops b2', "line 3: cannot read oops"),
        ('[Size "5"]\n\n1. a1\noops\n', "line 4: cannot read oops"),
        ("Coup;Noir;Blanc\n#REF!;a1b2;a5b5\n2;i9h8;a4b4", "line 2: cannot read"),
        (ABALONE.replace("Aba-Pro", "Nacre"), "move 1 i9i8"),
    ],
)
def test_faults(text, reason):
    assert reason in fault(text)


@pytest.mark.parametrize("damage", ["c5/c5", "c5/c3 {", "c5/c3 (", "c5/c3 ))", "c5/c3 oops"])
def test_one_bad_game_does_not_stop_the_others(damage):
    entries = list(read_text("\n".join([ABALONE, BLOCUS.replace("c5/c3", damage), BLOCUS])))
    assert [type(entry) for entry in entries] == [Record, RecordError, Record]
    assert entries[1].line in (20, 21)


def test_a_mistyped_game_is_not_taken_for_the_next_ones_title():
    entries = read_text(f"1. a5 d5 2. oops\n{BLOCUS}")
    assert [type(entry) for entry in entries] == [RecordError, Record]


def test_games_without_tags_or_results_are_told_apart():
    text = "Game one\n1. a5 d5 2. a4/b5\n\nGame two\n1. b2 c3 2. b1/a1 c2/e5\n"
    assert [record.end.ply for record in read_text(text, Hints(size="5"))] == [3, 4]


def test_limits(tmp_path):
    shuffle = '[Variant "standard"] ' + "c3d3 g5f5 d3c3 f5g5 " * (MAX_PLIES // 4)
    assert one_record(shuffle).end.ply == MAX_PLIES
    assert "10,000 plies" in fault(shuffle + "c3d3")
    assert "10,000 plies" in fault(shuffle + "c3d3 " * 100_000)

    def nested(depth):
        return '[Size "5"] 1. a1 ' + "(1. a2 " * depth + ")" * depth

    assert [node.move for node in one_record(nested(MAX_NESTING)).root.children] == ["a1", "a2"]
    assert "64 deep" in fault(nested(MAX_NESTING + 1))
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    assert "1 GB" in str(next(read_file(tmp_path / "huge")))
