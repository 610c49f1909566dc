"""The home screen, the custom game, the faces in a game, and the result."""

import pytest

from game.career.ladder import ladder
from game.career.opponents.character import Mood
from game.career.rating import Rating
from game.engine.game_specs import ENGINE_GAMES
from game.i18n import LANGUAGES
from game.rules import GAMES, Side, parse_position
from game.storage.progress import Result
from game.storage.settings import ListedEngine
from tests.support import STARTS

ALMOST_WON = "d4 a1 c3/b1 a2/g7 c4/b2 a1/g6"
"""Blue is in the corner, and `c3/a2` traps it."""


def seats(ui):
    return ui.screen.local.config.seats


def test_every_character_has_a_face_of_its_own_and_every_mood_shows():
    from game.ui.art import faces  # noqa: PLC0415 - importing it needs a display

    names = [opponent.name for game in GAMES for opponent in ladder(game)]
    assert len({faces.head(40, 40, name).tobytes() for name in names}) == 24
    assert len({faces.expression(40, 40, "Vex", mood).tobytes() for mood in Mood}) == len(Mood)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_character_s_words_fit_the_smallest_window(ui, language):
    ui.services.change_settings(language=language)
    ui.resize(800, 600)
    for game in GAMES:
        ui.press(game.title())
        for opponent in ladder(game):
            ui.click(ui.controls(opponent.name)[0], pause=False)
            assert opponent.character.motto in ui.text.replace("\n", " ")


def test_a_locked_opponent_cannot_be_played_and_remarks_can_be_hidden(ui):
    ui.follow("Abalone", "Coco")
    assert ("Beat Guppy first" in ui.text, ui.controls("Play Coco")) == (True, [])
    ui.follow("Guppy", "Play Guppy")
    assert "Ooh, marbles!" in ui.text
    ui.follow("More", "Hide remarks")
    assert "Ooh, marbles!" not in ui.text


def test_home_shows_the_game_that_was_chosen_for_a_custom_one(ui):
    ui.follow("Custom game", "Abalone", "Back")
    assert ui.controls("Play Guppy")


def test_a_first_visit_to_abalone_names_the_goal_that_the_ladder_plays_to(ui):
    ui.press("Abalone")
    assert "Outnumber and push. First to 3" in ui.text


def test_a_first_launch_offers_the_lessons_which_lead_to_the_first_opponent(ui):
    from tools.window.puzzle_tour import solve  # noqa: PLC0415 - importing it needs a display

    ui.services.change_settings(animations="off")
    ui.press("New here? Learn in a minute")
    solve(ui)
    while ui.controls("Continue"):
        ui.press("Continue")
        solve(ui)
    ui.press("Play your first opponent")
    assert ui.screen.record.players == ("Player", "Pip")


def test_a_win_is_replayed_earns_stars_and_a_rating_and_opens_the_next(ui):
    ui.challenge(STARTS["blocus-7"], 1, ALMOST_WON)
    ui.play("c3/a2")
    ui.wait_for_turn()
    assert (ui.screen.board.node.ply, "The winning move, again" in ui.text) == (6, True)
    ui.run(4)
    rating = Rating.of(ui.services.profile.progress.results("blocus"))
    shown = {str(rating.value), f"+{rating.value - 200}", "Last star: win as Blue, without help"}
    assert (ui.screen.board.node.ply, shown - set(ui.text.splitlines())) == (7, set())
    ui.until(lambda: "Your best move" in ui.text)
    ui.press("Key moments")
    assert ui.screen.board.node.position.side is Side.SECOND, "it was a move of the winner's"
    ui.press("Next: Echo")
    assert ui.screen.record.players == ("Player", "Echo")
    ui.follow("More", "Home")
    assert f"+{rating.value - 200} today" in ui.text
    assert ui.controls("Play Echo")
    ui.press("Your rating")
    assert "1 win · 0 losses" in ui.text


def test_with_animations_off_the_result_is_whole_at_once_and_still(ui):
    ui.services.change_settings(animations="off")
    ui.challenge(STARTS["blocus-7"], 1, ALMOST_WON)
    ui.play("c3/a2")
    ui.until(lambda: ui.controls("Rematch"))
    ui.services.hint_queue.drop_all()
    ui.run(0)
    first = ui.picture().tobytes()
    ui.run(1)
    assert (ui.screen.board.node.ply, ui.picture().tobytes() == first) == (7, True)


def test_clicking_a_move_looks_back_and_the_board_returns(ui):
    referee = ui.challenge(STARTS["blocus-7"], 1, ALMOST_WON).referee
    ui.press("c3/b1")
    assert (ui.screen.board.node.ply, ui.screen.may_move) == (3, False)
    ui.click(ui.cell("c3"))
    assert (ui.screen.board.node, ui.screen.board.half_made) == (referee.node, False)
    ui.follow("c3/b1", "Undo", "Use help")
    assert (ui.screen.board.node.ply, ui.screen.may_move) == (4, True)


def test_a_reply_waits_while_the_face_reacts_and_the_list_does_not_give_it_away(ui):
    local = ui.challenge(parse_position("5/6/7/8/sSS6/8/7/6/s4 0 0 b"), 1)
    ui.screen.moved("e3e2")
    ui.until(lambda: local.reactions[Side.SECOND].mood is Mood.SHOCKED)
    while local.referee.node.ply < 2:
        local.step(1)  # The window's time stands still meanwhile.
    ui.run(0.5)
    assert local.reactions[Side.SECOND].remark in ui.text
    assert (ui.screen.board.node.ply, ui.controls(local.referee.node.move)) == (1, [])
    ui.wait_for_turn()
    assert ui.controls(local.referee.node.move)


def test_a_custom_game_at_my_level_and_at_full_strength(ui):
    ui.services.profile.progress.add_result("blocus", Result("W", 900))
    mine = Rating.of(ui.services.profile.progress.results("blocus")).value
    ui.follow("Custom game", "Play")
    assert seats(ui)[1].rating == mine
    ui.follow("More", "Home", "Custom game", "3+2")
    ui.drag(ui.controls("strength")[0], ui.controls("My level")[0])
    ui.press("Play")
    assert seats(ui)[1].rating == ENGINE_GAMES["blocus"].scale.ratings[-1]
    assert ui.text.count("3:00") == 2


def test_a_listed_engine_can_be_watched_against_ours(ui, bot):
    ui.services.change_settings(engines=(ListedEngine("Greedy", bot),))
    ui.follow("Watch two engines", "Blue: next", "Start the game")
    assert (seats(ui)[0].ours, seats(ui)[1].command) == (True, bot)
