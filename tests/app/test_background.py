"""When games are reviewed in the background, and which."""

import subprocess
from contextlib import closing
from unittest.mock import Mock

import pytest

from game.app.background import BackgroundReviews, Subject
from game.app.background_worker import games_to_review
from game.coach.library_review import LibraryReview
from game.engine.ugi.in_process import InProcessEngine
from game.storage.library import Library
from game.storage.profile import Profile
from tests.coach.test_report import DEAD_END, save_own_game
from tests.support import club_game


@pytest.fixture
def workers(monkeypatch):
    """The processes that were started. None runs, and none ends by itself."""
    started = []

    def start(command, **_options):
        started.append(Mock(args=command, poll=Mock(return_value=None)))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", start)
    return started


def test_a_worker_runs_only_while_the_player_is_not_busy(workers):
    reviews = BackgroundReviews(Profile())
    save_own_game(DEAD_END)
    for now, busy in ((0, False), (1, True), (9, True), (10, False)):
        reviews.tick(now, busy=busy)
    assert not workers
    reviews.tick(11, busy=False)
    assert (len(workers), workers[0].kill.called) == (1, False)
    reviews.tick(11.01, busy=True)
    assert workers[0].kill.called
    reviews.tick(14, busy=False)
    assert len(workers) == 2


def test_a_worker_starts_again_only_for_a_report_or_a_new_game(workers):
    reviews = BackgroundReviews(Profile())

    def started(times, subject=None):
        for now in times:
            reviews.tick(now, busy=False, subject=subject)
            for worker in workers:
                worker.poll.return_value = 0
        return [worker.args[-1] for worker in workers]

    assert started(range(10)) == []
    save_own_game(DEAD_END)
    assert started(range(10, 20)) == ["null"]
    assert not reviews.working
    assert started(range(20, 30), Subject("Ana", "blocus")) == ["null", '["Ana", "blocus"]']


def test_the_real_worker_reviews_a_saved_game(home):
    save_own_game(DEAD_END)
    with closing(BackgroundReviews(Profile())) as reviews:
        for now in (0, 2):
            reviews.tick(now, busy=False)
        assert reviews._worker.wait(60) == 0
    assert len([*(home / "findings").glob("*.json")]) == len(Profile().practice.value.mistakes) == 1


def test_own_games_alternate_with_those_of_an_open_report(tmp_path):
    Profile().settings.change(names=("Me", ""))
    names = "Me", "Me", "Me", "Ana", "Other"
    games = (club_game("a1b2", name, Date=f"2024.03.0{n}") for n, name in enumerate(names, 1))
    (path := tmp_path / "club.pgn").write_text("".join(games))
    list((library := Library()).adding([path]))
    work = LibraryReview(Profile(), library, InProcessEngine)
    for subject, days in ((None, "321"), (Subject("ana", "abalone"), "3421")):
        assert "".join(game.date[-1] for game in games_to_review(work, subject)) == days
