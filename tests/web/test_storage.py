"""Nothing is lost: to a reload, a killed tab, a second tab, failing storage or a backup."""

import contextlib

import pytest
from playwright.sync_api import Error

from game.storage import backup
from game.storage.profile import Profile
from tests.support import main_moves, one_record
from tests.web.phone import Phone

DESK_GAME = '[Game "blocus"]\n[Size "7"]\n[White "Zoé"]\n[Black "Tom"]\n\n1. a1 g7 *'
FILL = """const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (...given) {
  const asked = put.apply(this, given);
  if (globalThis.full) asked.onsuccess = () => this.transaction.abort();
  return asked;
};"""
REFUSE = """for (const name of ["indexedDB", "localStorage"]) {
  const get = () => { throw new DOMException("", "SecurityError") };
  Object.defineProperty(globalThis, name, { get });
}"""


def saved_games(phone):
    texts = (text for path, text in phone.files().items() if path.startswith("games/"))
    return sorted(main_moves(one_record(text)) for text in texts)


@pytest.fixture
def new_phone(browser, address):
    phone = Phone(browser, address, reduced_motion="reduce")
    yield phone
    phone.context.close()


def test_a_game_outlasts_a_reload_a_killed_tab_and_a_second_tab(new_phone):
    phone = new_phone
    phone.page.goto(phone.address)
    phone.use("two-players", "game")  # Before Python is up.
    phone.move("a1")
    phone.reload()
    phone.move("g7")
    with phone.page.expect_event("crash"), contextlib.suppress(Error):
        phone.page.goto("chrome://crash")
    for move in ("b2/d4", "f6/d5"):
        older, phone.page = phone.page, phone.context.new_page()
        phone.open()
        phone.use("link-continue", "game")
        phone.move(move)
    older.get_by_text("Blocus is open in another tab").wait_for()
    assert saved_games(phone) == [["a1", "g7", "b2/d4", "f6/d5"]]
    phone.page = older
    assert phone.barriers() == []


def test_full_storage_is_announced_and_catches_up_once_there_is_room(phone):
    phone.choose("blocus")
    phone.use("two-players", "game")
    phone.page.evaluate(f"() => {{ {FILL} globalThis.full = true }}")
    phone.move("b1")
    phone.sees("Storage is full: your latest moves are not saved.")
    assert phone.barriers() == []
    phone.page.evaluate("full = false")
    phone.move("b7")
    assert ["b1", "b7"] in saved_games(phone)
    assert not phone.page.locator(".trouble").count()


def test_refused_storage_is_announced_and_a_backup_still_keeps_the_game(new_phone):
    phone = new_phone
    phone.context.add_init_script(REFUSE)
    phone.open("#position=4/4/4/4_x")
    phone.sees("This browser refuses to save.")
    phone.use("two-players", "game")
    phone.move("c1")
    phone.use("home", "home")
    phone.use("settings", "settings")
    backup.restore(desk := Profile(), phone.downloaded("download"))
    assert (main_moves(desk.games.last_unfinished()[1]), phone.faults) == (["c1"], [])


def test_a_backup_goes_both_ways_and_twice_is_the_same_as_once(phone, tmp_path):
    desk = Profile()
    desk.games.save(desk.games.new_path(), one_record(DESK_GAME))
    desk.puzzles.add_rush("abalone", 17)
    phone.choose("blocus")
    phone.use("two-players", "game")
    phone.move("e1")
    phone.use("home", "home")
    phone.use("settings", "settings")
    backup.write(desk, file := tmp_path / "backup.json")
    phone.restore(file)
    phone.sees("Restored, with 1 new game or study")
    once = phone.files()
    phone.restore(file)
    phone.sees("Everything in this backup was already here")
    assert phone.files() == once
    backup.restore(desk, phone.downloaded("download"))
    games = sorted(main_moves(desk.games.load(path)) for path in desk.games.paths())
    assert games == saved_games(phone)
    assert (games.count(["e1"]), games.count(["a1", "g7"])) == (1, 1)
    phone.use("back", "home")
    phone.choose("abalone")
    phone.use("puzzles", "puzzles")
    phone.sees("Best: 17")


def test_a_damaged_or_oversized_backup_changes_nothing(phone, tmp_path):
    desk = Profile()
    desk.puzzles.add_rush("blocus", 23)
    phone.use("settings", "settings")
    before = phone.files()
    for data, reason in (
        (backup.export(desk).replace(b"23", b"24"), "This file is damaged"),
        (b" " * 32_000_001, "A backup can be 32 MB at most"),
        (b"", "This file is damaged"),
    ):
        (file := tmp_path / "backup.json").write_bytes(data)
        phone.restore(file)
        phone.sees(reason)
        assert phone.files() == before
