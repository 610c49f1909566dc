import shutil
import subprocess
import time
from contextlib import closing

import pytest

from game.records import Node, Record, RecordError, write_record
from game.storage.library import (
    BackgroundLibrary,
    GameQuery,
    Library,
    LibraryError,
    Order,
    Report,
    Source,
    index,
    search,
)
from tests.support import BLOCUS, STARTS, club_game, club_games, played

ALL = GameQuery()
BELGIAN = STARTS["abalone-belgian"]
GAMES = [
    club_game("a1b2 i5h5", "Aglaé", "Bjørn", "1-0", Date="2016.09.19", Event="Coupe d'été"),
    club_game("a1b2 a5b5 a2b3", "bjorn", "100%_", "0-1", Date="2017.01.05", Event="Open"),
    club_game("c2c3", "Zoé", "Aglaé Two", "*", Date="2016.??.??", Termination="Déco"),
    club_game("a2b3 i5h5 a1b1 a5b5", "Max", "Zoé", "1/2-1/2"),
]


@pytest.fixture
def library(home, tmp_path):
    added(library := Library(home), tmp_path, "".join(GAMES))
    return library


def added(library, folder, text):
    (path := folder / "archive.pgn").write_text(text, encoding="utf-8")
    total = Report()
    for step in library.adding([path]):
        total.include(step)
    return total


def firsts(library, query=ALL, order=Order.DATE, **options):
    return [listing.players[0] for listing in library.find(query, order, **options)]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        (ALL, ["bjorn", "Aglaé", "Zoé", "Max"]),
        (GameQuery(player="GLAE"), ["Aglaé", "Zoé"]),
        (GameQuery(player="björn"), ["bjorn", "Aglaé"]),
        (GameQuery(player="%"), ["bjorn"]),
        (GameQuery(player="' OR 1 --\ud800"), []),
        (GameQuery(player="open"), []),
        (GameQuery(event="ETE"), ["Aglaé"]),
        (GameQuery(since="2016-09-19"), ["bjorn", "Aglaé", "Zoé"]),
        (GameQuery(since="2016", until="2016"), ["Aglaé", "Zoé"]),
        (GameQuery(until="2016-09"), ["Aglaé", "Zoé"]),
        (GameQuery(result="*"), ["Zoé"]),
        (GameQuery(game="blocus"), []),
        (GameQuery(text="aglae coupe"), ["Aglaé"]),
        (GameQuery(text="o \u0301 a"), ["Aglaé", "Zoé", "Max"]),
        (GameQuery(text="0-1"), ["bjorn"]),
        (GameQuery(text="2016.0"), ["Aglaé"]),
        (GameQuery(text="2017/1/5"), ["bjorn"]),
        (GameQuery(mine=True), []),
        (GameQuery(mine=True, my_name="aglae"), ["Aglaé"]),
        (GameQuery(position=played(BELGIAN, "i9h8").position), ["bjorn", "Aglaé"]),
        (GameQuery(position=played(BELGIAN, "c2c3").position), ["Zoé"]),
        (GameQuery(position=BELGIAN, player="zoe"), ["Zoé", "Max"]),
    ],
)
def test_searching(library, monkeypatch, query, found):
    assert (firsts(library, query), library.count(query)) == (found, len(found))
    monkeypatch.setattr(search, "_FEW", 0)
    assert firsts(library, query) == found


def test_a_search_of_too_many_words_is_refused_and_leaves_the_index(library):
    revision = library.revision()
    with pytest.raises(LibraryError, match="too many words"):
        library.count(GameQuery(player=" ".join(map(str, range(2000)))))
    assert library.count(GameQuery(player="zoe " * 400, text="o' OR 1 --")) == 0
    assert library.revision() == revision


def test_sorting_and_paging(library):
    assert firsts(library, order=Order.PLAYER) == ["Aglaé", "bjorn", "Max", "Zoé"]
    assert firsts(library, order=Order.LENGTH, reverse=True) == ["Zoé", "Aglaé", "bjorn", "Max"]
    assert firsts(library, order=Order.EVENT, offset=2, limit=1) == ["Aglaé"]
    assert firsts(library, order=Order.PLAYER, offset=3, limit=2) == ["Zoé"]
    assert firsts(library, offset=9) == []
    assert firsts(library, order=Order.ADDED) == ["Aglaé", "bjorn", "Zoé", "Max"]


