import dataclasses
import json
import shlex

from typer.testing import CliRunner

from game.cli.app import app
from game.engine import bench
from game.engine.search import Limits
from tests.support import BLOCUS

# Only a deliberate change of the search or the weights may change these.
SIGNATURES = {"native": [19_931, 19_168], "python": [403, 221]}


def test_the_signatures_are_the_pinned_ones(backend):
    subject = bench.OwnBackend(backend)
    for _ in range(2):  # The second search must not profit from the first.
        assert [subject.signature(case) for case in bench.CASES] == SIGNATURES[backend.name]


def test_each_engine_gets_a_row(native, monkeypatch):
    case = bench.CASES[0]._replace(perft_depths=(2, 1), signature_depths=(3, 1))
    monkeypatch.setattr(bench, "CASES", [case])
    monkeypatch.setattr(bench, "ROUNDS", 1)
    monkeypatch.setattr(bench, "TURN_SECONDS", 0.01)
    monkeypatch.setattr(bench, "Limits", lambda **k: dataclasses.replace(Limits(**k), nodes=2000))
    result = CliRunner().invoke(
        app, ["bench", "--json", "--against", shlex.join([*BLOCUS, "engine"])]
    )
    rows = json.loads(result.stdout)
    assert [row["engine"].split()[0] for row in rows] == ["native", "python", "Blocus"]
    assert all(row["perft_per_second"] and row["nodes_per_second"] for row in rows)
    own, *others = (row["random_games_per_second"] for row in rows)
    assert (list(own), others) == (["position", "board", "playout"], [None, None])
    assert all(own.values())
