"""Once each side has moved, a loss is a loss, help forfeits the gain, and a game counts once."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from game.career import rated
from game.career.game_config import GameConfig
from game.career.local_game import LocalGame
from game.career.rating import Rating
from game.engine.ugi.client import child_engine
from game.records import Node, Record
from game.rules import Ending, Outcome, Side
from game.session.actions import Play, Resign
from game.session.clock import TimeControl
from game.session.seats import Seat
from game.storage.library import GameQuery, Library
from game.storage.profile import Profile
from game.storage.progress import Progress, Result
from game.storage.saved_games import SavedGames
from tests.releases.folders import released
from tests.support import STARTS, Stopwatch, blocus, main_moves, played

SEATS = Seat(), Seat(rating=300)
"""Against 300, a new player's win makes 328 and a loss makes 128."""
BLOCKED = "Not rated: your rated game against Computer is unfinished"


@pytest.fixture
def sit():
    """Start a running copy's game. Moves are put to the referee itself."""
    with ExitStack() as stack:

        def begin(moves="", config=None, start="blocus-7", now=None):
            config = config or GameConfig.new(Node(STARTS[start]), SEATS)
            local = stack.enter_context(
                closing(LocalGame(Profile(), config, child_engine, now or Stopwatch()))
            )
            return play(local, moves)

        yield begin


@pytest.fixture
def earlier_release():
    """A folder that 0c21592 wrote: four results, two of them helped, and an unfinished game."""
    released("0c21592-studied-unfinished")


def play(local, moves):
    for move in moves.split():
        local.referee.act(local.referee.mover, Play(move))
    return local


def win(local):
    local.referee.end(Outcome(Side.FIRST, Ending.RESIGNATION))


def lose(local):
    local.referee.act(Side.FIRST, Resign())


def resumed(path=None):
    return GameConfig.resumed(Profile(), path or Profile().games.last_unfinished_path())


def history():
    """Start the program again, and return the rating after each game."""
    rated.count_finished(profile := Profile())
    return Rating.of(profile.progress.results("blocus")).history[1:]


@pytest.mark.parametrize(("moves", "expected"), [("", ()), ("a1", ()), ("a1 c3", (128,))])
def test_a_game_counts_once_each_side_has_moved(sit, moves, expected):
    lose(sit(moves))
    assert history() == expected


def test_a_draw_is_counted_as_a_draw(sit):
    sit("a1b2 i5h5", start="abalone-belgian").referee.end(Outcome(None, Ending.AGREEMENT))
    results = Profile().progress.results("abalone")
    assert ([result.letter for result in results], Rating.of(results).value) == (["D"], 228)


@pytest.mark.parametrize(("finish", "expected"), [(win, ()), (lose, (128,))])
@pytest.mark.parametrize("aid", ["hint", "undo"])
def test_help_forfeits_a_gain_but_not_a_loss_even_back_at_the_start(sit, aid, finish, expected):
    local = sit("a1 c3")
    assert local.tracker.summary() == "Rated · win +128 · loss −72"
    local.undo() if aid == "undo" else local.note_hint("b2/a1")
    again = sit(config=resumed())
    assert again.referee.node.ply == (0 if aid == "undo" else 2)
    assert again.tracker.summary() == local.tracker.summary() == "Helped · win 0 · loss −72"
    finish(again)
    assert history() == expected


def test_a_helped_draw_gains_nothing_and_may_still_cost():
    assert Rating.of([Result("D", 300, helped=True)]).history == (200,)
    assert Rating.of([Result("D", 300)]).history == (200, 228)
    assert Rating.of([Result("D", 100, helped=True)]).history == (200, 172)


def test_while_a_game_is_open_another_is_unrated_for_good_but_not_in_the_other_game(sit):
    first, second = sit("a1 c3"), sit("b2 d4")
    assert (second.tracker.summary(), second.tracker.why_unrated) == ("Not rated", BLOCKED)
    assert sit("a1b2 i5h5", start="abalone-belgian").tracker.counts
    lose(first)
    win(sit(config=resumed(second.autosave.path)))
    assert history() == (128,)
    assert sit("a1 c3").tracker.counts