def test_a_known_game_is_skipped_however_it_is_written_but_new_notes_are_kept(library, tmp_path):
    nacre = write_record(library.load(library.find(ALL)[0]), "nacre")
    noted = GAMES[0].replace("i5h5", "i5h5 {bold}")
    other = GAMES[0].replace("Coupe", "Finale de la coupe")
    report = added(library, tmp_path, nacre + noted * 2 + other * 2 + '[Size "5"]\n1. z9')
    assert (report.added, report.skipped, report.studies) == (1, 3, 1)
    assert "move 1 z9" in report.faults[0]
    (study,) = library.find(GameQuery(source=Source.STUDY))
    assert library.load(study).end.comments == ("bold",)
    assert added(library, tmp_path, noted).skipped == 1


@pytest.mark.parametrize(
    ("one", "other", "counts"),
    [
        ({"Date": "19/09/2016 (a)"}, {"Date": "19/09/2016 (b)"}, (2, 0, 0)),
        ({"Date": "matin 19/09/2016"}, {"Date": "soir 19/09/2016"}, (2, 0, 0)),
        ({"Date": "2016-09-19T10:00+02:00"}, {"Date": "2016-09-19T10:00-02:00"}, (2, 0, 0)),
        ({"Date": "2016.09.19"}, {"Date": "lundi 19 septembre 2016"}, (1, 0, 1)),
        ({}, {"Study": "Endgames"}, (1, 1, 0)),
        ({}, {"Study": "0123456789abcdef"}, (1, 0, 1)),
    ],
)
def test_a_copy_is_skipped_only_if_it_says_nothing_new(home, tmp_path, one, other, counts):
    report = added(Library(home), tmp_path, club_game("a1b2", **one) + club_game("a1b2", **other))
    assert (report.added, report.updated, report.skipped) == counts


def test_a_tag_with_an_accent_in_its_name_does_not_cut_a_game_in_two(home, tmp_path):
    added(library := Library(home), tmp_path, club_game("a1b2", "Zoé", Catégorie="Senior"))
    (listing,) = library.find(ALL)
    assert (listing.plies, library.load(listing).tags["Catégorie"]) == (1, "Senior")


def test_saved_games_and_studies_are_followed(library, store):
    record = Record(played("3/3/3 x", "a1").path()[0], ("Player", "Computer"))
    record.tags["SecondLevel"] = "1"
    store.save(path := store.new_path(), record)
    (store.games / "damaged.pgn").write_text("[Size")
    side_line = record.root.add("b2")
    (library.folder / "studies").mkdir()
    (library.folder / "studies" / "one.pgn").write_text(write_record(record))
    library.refresh()
    assert [listing.path for listing in library.find(GameQuery(mine=True))] == [path]
    assert [found.source for found in library.find(GameQuery(position=side_line.position))] == [1]
    (damaged,) = library.find(GameQuery(text="damaged"))
    with pytest.raises(RecordError, match=r"damaged\.pgn, line 1"):
        library.load(damaged)
    end = record.end.add("c3")
    store.save(path, record)
    claimed, _record = store.claim(path)
    library.refresh()
    assert [listing.path for listing in library.find(GameQuery(position=end.position))] == [claimed]
    assert library.count(ALL) == 7


def test_renaming_and_deleting_change_the_files_and_so_outlast_the_index(library):
    first, second, third, _fourth = before = library.find(ALL)
    library.rename(second, ' The "best" game ')
    kept = library.delete(first)
    assert library.load(third).players == third.players  # Its place in the file has moved.
    list(library.refreshing(anew=True))
    assert firsts(library) == ["Aglaé", "Zoé", "Max"]
    assert [found.title for found in library.find(GameQuery(text="best"))] == ['The "best" game']
    library.restore(kept)
    assert [listing.id for listing in library.find(ALL)] == [listing.id for listing in before]
    with pytest.raises(LibraryError, match="no deleted game"):
        library.restore()


