"""The report's figures, the players that a text means, and the review of a library."""

import json

import pytest
from typer.testing import CliRunner

from game.cli.app import app
from game.coach import findings, habits
from game.coach.findings import BadMove, Findings
from game.coach.library_review import LibraryReview
from game.coach.players import PlayerError
from game.coach.report import ReportBuilder
from game.coach.report_statistics import score_interval, trend
from game.engine.ugi.in_process import InProcessEngine
from game.records.identity import new_id
from game.rules import Side
from game.storage.library import Library
from game.storage.profile import Profile
from tests.support import club_game, one_record

CRAMPED = '[FEN "7/4*2/5*1/4**1/2***2/2**x*1/3o3 x"]'
DEAD_END, WAY_OUT = "f3/e2", "e1/f3"


def cramped_game(move, first="Ana", second="Bo", result="0-1", **tags):
    """Return a game of one move, from a position where `DEAD_END` loses."""
    tags = {"First": first, "Second": second, "Result": result, **tags}
    header = " ".join(f'[{name} "{value}"]' for name, value in tags.items())
    return f"{CRAMPED} {header}\n1. {move} {result}\n\n"


def save_own_game(move, result="0-1"):
    """Save a game against the computer, and return it."""
    tags = {"SecondLevel": "1", "Rated": "no", "GameId": new_id()}
    record, games = (
        one_record(cramped_game(move, "Player", "Computer", result, **tags)),
        Profile().games,
    )
    games.save(games.new_path(), record)
    return record


def run(*arguments):
    return CliRunner().invoke(app, ["library", *arguments], catch_exceptions=False)


@pytest.fixture
def shelve(tmp_path):
    """Import some games, and return the library's reviews."""

    def add(*games):
        (path := tmp_path / "club.pgn").write_text("".join(games), encoding="utf-8")
        list((library := Library()).adding([path] if games else []))
        return LibraryReview(Profile(), library, InProcessEngine)

    return add


def test_a_name_is_found_as_people_type_it(shelve):
    names = "Béta, Alpha", "alpha beta", "Béta, Alpha", "Max", "Maxime", "Maxence"
    work = shelve(*(club_game("a1b2", name, "Zoé", Round=str(n)) for n, name in enumerate(names)))
    for text in ("ALPHA BETA", "béta alpha", " alph ", "Beta,Alpha"):
        assert (work.player(text).name, len(work.player(text).games)) == ("Béta, Alpha", 3)
    assert [len(work.player(text).games) for text in ("max", "maxi", "zoe")] == [1, 1, 6]
    with pytest.raises(PlayerError, match="“ma” matches several players") as several:
        work.player("ma")
    assert sorted(several.value.candidates) == ["Max", "Maxence", "Maxime"]
    with pytest.raises(PlayerError, match="no game of a player named “alpha zoe”"):
        work.player("alpha zoe")


def test_the_local_player_has_the_saved_games_and_those_under_their_name(shelve, store):
    save_own_game(DEAD_END)
    exported = next(store.paths()).read_text(encoding="utf-8")
    Profile().settings.change(names=("Zoé Roux", ""))
    work = shelve(exported, club_game("a1b2", "Max", "ROUX Zoe"), club_game("a1b2", "Max", "Bo"))
    for text in ("", "zoe roux", "rou"):
        player = work.player(text)
        assert player.local
        assert sorted((game.side, game.rival.name) for game in player.games) == [
            (Side.FIRST, "Level 1, Beginner"),
            (Side.SECOND, "Max"),
        ]


