"""Files are read a window at a time, here a tiny one, and refused past the limits."""

import tracemalloc

import pytest

from game.records import RecordError, decoding, read_file, read_text, reader, splitting, tokens
from game.records.reader import read_numbered
from tests.support import RECORDS

GAME = (
    '# Round {0}\n[Black "Zoé 😀 {0}"]\n[Variant "belgian"]\n\n1. a1b2 {{é\né}} a5b5\n2. {1} *\n\n'
)


@pytest.fixture
def _small(monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK", 64)
    monkeypatch.setattr(splitting, "MAX_GAME_LENGTH", 300)
    monkeypatch.setattr(splitting, "_WINDOW", 600)


def gist(entry):
    if isinstance(entry, RecordError):
        return entry.line, entry.reason
    return entry.players[0], entry.root.comments, entry.end.ply


@pytest.mark.usefixtures("_small")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32"])
def test_the_edges_of_blocks_and_windows_do_not_show(tmp_path, encoding):
    text = "".join(GAME.format(n, "oops" if n == 37 else "i9h8") for n in range(40))
    (tmp_path / "games").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    expected = [(f"Zoé 😀 {n}", (f"Round {n}",), 3) for n in range(40)]
    expected[37] = (8 * 37 + 7, "cannot read oops")
    assert [gist(entry) for entry in read_file(tmp_path / "games")] == expected


@pytest.mark.usefixtures("_small")
@pytest.mark.parametrize("lines", [60, 2000])
def test_a_game_that_is_too_big_spoils_no_other(tmp_path, lines):
    big = '[Size "5"]\n1. a1 {' + "words\n" * lines + "}\n"
    (tmp_path / "games").write_text(big + '[Size "5"]\n1. a1\n[Size "5"]\n1. z9\n')
    first, second, third = read_file(tmp_path / "games")
    assert (first.line, "MB of text at most" in first.reason) == (1, True)
    assert (second.end.ply, third.line) == (1, lines + 6)


@pytest.mark.usefixtures("_small")
def test_the_first_game_is_read_without_the_rest(tmp_path):
    next(read_file(RECORDS / "blocus.pgn"))  # Imports are not what is measured.
    (path := tmp_path / "games").write_text('[Size "5"]\n1. a1 *\n' * 100_000)
    tracemalloc.start()
    try:
        next(read_file(path))
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size
    finally:
        tracemalloc.stop()


def test_reading_stops_at_too_many_games_or_faults(monkeypatch):
    monkeypatch.setattr(reader, "MAX_GAMES", 5)
    monkeypatch.setattr(reader, "MAX_FAULTS", 3)
    for game, count in (('[Size "5"] 1. a1 *\n', 5), ("1. a1 *\n", 3)):
        *read, last = read_text(game * 50)
        assert (len(read), last.line, "reading stops" in last.reason) == (count, count + 1, True)


def test_unclosed_comments_share_one_search_for_their_end(monkeypatch):
    class Counted:
        searches = 0

        def search(self, *arguments, pattern=tokens.COMMENT_END):
            self.searches += 1
            return pattern.search(*arguments)

    monkeypatch.setattr(tokens, "COMMENT_END", counted := Counted())
    assert (len(list(read_text("1. a1 {oops\n" * 500))), counted.searches) == (500, 1)


def test_a_game_by_its_number(tmp_path):
    (path := tmp_path / "games").write_text(
        GAME.format(1, "oops") + GAME.format(2, "i9h8"), "utf-8"
    )
    assert "oops" in str(read_numbered(path, 1))
    assert read_numbered(path, 2).players[0] == "Zoé 😀 2"
    assert "no game 3: the last is number 2" in str(read_numbered(path, 3))
    assert "No such file" in str(read_numbered(tmp_path / "none", 3))