def test_of_games_begun_at_once_one_is_rated(sit):
    games = [sit("a1") for _ in range(8)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, games, ["c3"] * 8))
        assert sorted(s.tracker.why_unrated for s in games) == ["", *[BLOCKED] * 7]
        list(pool.map(lose, games))
    assert history() == (128,)


@pytest.mark.parametrize("fate", ["deleted", "damaged", "older"])
def test_the_open_game_goes_on_whatever_became_of_its_file(sit, store, fate):
    path = (local := sit("a1 c3")).autosave.path
    older = path.read_text()
    play(local, "b2/a1 d4/c3")
    if fate == "deleted":
        Library().refresh()
        Library().delete(*Library().find(GameQuery()))
    else:
        path.write_text(older if fate == "older" else "[Size")
    assert sit().tracker.why_unrated == BLOCKED
    again = sit(config=resumed(path))
    assert main_moves(again.config.record) == ["a1", "c3", "b2/a1", "d4/c3"]
    lose(again)
    assert (history(), store.load(again.autosave.path).result) == ((128,), "0-1")
    assert (path.read_text() == "[Size") == (fate == "damaged")


def test_a_game_restored_from_the_trash_after_its_resignation_is_not_counted_again(sit):
    sit("a1 c3")
    (library := Library()).refresh()
    library.delete(*library.find(GameQuery()))
    rated.resign(Profile(), "blocus")
    library.restore()
    win(again := sit("b2/a1", resumed()))
    assert (history(), again.tracker.rated) == ((128,), False)


@pytest.mark.parametrize("seats", [SEATS, (Seat(), Seat())])
def test_a_title_given_to_a_game_in_progress_stays(sit, store, seats):
    local = sit("a1 c3", GameConfig.new(Node(STARTS["blocus-7"]), seats))
    (library := Library()).refresh()
    for title, move in (("Mine", "b2/a1"), ("", "d4/c3"), ("Ours", "b3/b2")):
        library.refresh()
        library.rename(*library.find(GameQuery()), title)
        play(local, move)
        assert store.load(local.autosave.path).tags.get("Title", "") == title
    again = sit("d5/d4", resumed())
    assert store.load(again.autosave.path).tags["Title"] == "Ours"


def test_of_two_running_copies_the_first_to_move_keeps_the_rated_game(sit, store):
    first = sit("a1 c3")
    second = sit("a2/d4", resumed())
    win(play(first, "b2/a1"))
    assert (first.tracker.why_unrated, history()) == (
        "Not rated: this game has gone on elsewhere",
        (),
    )
    lose(second)
    ids = {store.load(path).tags["GameId"] for path in store.paths()}
    assert (history(), len(ids)) == ((128,), 2)


def test_a_game_that_two_copies_finish_counts_once(sit):
    first, second = sit("a1 c3"), sit(config=resumed())
    lose(first)
    win(second)
    assert (history(), first.rating_update.change, second.rating_update) == ((128,), -72, None)


@pytest.mark.parametrize("step", [(SavedGames, "save"), (Progress, "add_result")])
def test_a_kill_as_the_game_ends_loses_neither_the_record_nor_the_result(
    sit, store, monkeypatch, step
):
    def killed(*_arguments):
        raise SystemExit

    local = sit("a1 c3")
    with monkeypatch.context() as patch:
        patch.setattr(*step, killed)
        with pytest.raises(SystemExit):
            lose(local)
    assert history() == history() == (128,)
    assert [store.load(path).result for path in store.paths()] == ["0-1"]


def test_results_wait_while_progress_cannot_be_written(sit, home):
    (blocked := home / "progress.json").mkdir(parents=True)
    win(first := sit("a1 c3"))
    lose(second := sit("a1 c3"))
    assert (first.rating_update.rating.value, second.rating_update.rating.history[1:]) == (
        328,
        (328, 232),
    )
    blocked.rmdir()
    assert history() == (328, 232)
    assert json.loads((home / "rated.json").read_text())["games"] == []