def test_a_deleted_saved_game_comes_back_whole_however_the_clock_is_set(
    library, store, monkeypatch
):
    store.save(path := store.new_path(), Record(Node(BELGIAN)))
    text = path.read_bytes()
    library.refresh()
    library.delete(*library.find(GameQuery(source=Source.SAVED)))
    assert not path.exists()
    library.restore()
    assert path.read_bytes() == text
    deleted, now = library.find(ALL)[:3], time.time_ns()
    for listing, days in zip(deleted, (0, 400, -400), strict=True):
        monkeypatch.setattr(time, "time_ns", lambda days=days: now + days * 86_400 * 10**9)
        library.delete(listing)
    for listing in reversed(deleted):
        library.restore()
        assert library.find(ALL)[0].id == listing.id


@pytest.mark.parametrize(
    "damage",
    [
        lambda path, data: path.unlink(),
        lambda path, data: path.write_bytes(b""),
        lambda path, data: path.write_bytes(b"not a database" * 999),
        lambda path, data: path.write_bytes(data[: len(data) // 2]),
        lambda path, data: path.write_bytes(data[:8192] + b"\xff" * (len(data) - 8192)),
        lambda path, data: path.write_bytes(data.replace(b'[["Agla', b"\0" * 7)),
        lambda path, data: path.write_bytes(data[:63] + b"\x09" + data[64:]),
    ],
    ids=["deleted", "empty", "garbage", "cut", "overwritten", "a cell", "another format"],
)
def test_a_lost_index_is_made_again_by_itself(library, damage):
    before, path = library.find(ALL), library.folder / "library.sqlite"
    damage(path, path.read_bytes())
    assert library.find(ALL) == before
    damage(path, path.read_bytes())
    library.delete(before[0])
    assert library.count(GameQuery(position=BELGIAN)) == 3


def test_an_import_that_stops_between_the_file_and_the_index_is_finished(
    home, tmp_path, monkeypatch
):
    def killed(*_arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(index, "store", killed)
        added(Library(home), tmp_path, club_games(50))
    (half := home / "imported" / ".half.pgn.1.tmp").write_text("[Ev")
    report = added(Library(home), tmp_path, club_games(50))
    assert (report.added + report.skipped, Library(home).count(ALL)) == (50, 50)
    assert report.skipped > 0
    assert not half.exists()


def test_two_copies_importing_at_once_add_each_game_once_though_one_is_killed(home, tmp_path):
    (archive := tmp_path / "archive.pgn").write_text(club_games(250))
    command = [*BLOCUS, "library", "add", archive]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as doomed:
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as other:
            assert b"Importing" in doomed.stderr.readline()
            doomed.kill()
        assert other.returncode == 0
    library = Library(home)
    library.refresh()
    assert len({listing.id for listing in library.every(ALL)}) == library.count(ALL) == 250


def test_positions_go_with_the_last_game_of_their_block(library):
    for listing in library.find(ALL):
        library.delete(listing)
    with index.Index(library.folder).opened() as db:
        assert db.execute("SELECT count(*) FROM positions").fetchone() == (0,)
    assert not any((library.folder / "imported").iterdir())


def test_a_folder_that_cannot_be_written_gets_a_message(library, tmp_path):
    shutil.rmtree(library.folder / "imported")
    (library.folder / "imported").touch()
    with pytest.raises(LibraryError, match="The library cannot be used"):
        added(library, tmp_path, GAMES[0])


def test_the_windows_library_rebuilds_in_a_child_and_sees_other_copies(library, monkeypatch):
    added(library, library.folder, club_games(60))
    (library.folder / "library.sqlite").unlink()
    with closing(BackgroundLibrary(library.folder)) as background, monkeypatch.context() as patch:
        patch.setattr("game.storage.library.indexing.update", None)
        assert (background.count(ALL) <= 64, bool(background.job)) == (True, True)
        while background.job:
            background.poll()
            time.sleep(0.01)
        assert background.count(ALL) == 64
    library.delete(library.find(ALL)[0])
    monkeypatch.setattr(time, "monotonic", lambda: 1e12)
    assert background.poll()
    assert not background.poll()


def test_a_cancelled_import_leaves_a_library_that_works(home, tmp_path):
    (archive := tmp_path / "archive.pgn").write_text(club_games(20_000))
    with closing(BackgroundLibrary(home)) as library:
        job = library.add([archive])
        while library.job:
            library.poll()
            if job.report.added:
                job.cancel()
            time.sleep(0.01)
        assert not job.error
        assert 0 < job.report.added <= library.count(GameQuery(position=BELGIAN)) < 20_000
