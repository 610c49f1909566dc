"""Settings, sound, clocks, the keyboard, and errors."""

import wave
from unittest.mock import Mock

import pytest
from arcade import key

from game.rules import Ending, Side
from game.session.clock import TimeControl
from game.storage.settings import SettingsFile
from tests.support import RECORDS, STARTS, blocus, main_moves

LEFT, UP, RIGHT, DOWN, TAB, ENTER, ESCAPE = 0xFF51, 0xFF52, 0xFF53, 0xFF54, 0xFF09, 0xFF0D, 0xFF1B
SPACE, F1 = 0x20, 0xFFBE


def focused(ui):
    ui.screen.compose()
    return ui.screen.focus.control_in(ui.screen.controls.all).name


def keys(ui, *symbols):
    for symbol in symbols:
        ui.key(symbol)
        ui.settle()


def tab_to(ui, name):
    for _ in range(30):
        keys(ui, TAB)
        if focused(ui) == name:
            return
    pytest.fail(f"Tab never reaches {name}")


@pytest.fixture
def heard(ui, monkeypatch):
    sounds = []
    monkeypatch.setattr(
        ui.services.sound_player, "play", lambda sound, _: sounds.append(sound.value)
    )
    return sounds


def test_settings_apply_at_once_and_are_remembered(ui):
    for name in ("Custom game", "Abalone", "Stronger", "3+2", "Back", "Settings", "Your name"):
        ui.press(name)
    for letter in "Zoée":
        ui.send("on_text", letter)
    ui.send("on_text_motion", 0xFF08)
    ui.press("No", 1)
    ui.press("Français")
    assert "Réglages" in ui.text
    ui.press("Terminé")
    ui.press("Deux joueurs")
    assert "Zoé" in ui.text
    assert not ui.screen.board.coordinates
    stored = SettingsFile().value
    assert (stored.language, stored.names) == ("fr", ("Zoé", ""))
    assert (stored.menu.game, stored.menu.rating, stored.menu.clock) == ("abalone", 250, "180+2")


def test_full_screen_and_back(ui):
    size = ui.window.size
    ui.press("Settings")
    ui.press("Yes")
    assert ui.window.fullscreen
    ui.press("No")
    assert (ui.window.fullscreen, ui.window.size) == (False, size)


def reopened_size(ui):
    ui.window.close()
    window = type(ui.window)()
    try:
        return window.size
    finally:
        window.close()


@pytest.mark.parametrize("fullscreen", [False, True])
def test_the_window_reopens_at_the_size_it_was_given(ui, fullscreen):
    ui.resize(1010, 730)
    ui.services.change_settings(fullscreen=fullscreen)
    ui.settle()
    ui.services.profile.settings.change(fullscreen=False)
    assert reopened_size(ui) == (1010, 730)


def test_a_stored_size_is_kept_usable_and_is_not_overwritten(ui):
    ui.services.profile.settings.change(window_size=(50_000, 5))
    widest = round(0.95 * ui.window.screen.width)
    assert reopened_size(ui) == (widest, 600)
    assert SettingsFile().value.window_size == (50_000, 5)


@pytest.fixture
def damaged(home):
    home.mkdir()
    (home / "settings.json").write_text("{")


def test_damaged_settings_are_noticed(damaged, ui):
    ui.run(0.5)
    assert "settings.json cannot be read" in ui.text


def test_a_result_that_cannot_be_counted_is_noticed(ui, begin):
    (ui.services.profile.games.folder / "progress.json").mkdir(parents=True)
    begin(STARTS["blocus-7"], "a1 c3", levels=(None, 1))
    ui.press("Resign")
    ui.press("Resign")
    ui.wait_for_turn()
    ui.settle()
    assert ui.screen.local.autosave.saved
    assert "Computer wins" in ui.text
    ui.until(lambda: "progress.json cannot be saved" in ui.text)


def test_with_animations_off_a_move_is_there_at_once(ui, begin, heard):
    ui.services.change_settings(animations="off")
    begin("4/4/4/4 x", "a1 d4")
    ui.screen.moved("b2/c3")
    ui.run(0)
    assert (ui.screen.board.busy, heard) == (False, ["step", "fall"])


def test_what_is_heard(ui, begin, heard):
    begin("5/6/7/8/sSS6/8/7/6/s4 5 0 b")
    ui.click(ui.cell("a1"))
    ui.play("e3e2")
    ui.wait_for_turn()
    assert heard == ["refusal", "push", "ejection", "slot", "win"]


def test_every_sound_is_shipped_and_reaches_a_device_if_there_is_one(ui, monkeypatch):
    from game.ui.platform.sound import Sound  # noqa: PLC0415 - importing it needs a display

    player = Mock(source=None)
    monkeypatch.setattr("pyglet.media.get_audio_driver", Mock)
    monkeypatch.setattr("pyglet.media.Player", lambda: player)
    for sound in Sound:
        with wave.open(str(sound.path)) as file:
            assert 1 <= file.getnframes() / file.getframerate() < 2
        ui.services.sound(sound)
    assert (player.play.call_count, player.volume) == (len(Sound), 0.25)
    monkeypatch.setattr("pyglet.media.get_audio_driver", lambda: None)
    ui.services.sound(Sound.STEP)
    assert player.play.call_count == len(Sound)


