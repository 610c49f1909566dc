import random
from collections import Counter

from game.records import Node, Record, write_record
from game.rules import GAMES, Side
from game.storage.library import GameQuery, Library, index, search
from game.study.explorer import explore, node_at
from tests.support import STARTS, club_game, one_record, played

BELGIAN = STARTS["abalone-belgian"]


def library_of(home, *texts):
    home.mkdir()
    (home / "archive.pgn").write_text("".join(texts), encoding="utf-8")
    list((library := Library(home)).adding([home / "archive.pgn"]))
    return library


def test_mirror_images_and_transpositions_merge_and_are_spelled_for_the_position(home):
    library = library_of(
        home,
        club_game("a1b2 i5h5 c2c3 a5b5 a2b3", "Zoé", result="1-0"),
        club_game("a1b2 a5b5 c2c3 i5h5 a2b3", result="0-1"),
        club_game("i9h8 a5b5 g8g7 i5h5 i8h7", result="1/2-1/2"),
        club_game("c2c3"),
    )
    assert explore(library, BELGIAN, GameQuery()) == [
        ("a1b2", 3, 1, 1, 1, 0),
        ("c2c3", 1, 0, 0, 0, 1),
    ]
    later = played(BELGIAN, "i9h8 i5h5 g8g7 a5b5").position
    assert explore(library, later, GameQuery()) == [("i8h7", 3, 1, 1, 1, 0)]
    assert explore(library, later, GameQuery(player="zoe")) == [("i8h7", 1, 1, 0, 0, 0)]
    assert explore(library, later.play("i8h7"), GameQuery()) == []
    assert node_at(one_record(club_game("a1b2 i5h5 c2c3 a5b5 a2b3")), later).ply == 4


def test_a_game_counts_once_whatever_its_goal_and_a_study_not_at_all(home):
    quick = played(GAMES["abalone"].start(layout="belgian", goal=3), "c2c3").path()[0]
    library = library_of(
        home, club_game("c3d3 g5f5 d3c3 f5g5 a1b2"), write_record(Record(quick)), club_game("b3c4")
    )
    (home / "studies").mkdir()
    (home / "studies" / "one.pgn").write_text(club_game("a2b3"))
    library.refresh()
    library.delete(library.find(GameQuery(position=BELGIAN.play("b3c4")))[0])
    assert [line[:2] for line in explore(library, BELGIAN, GameQuery())] == [
        ("c2c3", 1),
        ("c3d3", 1),
    ]


def test_against_counting_the_images_one_by_one(home, monkeypatch):
    monkeypatch.setattr(index, "BLOCK_SIZE", 8)
    monkeypatch.setattr(search, "_FEW", 10)
    chance, start, records = random.Random(1), STARTS["blocus-3"], []
    for number in range(40):
        root = node = Node(start)
        while moves := sorted(node.position.legal_moves()):
            node = node.add(chance.choice(moves))
        records.append(Record(root, tags={"Round": str(number)}))
    library = library_of(home, *map(write_record, records))

    def images(position):
        return frozenset(map(position.image, position.symmetries))

    for asked in (node.position for node in list(records[0].root.main_line())[:4]):
        alike = images(asked)
        expected = Counter(
            (images(node.next.position), record.result)
            for record in records
            for node in record.root.main_line()
            if node.next and node.position in alike
        )
        found = Counter()
        for line in explore(library, asked, GameQuery()):
            after = images(asked.play(line.move))
            found.update({(after, "1-0"): line.first_won, (after, "0-1"): line.second_won})
        assert found == expected


def test_a_player_s_moves_are_not_mixed_with_the_opponents(home):
    library = library_of(
        home,
        club_game("a1b2 i5h5", "Al", "Zoé", "1-0"),
        club_game("c2c3 g5f5", "Zoé", "Al", "0-1"),
        club_game("b3c4 i5h5", "Alan", "Zoé"),
    )

    def moves(position, **among):
        return [found.move for found in explore(library, position, GameQuery(**among))]

    assert moves(BELGIAN, player="al") == ["a1b2"]
    assert moves(BELGIAN, mine=True, my_name="AL") == ["a1b2"]
    assert moves(BELGIAN, player="al", side=Side.SECOND) == ["c2c3"]
    assert moves(BELGIAN, player="ala") == ["b3c4"]
    assert moves(BELGIAN, player="zoe", opponent="al") == ["c2c3"]
    assert moves(BELGIAN.play("a1b2"), player="al") == []
    assert moves(BELGIAN.play("a1b2"), player="al", side=Side.FIRST) == ["i5h5"]