def test_results_that_waited_are_counted_in_the_order_of_play(sit, home):
    (home / "progress.json").mkdir(parents=True)
    for key, finish in (("f" * 16, win), ("0" * 16, lose)):
        (config := GameConfig.new(Node(STARTS["blocus-7"]), SEATS)).record.tags["GameId"] = key
        finish(sit("a1 c3", config))
    assert history() == (328, 232)


def test_moves_that_only_the_record_holds_are_not_taken_back(sit, home):
    local = sit("a1 c3")
    before = (home / "rated.json").read_text()
    play(local, "b2/a1")
    (home / "rated.json").write_text(before)
    lose(again := sit("d4/c3", resumed()))
    assert (again.referee.node.ply, history()) == (4, (128,))


def test_the_engine_on_the_open_game_or_on_its_position_is_help(sit, store):
    local = sit("a1 c3 b2/a1")
    record, profile = store.load(local.autosave.path), Profile()
    mirrored = played(STARTS["blocus-7"], "g1 e3 f2/g1")
    others = {
        "its position": Record(Node(mirrored.position)),
        "its moves": Record(mirrored.path()[0]),
        "a finished game": Record(mirrored.path()[0], declared="1-0"),
        "the start": Record(Node(STARTS["blocus-7"])),
    }
    helping = [name for name, other in others.items() if rated.games_helped_by(profile, other)]
    assert helping == ["its position", "its moves"]
    record.declared = "1-0"
    profile.rated.note_help(rated.games_helped_by(profile, record))
    assert not rated.games_helped_by(profile, record), "it is asked once"
    win(local)
    assert (history(), store.load(store.sequence).tags["Help"]) == ((), "yes")


def test_a_hint_in_another_game_on_the_same_position_is_help(sit):
    first = sit("a1 c3")
    sit("a1 c3").note_hint("b2/a1")
    win(first)
    assert history() == ()


def test_suspending_the_program_cannot_make_our_engine_lose_on_time(sit):
    config, now = GameConfig.new(Node(STARTS["blocus-7"]), SEATS, TimeControl(60)), Stopwatch()
    referee = sit("a1 c3 b2/a1", config, now=now).referee
    referee.pause(False)
    now.seconds += 100
    referee.check_flag()
    assert (referee.outcome, referee.clock.left(Side.SECOND)) == (None, 60)


def test_a_crash_gives_back_only_seconds_of_a_turn(sit):
    config, now = GameConfig.new(Node(STARTS["blocus-7"]), SEATS, TimeControl(60)), Stopwatch()
    local = sit("a1 c3", config, now=now)
    while local.referee.clock.running is None:
        local.step(0.1)
    for _second in range(42):
        now.seconds += 1
        local.step()
    assert sit(config=resumed()).referee.clock.left(Side.FIRST) == 20


def test_an_earlier_rating_keeps_its_value_and_its_unfinished_game_blocks_nothing(
    sit, home, earlier_release
):
    assert history() == (272, 142)
    old = sit(config=resumed())
    win(sit("a1 c3"))
    assert json.loads((home / "progress.json").read_text())["format"] == 3
    lose(old)
    assert history() == (272, 142, 256, 153)


def test_the_engine_on_an_earlier_release_s_game_is_help_too(sit, store, earlier_release):
    (profile := Profile()).rated.note_help(
        rated.games_helped_by(profile, store.last_unfinished()[1])
    )
    win(sit("f6/g7", resumed()))
    assert history() == (272, 142)


