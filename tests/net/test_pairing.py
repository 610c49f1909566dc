"""Seeded events of 2 to 64 players, with late entries and withdrawals, and their tables."""

import csv
import functools
import io
import itertools
import random
from collections import Counter

import pytest
from msgspec.structs import replace

from game.i18n import speaking
from game.net.server.events.event import Bye, Event, Pairing
from game.net.server.events.standings import as_csv, standings

RESULTS = ["1-0", "0-1", "1-0", "0-1", "1/2-1/2", "0-0"]


def event_of(system, names, rounds=100, seed=0):
    keys = {"organiser": "o", "join": "j", "watch": "w"}
    event = Event(
        id=str(seed), name="E", system=system, rounds=rounds, start="", control=None, **keys
    )
    for name in names:
        event = event.with_person(str(name), admitted=True)
    return event


def played(system, count, rounds, seed, changes=0):
    """Yield the points of those in each round before it, and the event once it is paired."""
    chance, event, results = random.Random(seed), event_of(system, range(count), rounds, seed), {}
    while event.round < event.last_round:
        table = standings(event, results)
        points = {line.id: line.points for line in table if line.status == "playing"}
        event = event.with_next_round(points)
        yield points, event
        results |= {game.id: chance.choice(RESULTS) for game in event.current}
        if event.round <= changes and chance.random() < 0.5:
            event = event.with_person(f"Late {event.round}", admitted=True)
        if event.round <= changes and chance.random() < 0.5 and len(points) > 2:
            event = event.with_status(chance.choice(list(points)), "withdrawn")


def meetings(games):
    return Counter(frozenset(game.players) for game in games)


def imbalance(event):
    sides = Counter(game.players[0] for game in event.pairings)
    sides.subtract(game.players[1] for game in event.pairings)
    return max(map(abs, sides.values()))


def has_fresh_round(players, met, rested):
    """Say, by exhaustive search, whether a round can avoid any repeat and any second bye."""

    @functools.cache
    def search(left):
        if len(left) % 2:
            return any(search(left - {player}) for player in left - rested)
        others = left - {one := min(left, default=0)}
        return not left or any(
            search(others - {o}) for o in others if frozenset((one, o)) not in met
        )

    return search(frozenset(players))


@pytest.mark.parametrize("count", range(2, 65))
def test_a_swiss_repeats_no_pair_and_no_bye_while_that_can_be_avoided(count):
    for seed in range(6 if count < 13 else 1):
        for points, event in played("swiss", count, 6, 100 * count + seed, changes=6):
            earlier = meetings(game for game in event.pairings if game.round < event.round)
            rested = {bye.player for bye in event.byes if bye.round < event.round}
            byes = [bye.player for bye in event.byes if bye.round == event.round]
            seated = [player for game in event.current for player in game.players]
            assert sorted(seated + byes) == sorted(points)
            assert len(byes) == len(points) % 2
            assert not rested.intersection(byes) or rested >= set(points)
            if earlier.keys() & meetings(event.current).keys():
                assert not has_fresh_round(points, earlier, rested)
            assert imbalance(event) <= (2 if count > 8 else 3)


@pytest.mark.parametrize("count", range(2, 65))
def test_a_swiss_pairs_equal_scores_and_gives_the_bye_to_the_lowest(count):
    for points, event in played("swiss", count, 3, count):
        gaps = [abs(points[a] - points[b]) for a, b in (game.players for game in event.current)]
        if event.round == 2 and count > 7:  # A score group that is odd sends one player down.
            assert sum(map(bool, gaps)) <= 2
        if count > 15:
            assert max(gaps) <= 1
            for bye in (bye for bye in event.byes if bye.round == event.round):
                rested = {other.player for other in event.byes if other != bye}
                assert points[bye.player] == min(points[p] for p in points.keys() - rested)


