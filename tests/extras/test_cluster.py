"""Matches and self-play on a real Dask cluster, on loopback: `make test-cluster`."""

import json
import socket
import subprocess
import sys
import time
from functools import partial
from types import SimpleNamespace

import distributed
import pytest

from game.engine.game_specs import ENGINE_GAMES
from game.engine.weights import shipped_weights
from game.match.workers import open_workers
from game.records import read_file
from tests.support import BLOCUS, ENGINE, ROOT, blocus, main_moves
from tools.training.selfplay import Version, play_pairs

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
MATCH = ("match", ENGINE, ENGINE, "--size=6", "--nodes=900,300", "--json")


def wait_until(condition):
    deadline = time.monotonic() + 200
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def cluster(tmp_path):
    file, processes = tmp_path / "scheduler.json", []

    def start(role, *options):
        command = [sys.executable, "-m", "dask", role, *LOOPBACK, "--scheduler-file", file]
        processes.append(subprocess.Popen([*command, *options], cwd=ROOT))
        return processes[-1]

    def hire(count):
        workers = [start("worker", "--nthreads=1", "--no-nanny") for _ in range(count)]
        client.wait_for_workers(count, timeout=200)
        return workers

    try:
        scheduler = start("scheduler", "--port=0")
        wait_until(lambda: file.exists() and file.stat().st_size)
        with distributed.Client(scheduler_file=file, set_as_default=False) as client:
            address = client.scheduler.address
            yield SimpleNamespace(address=address, client=client, hire=hire, scheduler=scheduler)
    finally:
        for process in processes:
            process.kill()
            process.wait()


def match(cluster, *options):
    command = [*BLOCUS, *MATCH, "--scheduler", cluster.address, *map(str, options)]
    return subprocess.Popen(
        command, cwd=ROOT, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )


def test_a_tournament_gives_the_same_table_as_on_this_machine(cluster):
    cluster.hire(2)
    command = ("tournament", *[ENGINE] * 3, "--size=6", "--nodes=900,300,50", "--games=4", "--json")
    away, here = blocus(*command, "--scheduler", cluster.address), blocus(*command)
    away, here = (json.loads(result.stdout)["standings"] for result in (away, here))
    assert [row["against"] for row in away] == [row["against"] for row in here]
    assert [row["games"] for row in away] == [8, 8, 8]


def games_in(path):
    return sorted((r.tags["Round"], r.result, main_moves(r)) for r in read_file(path))


def test_a_killed_worker_loses_no_game_and_none_counts_twice(cluster, tmp_path):
    away, here, log = (tmp_path / name for name in ("away.pgn", "here.pgn", "log"))
    victim, _ = cluster.hire(2)
    running = match(cluster, "--games=14", "--output", away, "--log", log)
    wait_until(lambda: log.exists() and log.stat().st_size)
    assert all(cluster.client.processing().values())
    victim.kill()
    report = json.loads(running.communicate(timeout=300)[0])
    local = json.loads(blocus(*MATCH, "--games=14", "--output", here).stdout)
    assert games_in(away) == games_in(here)
    assert report["games"] == len(games_in(away)) == 14
    assert (report["wins"], report["engines"]) == (local["wins"], local["engines"])
    assert log.read_text().count("< bestmove") == sum(len(g[2]) - 2 for g in games_in(away))


def test_self_play_and_errors_come_back_from_the_workers(cluster):
    cluster.hire(2)
    version = Version("blocus", shipped_weights("blocus"), ENGINE_GAMES["blocus"].pruning)
    task = partial(play_pairs, version, version, 200, 5)
    with open_workers(1, cluster.address) as workers:
        assert sorted(workers.results(task, "abc")) == sorted(map(task, "abc"))
    refused = match(cluster, "--option-b=levle=1")
    assert "levle" in refused.communicate(timeout=300)[1]
    assert refused.returncode == 2


def test_a_cluster_without_workers_or_that_goes_away_is_named(cluster):
    assert "has no workers" in match(cluster).communicate(timeout=100)[1]
    cluster.hire(1)
    running = match(cluster, "--games=200")
    wait_until(lambda: any(cluster.client.processing().values()))
    cluster.client.close()
    cluster.scheduler.kill()
    assert f"{cluster.address} has gone" in running.communicate(timeout=100)[1]


def test_a_scheduler_that_is_not_there_is_named():
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{taken.getsockname()[1]}"
        result = blocus(*MATCH, "--scheduler", address)
    assert result.returncode == 1
    assert f"no Dask scheduler answers at {address}" in result.stderr