def test_in_the_terminal_a_second_game_says_that_it_is_unrated_and_the_first_still_counts(store):
    first = blocus("play", "--terminal", "--rating=300", stdin="d4\nquit\n")
    assert "Rated · win +128 · loss −72" in first.stdout
    second = blocus("play", "--terminal", "--rating=300", stdin="d4\nresign\n")
    assert (BLOCKED in second.stdout, history()) == (True, ())
    swap = blocus("play", "--terminal", "--continue", "--engine", "./weak")
    assert (swap.returncode, "keeps its opponent" in swap.stderr) == (2, True)
    shutil.rmtree(store.games)
    last = blocus("play", "--terminal", "--continue", stdin="hint\nresign\n").stdout
    assert last.index("a loss still costs in full") < last.index("Hint 1 of 3")
    assert (last.splitlines()[-2], history()) == ("Your rating: 128 (-72)", (128,))


def test_undoing_an_earlier_release_s_game_to_its_start_does_not_escape_the_loss(
    sit, earlier_release
):
    local = sit(config=resumed())
    assert local.tracker.cost == 42
    local.undo()
    local.undo()
    lose(local)
    assert (local.referee.node.ply, history()) == (0, (272, 142, 100))


@pytest.mark.parametrize("text", ["[Size", '[Size "7"] 1. a1 c3 *'])
def test_a_damaged_copy_in_rated_json_leaves_the_saved_game_rated(sit, home, text):
    sit("a1 c3")
    content = json.loads((file := home / "rated.json").read_text())
    content["games"][0]["text"] = text
    file.write_text(json.dumps(content))
    lose(sit(config=resumed()))
    assert history() == (128,)


@pytest.mark.parametrize("way", ["continued", "resigned from home"])
def test_notes_and_tags_added_to_the_open_game_stay_but_cannot_change_its_rating(sit, store, way):
    record = store.load(path := sit("a1 c3").autosave.path)
    record.end.comment("my note")
    record.tags |= {"Event": "Club", "SecondRating": "900", "Rated": "no"}
    store.save(path, record)
    lose(sit(config=resumed(path))) if way == "continued" else rated.resign(Profile(), "blocus")
    record = store.load(path)
    assert (record.end.comments, record.tags["Event"], history()) == (("my note",), "Club", (128,))


def test_a_new_game_is_unrated_while_rated_json_cannot_be_written(sit, home):
    (blocked := home / "rated.json").mkdir(parents=True)
    local = sit("a1 c3")
    assert local.tracker.why_unrated == "Not rated: rated.json cannot be written"
    blocked.rmdir()
    local.suspend()
    win(local)
    assert (history(), sit("a1 c3").tracker.counts) == ((), True)


@pytest.mark.parametrize(
    ("start", "moves", "most"), [("blocus-7", "a1 c3", 820), ("abalone-belgian", "a1b2 i5h5", 1730)]
)
def test_a_rating_that_the_python_back_end_cannot_play_is_unrated(
    sit, monkeypatch, start, moves, most
):
    monkeypatch.setenv("BLOCUS_BACKEND", "python")
    reasons = []
    for seat in (Seat(rating=most + 1), Seat(level=8), Seat(rating=most)):
        win(local := sit(moves, GameConfig.new(Node(STARTS[start]), (Seat(), seat))))
        reasons.append(local.tracker.why_unrated)
    assert reasons == [f"Not rated: the Python engine cannot play above {most}"] * 2 + [""]
    assert [result.rating for result in Profile().progress.results(STARTS[start].game)] == [most]


@pytest.mark.parametrize(("finish", "expected"), [(win, ()), (lose, (199,))])
def test_an_open_game_continued_on_the_python_back_end_can_cost_but_not_gain(
    sit, monkeypatch, native, finish, expected
):
    sit("a1 c3", GameConfig.new(Node(STARTS["blocus-7"]), (Seat(), Seat(rating=1150))))
    monkeypatch.setenv("BLOCUS_BACKEND", "python")
    again = sit(config=resumed())
    assert again.tracker.why_unrated == "The Python engine is too weak: a win will gain nothing"
    assert again.tracker.may_gain, "only playing on forfeits the gain"
    finish(play(again, "b2/a1 d4/c3"))
    assert history() == expected
