"""Other engines in the window, and watching two."""

from game.career.game_config import GameConfig
from game.rules import Side
from game.session.clock import TimeControl
from game.session.seats import Seat
from game.storage.settings import ListedEngine, SettingsFile
from tests.support import STARTS, fake_engine, main_moves, played


def sit(ui, *seats, start="blocus-5"):
    ui.router.open_game(GameConfig.new(played(STARTS[start], ""), seats))
    ui.settle()
    return ui.screen.local.referee


def try_engine(ui, command):
    ui.press("The command that starts it")
    ui.type(command)
    ui.press("Try and add")
    ui.until(lambda: ui.screen.trial.over)


def test_an_engine_is_tried_added_chosen_to_analyse_and_removed(ui, bot):
    ui.router.open_settings()
    ui.settle()
    ui.press("Engines")
    try_engine(ui, bot)
    assert "Greedy played" in ui.text
    try_engine(ui, f"{bot} again")
    try_engine(ui, "./missing")
    assert "`./missing` will not start" in ui.text
    assert [engine.name for engine in SettingsFile().value.engines] == ["Greedy", "Greedy (2)"]
    ui.press("Use for analysis")
    assert ui.services.study_queue.client.command == bot
    ui.press("Remove")
    assert ui.services.study_queue is ui.services.hint_queue
    assert SettingsFile().value.engines == (ListedEngine("Greedy (2)", f"{bot} again"),)


def test_a_faulty_engine_is_named_and_continue_asks_for_another(ui, tmp_path, bot):
    sit(ui, Seat(), Seat(engine="Fake", command=fake_engine(tmp_path, "say('bestmove a1')")))
    ui.play("a1")
    ui.until(lambda: ui.screen.dialog)
    assert "illegal move 'a1'" in ui.screen.dialog.text
    ui.press("Try again")
    ui.until(lambda: ui.screen.dialog)
    ui.press("Home")
    ui.router.resume()
    ui.settle()
    assert "This game was played with Fake" in ui.text
    try_engine(ui, bot)
    ui.press("Take the seat")
    assert ui.wait_for_turn()
    assert (main_moves(ui.screen.record)[0], ui.screen.record.players[1]) == ("a1", "Greedy")


def test_watching_shows_scores_pauses_and_reaches_the_result(ui, bot):
    referee = sit(ui, Seat(engine="Greedy", command=bot), Seat(level=6))
    view = ui.screen
    ui.until(lambda: view.board.node.ply >= 4)
    assert "depth" in ui.text
    ui.press("Pause")
    ply = referee.node.ply
    for client in ui.clients:
        client.hurry()
    ui.run(5)
    assert referee.node.ply == ply
    ui.press("Resume")
    ui.until(lambda: ui.screen is not view)
    ui.until(lambda: view.board.node is referee.node)  # The result plays the last move again.
    assert referee.node.position.outcome()


def test_clocks_keep_time_at_a_frame_a_second(ui, begin):
    clock = begin(STARTS["blocus-5"], "a1 e5", clock=TimeControl(60)).clock
    before = clock.left(Side.FIRST)
    for _ in range(10):
        ui.send("on_update", 1.0)
    assert round(before - clock.left(Side.FIRST)) == 10