def test_the_score_by_side_opening_and_opponent(shelve):
    shelve(
        club_game("a1b2 i5h5", "Ana", "Bo", "1-0"),
        club_game("i9h8 a5b5", "Ana", "BO", "1/2-1/2"),  # The same opening, turned.
        club_game("a1b2 a5b5", "Ana", "Bo", "*"),
        club_game("a1b2 i5h5 a2b3", "Cy", "Ana", "1-0"),
        club_game("c2c3", "Ana", "Ana", "1-0"),
    )
    report = json.loads(run("report", "--player", "ana", "--json").stdout)

    def counts(tally):
        return [tally[name] for name in ("won", "drawn", "lost", "unknown", "score")]

    assert (report["games"], report["left_out"], report["motifs"]) == (4, 1, [])
    assert counts(report["first"]) == [1, 1, 0, 1, 0.75]
    assert counts(report["second"]) == [0, 0, 1, 0, 0]
    assert [(each["moves"], *counts(each)) for each in report["openings"]] == [
        ("a1b2 i5h5", 1, 1, 1, 0, 0.5),
        ("a1b2 a5b5", 0, 0, 0, 1, None),
    ]
    assert [(each["name"], each["games"]) for each in report["opponents"]] == [("Bo", 3), ("Cy", 1)]
    text = run("report", "--player", "ana", "--side", "first").stdout
    assert "As Black  1 won, 1 drawn, 0 lost, 1 without a result · too few games to tell" in text
    assert "Cy" not in text
    assert run("report", "--player", "ana", "--game", "blocus").stdout.startswith(
        "Ana · 0 games · 0 rev"
    )


def test_a_score_has_wilsons_interval():
    assert score_interval(5, 10) == pytest.approx((0.2366, 0.7634), abs=1e-4)
    assert score_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert score_interval(0, 0) == (0, 1)


@pytest.mark.parametrize(
    ("times", "moves", "expected"),
    [
        ([0] * 10 + [2] * 10, [30] * 20, "rarer"),
        ([2] * 10 + [0] * 10, [30] * 20, "commoner"),
        ([2] * 10 + [1] * 10, [60] * 10 + [30] * 10, "steady"),  # The games got longer.
        ([15] + [0] * 19, [30] * 20, "steady"),  # One bad game.
        ([2] * 10 + [0] * 9, [30] * 19, None),
        ([1] * 9 + [0] * 11, [30] * 20, None),
    ],
)
def test_a_trend_needs_enough_games_and_a_clear_change(times, moves, expected):
    assert trend(times, moves) == expected


def test_motifs_go_by_cost_and_count_only_the_players_own_moves(shelve):
    days = range(1, 21)
    work = shelve(*(cramped_game(DEAD_END, Date=f"2024.03.{day:02}") for day in days))
    builder = ReportBuilder()
    for day, game in zip(reversed(days), work.player("Ana").games, strict=True):
        moves = [(Side.FIRST, "edge", 0.1), (Side.SECOND, "missed-trap", 1)]
        moves += [(Side.FIRST, "dead-end", day / 100), (Side.FIRST, "dead-end", 0.5)] * (day <= 10)
        bad = (BadMove(1, 1, side, DEAD_END, motif, cost, "", ()) for side, motif, cost in moves)
        builder.add(game, Findings(1, (0, 0), tuple(bad)))
    motifs = builder.report().motifs
    assert [(m.motif, m.count, len(m.games), m.cost, m.trend) for m in motifs] == [
        ("dead-end", 20, 10, 5.55, "rarer"),
        ("edge", 20, 20, 2, "steady"),
    ]
    assert {example.cost for example in motifs[0].games} == {0.5}


def test_plain_messages_when_there_is_nothing_to_report(shelve):
    for command in ("report", "review"):
        done = run(command, "--player", "Ana")
        assert (done.exit_code, done.stdout) == (1, "")
        assert done.stderr.startswith("blocus: The library is empty")
    shelve(cramped_game(DEAD_END))
    for command in ("report", "review"):
        done = run(command, "--player", "Zoé")
        assert (done.exit_code, done.stdout) == (1, "")
        assert done.stderr == "blocus: The library has no game of a player named “Zoé”\n"
    assert "You have no games yet" in run("report").stderr


