"""A ladder game, a lesson and a puzzle, with no window, thread or child process."""

import msgspec
import pytest

from game.app import routes
from game.app.exercise.overview import PuzzleOverview
from game.app.exercise.puzzles import PuzzleSource
from game.app.exercise.series import SeriesSource
from game.app.game.commands import MoveRequest
from game.app.game.controller import GameController
from game.app.game.local import LocalSource
from game.app.game.state import Finished
from game.app.home.controller import HomeController
from game.app.result import ResultController
from game.career.local_game import LocalGame
from game.engine.ugi.in_process import InProcessEngine
from game.engine.ugi.query import Query
from game.rules import GAMES, Side
from game.session.setup import Setup
from game.storage.profile import Profile
from game.study.analysis_queue import AnalysisQueue
from tests.app.support import Solver, tool

pytestmark = pytest.mark.usefixtures("alone")


def test_a_ladder_game_is_played_saved_rated_and_starred(native):
    profile, queue, player = Profile(), AnalysisQueue(InProcessEngine), InProcessEngine()
    play = HomeController(profile, Setup()).state().play
    assert play.label == "Play Pip"
    local = LocalGame(profile, play.command.config(profile), InProcessEngine)
    game = GameController(LocalSource(local, profile, queue))
    while Finished() not in game.take_events():
        if (state := game.state()).may_move:  # Far stronger than Pip.
            player.ask(Query(game.node(state.ply), nodes=20_000))
            game.handle(MoveRequest(state.ply, player.poll(1).move))
        else:
            game.tick(0, timeout=1)

    result = ResultController(local, profile, queue)
    state = result.state()
    assert (state.won, state.opponent.name, state.story.title) == (True, "Pip", "How you won")
    assert (state.update.change, state.update.stars_before, state.update.opponent.stars) == (
        72,
        0,
        2,
    )
    assert state.next_star == "Last star: win as Blue, without help"
    assert state.tools[0].label == "Next: Echo"
    assert state.tools[0].command.config(profile).record.players == ("Player", "Echo")
    msgspec.json.encode(state)

    restarted = Profile()
    (path,) = restarted.games.paths()
    assert restarted.games.load(path).outcome().winner is Side.FIRST
    home = HomeController(restarted, Setup()).state()
    assert (home.rating.value, home.change_today, home.play.label) == (272, 72, "Play Echo")
    assert [opponent.stars for opponent in home.opponents[:2]] == [2, 0]
    assert tool(home.links, "Last game").command == routes.Replay(str(path))


@pytest.mark.parametrize(("game", "opponent"), [("blocus", "Pip"), ("abalone", "Guppy")])
def test_a_first_visit_offers_the_lessons_which_lead_to_the_first_opponent(game, opponent):
    home = HomeController(profile := Profile(), Setup(game)).state()
    solver = Solver(SeriesSource.lessons(tool(home.links, "New here? Learn in a minute").command))
    for lesson in range(6):
        assert solver.state.panel.solved == [True] * lesson + [False] * (6 - lesson)
        solver.press("Show me")
        solver.play(solver.state.hint_move)
        assert solver.state.feedback.solved
        if lesson < 5:
            solver.press("Continue")
    route = solver.command("Play your first opponent")
    assert route == home.play.command
    assert route.config(profile).record.players == ("Player", opponent)


@pytest.mark.parametrize("game", GAMES)
def test_a_clean_solution_raises_the_puzzle_rating_and_the_next_puzzle_is_harder(game):
    overview = PuzzleOverview.of(profile := Profile(), game)
    solver = Solver(PuzzleSource(profile, overview.next_puzzle))
    puzzle = solver.puzzle
    assert (solver.state.instruction, solver.state.panel.themes) == (overview.instruction, {})
    solver.solve()
    panel, rating = solver.state.panel, Profile().puzzles.rating(game)
    assert (panel.rating, panel.change, [*panel.themes]) == (rating, rating - 700, [*puzzle.themes])
    assert 60 < panel.change < 80
    solver.press("Next puzzle")
    assert solver.puzzle.rating > puzzle.rating
    overview = PuzzleOverview.of(Profile(), game)
    assert (
        overview.solved.text() == {"blocus": "1 of 377 solved", "abalone": "1 of 408 solved"}[game]
    )
    msgspec.json.encode(overview)
