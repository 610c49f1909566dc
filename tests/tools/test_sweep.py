"""The table of a whole board, against the extension's."""

import random
import subprocess
import sys
from collections import deque
from itertools import islice

import pytest

from game.rules import GAMES
from game.rules.cell import cells_of

pytest.importorskip("engine_ext.solver")

from game.engine.perfect.table import SolvedTable
from tools.sweep.audit import Audit
from tools.sweep.layers import Sweep


def empty(size):
    return GAMES["blocus"].start(size=size)


def solved(cells):
    table = SolvedTable(sum(cell.bit for cell in cells))
    deque(table.fill(), 0)
    return table


@pytest.mark.parametrize(("size", "layers"), [(4, 9), (5, 18), (6, 5)])
def test_each_layer_agrees_with_the_other_table_and_with_the_rules(size, layers, tmp_path):
    sweep, chance = Sweep(empty(size), tmp_path), random.Random(size)
    audit, losses = Audit(sweep, size), 0
    patch = chance.sample(sweep.outer, min(12, len(sweep.outer)))
    table = solved(sweep.inner + patch)
    for layer in islice(sweep.fill(threads=2), layers):
        assert audit.wrong(layer) == []
        for _ in range(100 if layer <= len(patch) else 0):
            cells = chance.sample(patch, layer) + chance.sample(sweep.inner, chance.randint(1, 8))
            asked = sum(cell.bit for cell in cells), chance.choice(cells)
            assert sweep.losses(*asked) == table.losses(*asked)
            losses += table.losses(*asked).bit_count()
    assert layer == layers - 1
    assert min(losses, audit.checked) > 100


def test_the_audit_notices_a_wrong_table(tmp_path, monkeypatch):
    sweep = Sweep(empty(4), tmp_path)
    audit = Audit(sweep, 4)
    monkeypatch.setattr(sweep, "losses", lambda tiles, mover: 0)
    assert any(audit.wrong(layer) for layer in sweep.fill(threads=1))


def test_the_command_goes_on_from_the_last_whole_layer(tmp_path):
    board = empty(4)
    assert list(islice(Sweep(board, tmp_path).fill(threads=1), 4)) == [0, 1, 2, 3]
    (folder,) = tmp_path.iterdir()
    (folder / "4.records").write_bytes(b"cut short")
    command = [sys.executable, "-m", "tools.sweep", "4", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120)
    assert done.stderr.startswith("Layer 3 of 8")
    table = solved(cells_of(board.tiles))
    for cell, line in zip(cells_of(board.tiles), done.stdout.splitlines(), strict=True):
        answers = " ".join(map(str, cells_of(table.losses(board.tiles, cell))))
        assert line == (f"{cell} loses to {answers}" if answers else f"{cell} wins")
    assert {path.name for path in folder.iterdir()} == {"8.records", "8.starts", "kernel.so"}