@pytest.mark.parametrize("count", [5, 6, 7, 8, 10])
def test_a_small_swiss_leaves_room_for_its_later_rounds(count):
    for seed in range(20):
        *_earlier, (_points, event) = played("swiss", count, count - 1 + count % 2, seed)
        assert sorted(meetings(event.pairings).values()) == [1] * (count * (count - 1) // 2)


@pytest.mark.parametrize("count", [*range(2, 18), 31, 32, 63, 64])
def test_a_round_robin_takes_the_fewest_rounds_with_even_sides(count):
    *_earlier, (points, event) = played("round-robin", count, 100, count)
    assert meetings(event.pairings) == Counter(map(frozenset, itertools.combinations(points, 2)))
    assert event.round == count - 1 + count % 2
    assert imbalance(event) == 1 - count % 2
    assert sorted(bye.player for bye in event.byes) == sorted(points) * (count % 2)


@pytest.mark.parametrize("count", [*range(2, 25), 33, 47, 60])
def test_in_a_round_robin_latecomers_meet_everyone_once(count):
    for seed in range(6 if count < 13 else 1):
        for points, event in played("round-robin", count, 100, 100 * count + seed, changes=4):
            seated = [player for game in event.current for player in game.players]
            assert len(seated) == len(points.keys() & seated) > 0
            assert imbalance(event) <= 3
        met = meetings(event.pairings)
        assert set(met.values()) == {1}
        if event.round > 4:
            assert all(frozenset(pair) in met for pair in itertools.combinations(points, 2))
        assert len({bye.player for bye in event.byes}) == len(event.byes)
        assert event.round <= 4 + len(points) + 1


@pytest.mark.parametrize("count", range(2, 10))
def test_a_latecomer_to_a_round_robin_gets_as_many_byes_as_the_others(count):
    for late_after in range(1, count):
        event = event_of("round-robin", range(count))
        while event.round < event.last_round:
            event = event.with_next_round({})
            if event.round == late_after:
                event = event.with_person("Late", admitted=True)
        assert sorted(bye.player for bye in event.byes) == list(range(1, count + 2))


def table(system):
    """Return five players' table after A-B 1-0, C-D 1/2 and E's bye; then E-A 0-1, B-C 1-0."""
    pairs = [(1, (1, 2)), (1, (3, 4)), (2, (5, 1)), (2, (2, 3))]
    games = tuple(Pairing(n, *game, None) for n, game in enumerate(pairs))
    event = replace(event_of(system, "ABCDE"), pairings=games, byes=(Bye(1, 5), Bye(2, 4)))
    lines = standings(event, dict(enumerate(["1-0", "1/2-1/2", "0-1", "1-0"])))
    return [(line.rank, line.name, line.points, *line.tie_breaks) for line in lines]


def test_ties_are_broken_by_buchholz_then_sonneborn_berger_then_wins():
    assert table("swiss") == [
        (1, "A", 2, 2, 2, 2),
        (2, "D", 1.5, 1.5, 1.25, 0),
        (3, "E", 1, 3, 1, 0),
        (4, "B", 1, 2.5, 0.5, 1),
        (5, "C", 0.5, 2.5, 0.75, 0),
    ]
    assert table("round-robin")[2:4] == [(3, "B", 1, 0.5, 1), (4, "E", 1, 0, 0)]
    level = standings(event_of("swiss", "bCa"), {})
    assert [(line.rank, line.name) for line in level] == [(1, "a"), (1, "b"), (1, "C")]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, name) for name in ('Zoé "Z", Jr', "李明", "Player 1", "May", "Anne-Marie")),
        *((name, f"'{name}") for name in ("=1+1", "+33", "-A1", "@SUM(1)", "007", "3/4", "True")),
        ("May 5", "'May 5"),
        ("a;=1+1", "a;'=1+1"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, cell):
    event = event_of("round-robin", [name])
    data = as_csv(event, standings(event, {}))
    assert data.startswith(b"\xef\xbb\xbfRank,Name,Points,Sonneborn-Berger,Wins\r\n")
    assert list(csv.reader(io.StringIO(data.decode())))[1] == ["1", cell, "0", "0", "0"]


def test_a_french_spreadsheet_gets_semicolons_and_decimal_commas():
    event = replace(event_of("swiss", "AB"), pairings=(Pairing(1, 1, (1, 2), None),))
    with speaking("fr"):
        assert b"\r\n1;A;0,5;0,5;0,25;0\r\n" in as_csv(event, standings(event, {1: "1/2-1/2"}))