def test_a_stopped_review_goes_on_from_the_next_game(shelve):
    work = shelve(
        cramped_game(DEAD_END, Date="2024.03.02"),
        cramped_game(WAY_OUT, result="*", Date="2024.03.01", Termination="Abandon"),
        cramped_game("f3/a1", "Cy"),
    )
    steps = work.run(game.listing for game in work.player("Ana").games)
    assert next(step for step in steps if step.number == 2) == (0.5, 2, 2)
    steps.close()
    text = run("report", "--player", "Ana").stdout
    assert text.startswith("Ana · 2 games · 1 reviewed\n")
    assert "Walking into a dead end  once · too few for a trend" in text
    assert "blocus library review" in text
    done = run("review", "--player", "Ana")
    assert (done.stdout, done.stderr[:26]) == ("1 game reviewed\n", "  0% Reviewing game 1 of 1")
    assert "blocus library review" not in run("report", "--player", "Ana").stdout
    assert run("review").stdout == "1 game reviewed\n"
    assert run("review").stdout == "No game is waiting for a review\n"


@pytest.mark.parametrize("change", ["damaged", "deleted", "new motifs"])
def test_findings_are_made_again_from_the_review(shelve, home, monkeypatch, change):
    shelve(cramped_game(DEAD_END))
    run("review")
    (file,) = (home / "findings").glob("*.json")
    file.write_text("{" if change == "damaged" else file.read_text().replace("dead-end", "edge"))
    if change == "deleted":
        file.unlink()
    if change == "new motifs":
        monkeypatch.setattr(findings, "__version__", "9.0")
    (motif,) = json.loads(run("report", "--player", "Ana", "--json").stdout)["motifs"]
    assert (motif["motif"], motif["games"][0]["move"]) == ("dead-end", "f3/e2")


def test_only_the_players_own_finished_games_go_into_practice(shelve):
    shelve(cramped_game(DEAD_END))
    save_own_game(DEAD_END, "*")
    run("review")
    assert not Profile().practice.value.mistakes
    save_own_game(DEAD_END)
    run("review")
    assert len(Profile().practice.value.mistakes) == 1


@pytest.mark.parametrize("text", ["", "{"])
def test_a_lost_practice_file_gets_its_mistakes_back(home, text):
    save_own_game(DEAD_END)
    run("review")
    (home / "practice.json").write_text(text) if text else (home / "practice.json").unlink()
    assert ("practice.json cannot be read" in run("review").stderr) == bool(text)
    assert len(Profile().practice.value.mistakes) == 1


@pytest.mark.parametrize(("name", "status"), [("reviews", 1), ("practice.json", 0)])
def test_a_review_says_what_it_cannot_store(home, name, status):
    save_own_game(DEAD_END)
    (home / name).mkdir() if name == "practice.json" else (home / name).touch()
    done = run("review")
    assert (done.exit_code, "cannot be saved" in done.stderr) == (status, True)


def test_a_report_is_printed_though_no_findings_can_be_stored(home):
    save_own_game(DEAD_END)
    (home / "findings").touch()
    assert run("review").exit_code == 1
    done = run("report")
    assert (done.exit_code, "0 won, 1 lost" in done.stdout) == (0, True)
    assert "Some reviews are left out" in done.stderr


def test_a_repeated_mistake_is_counted_in_the_last_ten_games():
    def note(record, side=Side.FIRST, motif="dead-end"):
        return habits.repeat_note(Profile(), record, side, motif)

    first = save_own_game(DEAD_END)
    run("review")
    assert note(first) == ""
    assert note(save_own_game(DEAD_END)) == "It happened in each of your last 2 games."
    save_own_game(WAY_OUT)
    assert note(first) == "It happened in at least 2 of your last 3 games."
    run("review")
    for _ in range(7):
        save_own_game(WAY_OUT)
    last = save_own_game(DEAD_END)
    assert note(last) == "It happened in 2 of your last 10 games."
    assert note(first) == note(last, Side.SECOND) == note(last, motif="edge") == ""
