"""The window as the X server meets it: real clicks, the real clipboard, a real kill."""

import os
import shutil
import subprocess
import time

import psutil
import pytest

from tests.support import BLOCUS, main_moves

pytestmark = pytest.mark.skipif(not shutil.which("xdotool"), reason="install the xdotool package")


def xdotool(*arguments):
    return subprocess.run(
        ["xdotool", *map(str, arguments)], check=True, capture_output=True, text=True, timeout=60
    ).stdout


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_whole_game_by_real_clicks_through_all_three_screens(ui, store):
    def click(point, done):
        x, y = ui.pixel(point)
        left, top = ui.window.get_location()
        xdotool("mousemove", left + x, top + ui.window.height - y, "click", 1)
        ui.until(done)
        ui.run(0.4)

    ui.follow(*["Board size: previous"] * 3)
    click(ui.controls("Board size: previous")[0], lambda: ui.services.setup.start.size == 3)
    menu = ui.screen
    click(ui.controls("Play Pip")[0], lambda: ui.screen is not menu)
    referee, board = ui.screen.local.referee, ui.screen.board
    while ui.wait_for_turn():
        ply, (step, *condemned) = (
            referee.node.ply,
            min(referee.node.position.legal_moves()).split("/"),
        )
        if condemned:
            click(ui.cell(step), lambda: board.half_made)
        click(ui.cell(condemned[0] if condemned else step), lambda ply=ply: referee.node.ply > ply)
    ui.settle()
    assert store.load(store.sequence).end.position.outcome()
    click(ui.controls("Home")[0], lambda: ui.controls("Play Pip"))


def test_real_keys_move_the_focus_both_ways(ui):
    def focused():
        ui.screen.compose()
        return (control := ui.screen.focus.control_in(ui.screen.controls.all)) and control.name

    left, top = ui.window.get_location()
    xdotool("mousemove", left + 5, top + 5)
    for keys, name in (("Tab", "Play Pip"), ("shift+Tab", "Quit"), ("shift+Tab", "Settings")):
        xdotool("key", keys)
        ui.until(lambda name=name: focused() == name, timeout=10)


def test_after_kill_9_the_game_is_saved_and_the_engine_is_gone(store):
    with subprocess.Popen([*BLOCUS, "play", "--side", "second", "--level", "1"]) as window:
        try:
            wait_for(store.last_unfinished)
            (engine,) = psutil.Process(window.pid).children()
        finally:
            window.kill()
    wait_for(lambda: not engine.is_running() or engine.status() == psutil.STATUS_ZOMBIE)
    ((_, record),) = store.unfinished()
    assert (len(main_moves(record)), record.tags["FirstLevel"]) == (1, "1")


def test_a_dead_key_puts_its_accent_on_the_next_letter(ui, tmp_path):
    ui.router.open_settings()
    ui.settle()
    ui.press("Your name")
    left, top = ui.window.get_location()
    xdotool("mousemove", left + 20, top + 20, "windowfocus", ui.window._window)
    display, layout = os.environ["DISPLAY"], tmp_path / "layout.xkb"
    subprocess.run(["xkbcomp", "-w0", display, layout], check=True, timeout=60)
    subprocess.run(["setxkbmap", "fr"], check=True, timeout=60)
    try:
        xdotool("key", "dead_circumflex", "e")
        ui.until(lambda: ui.services.settings.names[0])
    finally:
        subprocess.run(["xkbcomp", "-w0", layout, display], check=True, timeout=60)
    assert ui.services.settings.names[0] == "ê"
