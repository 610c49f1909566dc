import pytest

from game.rules import GAMES


@pytest.fixture
def tour():
    from tools.window import report_tour  # noqa: PLC0415 - importing it needs a display

    return report_tour


@pytest.fixture
def club(ui, tour):
    """The report on the club's player, reached by typing in the library."""
    tour.import_club(ui)
    ui.follow("Study", "Library")
    ui.type("ana")
    ui.press("Report on this player")
    tour.wait_for_report(ui)
    ui.press("Anaïs Roux")
    tour.wait_for_report(ui)


def test_an_empty_library_gets_a_message(ui, tour):
    ui.follow("Study", "Your report")
    tour.wait_for_report(ui)
    assert "You have no games yet" in ui.text


@pytest.mark.usefixtures("club")
def test_a_motif_leads_to_its_lesson_and_games_and_an_opponent_to_their_report(ui, tour):
    assert "30 games · 30 reviewed" in ui.text
    assert "As Amber\n7 won\n23 lost\n23%\nAs Blue\n0 won\n0 lost\ntoo few" in ui.text
    assert "Walking into a dead end\n30 times\nno clear change" in ui.text
    ui.press("Learn")
    assert (type(ui.screen).__name__, "dead end" in ui.text) == ("SeriesView", True)
    ui.screen.escape()
    tour.wait_for_report(ui)
    ui.follow("Walking into a dead end", "game 1")
    assert (ui.screen.record.players[1], ui.screen.board.node.move) == ("Farid", "f3/e2")
    ui.follow("Back", "All the mistakes", "Anatole")
    tour.wait_for_report(ui)
    assert "As Blue\n18 won\n6 lost\n75%" in ui.text


@pytest.mark.usefixtures("club")
def test_a_player_takes_an_imported_name(ui, tour):
    ui.press("This is me")
    tour.wait_for_report(ui)
    assert ui.services.settings.names == ("Anaïs Roux", "")
    assert "Your Blocus\n30 games" in ui.text


@pytest.mark.usefixtures("club")
def test_the_arrows_reach_the_end_of_a_list(ui, tour):
    from arcade import key  # noqa: PLC0415 - importing it needs a display

    ui.resize(800, 600)
    assert "Basile" not in ui.text
    while getattr(ui.screen.focus.control_in(ui.screen.controls.all), "name", "") != "Anatole":
        ui.key(key.TAB)
    for symbol in [key.DOWN] * 8 + [key.ENTER]:
        ui.key(symbol)
    tour.wait_for_report(ui)
    assert "Basile at Blocus" in ui.text


def test_no_review_runs_during_a_game(ui, monkeypatch):
    told = []
    reviews = ui.services.background_reviews
    monkeypatch.setattr(reviews, "tick", lambda _now, busy, subject: told.append((busy, subject)))
    ui.settle()
    assert told[-1] == (False, None)
    ui.begin(GAMES["blocus"].start())
    assert told[-1] == (True, None)