def test_clocks_pause_survive_continue_and_fall(ui, begin):
    begin(STARTS["blocus-5"], "a1 e5", clock=TimeControl(8))
    ui.run(2)
    ui.follow("More", "Pause")
    left = ui.screen.local.referee.clock.left(0)
    ui.run(10)
    assert ui.screen.local.referee.clock.left(0) == left < 6.1
    keys(ui, ord("p"))
    for name in ("More", "Home", "Leave", "Continue Blocus, turn 2"):
        ui.press(name)
    referee = ui.screen.local.referee
    assert [referee.clock.left(side) for side in Side] == [pytest.approx(left, abs=0.6), 8]
    ui.run(8)
    assert referee.outcome == (Side.SECOND, Ending.TIME)
    assert "Player 1 ran out of time" in ui.text


def test_a_game_of_blocus_from_the_keyboard_alone(ui):
    tab_to(ui, "Board size: previous")
    keys(ui, ENTER, ENTER, ENTER, SPACE)
    tab_to(ui, "Play Pip")
    keys(ui, RIGHT)
    assert focused(ui) == "Two players"
    keys(ui, ENTER)
    referee = ui.screen.local.referee
    assert focused(ui) == "cell b2"
    keys(ui, LEFT, LEFT, DOWN, ENTER, UP, UP, ENTER, RIGHT, DOWN, ENTER, ESCAPE, ENTER, DOWN, ENTER)
    assert main_moves(referee.record) == ["a1", "a3", "b2/b1"]
    keys(ui, ord("u"), F1)
    assert referee.node.ply == 2
    assert "Keyboard shortcuts" in ui.text
    keys(ui, ENTER, ESCAPE, LEFT)
    assert focused(ui) == "Leave"


def test_an_abalone_broadside_from_the_keyboard(ui, begin):
    referee = begin("s4/6/7/8/4SS3/8/7/6/5 0 0 b")
    keys(ui, TAB)
    assert focused(ui) == "cell e5"
    keys(ui, ENTER, RIGHT, SPACE, UP, ENTER)
    assert main_moves(referee.record) == ["e5e6f6"]


def test_the_keyboard_scrolls_a_list_and_opens_a_game(ui, tmp_path):
    (tmp_path / "many.pgn").write_text(
        "".join(f'[FEN "3/3/3 x"]\n[First "P{n}"]\n\n*\n\n' for n in range(30))
    )
    ui.send("on_file_drop", 0, 0, [str(tmp_path / "many.pgn")])
    ui.settle()
    ui.until(lambda: "30 games" in ui.text)
    tab_to(ui, "game 0")
    keys(ui, *[DOWN] * 12, ENTER)
    assert ui.screen.record.players[0] == "P12"


def test_an_unexpected_error_saves_the_game_and_names_the_log(home, store, monkeypatch):
    from game.ui.shell.recovery import RecoveringWindow  # noqa: PLC0415 - importing these needs a display
    from tools.window.driver import Driver  # noqa: PLC0415

    ui = Driver(RecoveringWindow())
    try:
        referee = ui.begin(STARTS["blocus-5"], "a1 e5", (None, 5)).referee
        monkeypatch.setattr(ui.screen, "paint", lambda _canvas: 1 / 0)
        monkeypatch.setattr(ui.window, "_enable_event_queue", False)  # As in pyglet's own loop.
        ui.window.needs_redraw = True
        ui.window.draw(0)
        ui.settle()
        assert str(home / "errors.log") in ui.screen.dialog.text
        assert "ZeroDivisionError" in (home / "errors.log").read_text()
        ui.press("Close")
        ui.press("Continue against Computer, turn 2")
        assert ui.screen.local.referee.node.position == referee.node.position
    finally:
        ui.window.close()


def test_an_old_opengl_gets_one_helpful_line():
    result = blocus("replay", RECORDS / "blocus.pgn", MESA_GL_VERSION_OVERRIDE="2.1")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "OpenGL 3.3" in result.stderr


def test_a_machine_without_a_sound_card_prints_no_driver_errors(tmp_path):
    nothing = {"ALSA_CONFIG_PATH": str(tmp_path / "none"), "PULSE_SERVER": f"unix:{tmp_path}/none"}
    assert blocus("doctor", **nothing).stderr == ""


def test_the_settings_back_up_the_games_and_restore_them(ui, home, tmp_path):
    (game := home / "games" / "club.pgn").parent.mkdir(parents=True, exist_ok=True)
    game.write_text('[Size "3"] 1. a1 c3 *\n')
    ui.press("Settings")
    for button in ("Back up", "Restore"):
        ui.settle()
        ui.press(button)
        ui.type(str(tmp_path / "mine.json"))
        ui.key(key.ENTER)
        (game,) = home.glob("games/*.pgn")
        assert game.read_text() == '[Size "3"] 1. a1 c3 *\n'
        game.unlink()
