"""An import loses nothing, and a search by date or by player finds what it should."""

import pytest

from game.storage.library import GameQuery, Library, Report, Source
from tests.support import club_game

ALL = GameQuery()


@pytest.fixture
def library(home):
    return Library(home)


@pytest.fixture
def add(library, tmp_path):
    def add(*games):
        (path := tmp_path / "archive.pgn").write_text("".join(games), encoding="utf-8")
        total = Report()
        for step in library.adding([path]):
            total.include(step)
        return total

    return add


def game(date="2016.09.19", **tags):
    return club_game("a1b2 i5h5", Date=date, **tags)


def counts(report):
    return report.added, report.skipped, report.updated, report.studies


def found(library, since="", until=""):
    return sorted(listing.date for listing in library.every(GameQuery(since=since, until=until)))


def test_another_date_time_or_id_makes_another_game(library, add):
    written = ["01/02/2016", "02/01/2016", "03/04/2016", "19 Sep 2016", "20 Sep 2016", "été 2016"]
    written += ["hiver 2016", "2016.09.19 14:30", "2016.09.19 15:00", "2016.09.19 soir"]
    written += ["2016.??.19", "2016.??.20"]
    games = [*map(game, written), game(GameId="a" * 16), game(GameId="b" * 16)]
    assert counts(add(*games)) == (14, 0, 0, 0)
    assert len({listing.id for listing in library.every(ALL)}) == 14
    assert counts(add(*games, game("19 septembre 2016"), game("20160919"))) == (0, 16, 0, 0)


@pytest.mark.parametrize("one_file", [False, True])
def test_added_tags_join_the_game(library, add, one_file):
    copies = [game(annotator="?"), game(Title="Finale"), game(Annotator="Zoé", Format="Swiss")]
    reports = [add(*copies)] if one_file else [add(copy) for copy in copies]
    assert sum(report.updated for report in reports) == 2
    list(library.refreshing(anew=True))
    (listing,) = library.find(ALL)
    tags = library.load(listing).tags
    assert (listing.title, tags["Annotator"], tags["EventFormat"]) == ("Finale", "Zoé", "Swiss")
    assert counts(add(*copies, game(ANNOTATOR="zoe", Study="0f" * 8))) == (0, 4, 0, 0)


def test_tags_join_several_games_of_one_stored_file(library, add):
    add(*(game(Round=str(number)) for number in range(5)))
    assert add(*(game(Round=str(n), Title=f"Board {n}") for n in (3, 0, 4))).updated == 3
    records = map(library.load, library.every(ALL))
    assert {record.tags["Round"]: record.tags.get("Title") for record in records} == {
        "0": "Board 0",
        "1": None,
        "2": None,
        "3": "Board 3",
        "4": "Board 4",
    }


def test_a_tag_that_disagrees_or_a_new_note_makes_a_study(library, add):
    noted = game(Annotator="A").replace("a1b2", "a1b2 {one} (1. a2b3 {two})")
    add(noted)
    assert counts(add(game(), noted.replace("{one}", ""))) == (0, 2, 0, 0)
    others = [game(Annotator="B"), noted.replace("(1. a2b3", "(1. c2c3"), noted.replace("one", "1")]
    assert counts(add(*others)) == (0, 0, 0, 3)
    assert counts(add(*others)) == (0, 3, 0, 0)


def test_a_saved_game_is_never_written_to_by_an_import(library, add, store):
    store.games.mkdir(parents=True)
    (path := store.games / "mine.pgn").write_text(game(), encoding="utf-8")
    assert counts(add(game(), game(Title="Finale"))) == (0, 1, 0, 1)
    assert path.read_text(encoding="utf-8") == game()
    assert library.find(GameQuery(source=Source.STUDY))[0].title == "Finale"


@pytest.mark.parametrize("spelling", ["{day:02}/{month:02}/2016", "{month}/{day}/16"])
def test_settled_dates_outlast_the_index_and_the_games_that_settled_them(library, add, spelling):
    days = [(day, month) for month in (3, 4) for day in range(1, 13)] * 2 + [(25, 4)]
    games = [
        game(spelling.format(day=day, month=month), Round=str(number))
        for number, (day, month) in enumerate(days)
    ]
    assert not add(*games).warnings
    library.delete(library.find(ALL)[0])
    list(library.refreshing(anew=True))
    assert (len(found(library, "2016-03", "2016-04")), len(found(library, "2016-04"))) == (48, 24)
    assert found(library, until="2016-02") == found(library, since="2016-05") == []


def test_an_unsettled_date_is_named_and_found_by_either_reading(library, add):
    (warning,) = add(game("01/02/2016"), game("01/02/2016", Round="2")).warnings
    assert "line 2: the date 01/02/2016 may be 2016-02-01 or 2016-01-02" in warning
    for day, count in (("2016-01-02", 2), ("2016-02-01", 2), ("2016-01-15", 0)):
        assert len(found(library, day, day)) == library.count(GameQuery(text=day)) == count
    assert library.count(GameQuery(text="1/2/2016")) == 2


def test_a_fuller_file_settles_a_date_but_an_export_does_not(library, add):
    add(game("01/02/2016"))
    add(game("19/09/2016"))
    export = (listing.path.read_text(encoding="utf-8") for listing in library.every(ALL))
    assert counts(add(*export)) == (0, 2, 0, 0)
    assert counts(add(game("01/02/2016"), game("19/09/2016"))) == (0, 1, 1, 0)
    assert found(library, until="2016-01") == []
    assert counts(add(game("01/02/2016"), game("2016.02.01"))) == (0, 2, 0, 0)
    assert counts(add(game("01/02/2016"), game("09/19/2016"))) == (1, 1, 0, 0)


def test_a_date_that_cannot_be_read_is_named(library, add):
    year, nothing = add(game("30/02/2016"), game("hier"), game("????.??.??")).warnings
    assert "only the year of the date 30/02/2016" in year
    assert "the date hier cannot be read" in nothing
    assert found(library, "2016-06", "2016-07") == ["30/02/2016"]


@pytest.mark.parametrize(
    ("query", "rounds"),
    [
        (GameQuery(player="Alpha Beta"), "13"),
        (GameQuery(player="beta,alpha"), "13"),
        (GameQuery(player="alpha", opponent="gamma"), "1"),
        (GameQuery(player="beta", opponent="alpha"), "2"),
        (GameQuery(player="gamma", opponent="gamma"), ""),
        (GameQuery(text="gamma, alpha"), "1"),
        (GameQuery(text="a l p h b e t al delta"), "3"),
    ],
)
def test_players(library, add, query, rounds):
    pairs = [("Gamma", "Beta, Alpha"), ("Alpha", "Beta"), ("Alpha Beta", "Delta")]
    add(*(club_game("a1b2", *pair, Round=str(n)) for n, pair in enumerate(pairs, start=1)))
    assert "".join(sorted(listing.tags["Round"] for listing in library.every(query))) == rounds


def test_renaming_keeps_the_games_id(library, add):
    add(game(GameId="a" * 16))
    library.rename(before := library.find(ALL)[0], "Finale")
    assert library.load(library.listing(before.id)).tags["GameId"] == "a" * 16
