"""The table of a whole board, against the extension's."""

import random
import subprocess
import sys
from collections import Counter, deque
from itertools import islice

import numpy as np
import pytest

from game.rules import GAMES
from game.rules.blocus import BlocusPosition
from game.rules.cell import cells_in, cells_of

pytest.importorskip("engine_ext.solver")

from game.engine.native import native_game
from game.engine.perfect.book import Book
from game.engine.perfect.table import SolvedTable
from game.engine.perfect.verdict import verdict_of
from game.engine.weights import shipped_weights
from tools.assets.book import choose_sets
from tools.sweep.audit import Audit
from tools.sweep.labels import (
    LABEL,
    is_held_out,
    label,
    play_games,
    read_label,
    read_labels,
    sample,
)
from tools.sweep.layers import Sweep
from tools.training import exact
from tools.training.samples import SAMPLE


def empty(size):
    return GAMES["blocus"].start(size=size)


def run(*arguments):
    command = [sys.executable, "-m", "tools.sweep", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)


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
    assert "needs a new folder" in run("4", tmp_path, "--games=10").stderr
    done = run("4", tmp_path)
    assert done.stderr.startswith("Layer 3 of 8")
    table = solved(cells_of(board.tiles))
    for cell, line in zip(cells_of(board.tiles), done.stdout.splitlines(), strict=True):
        answers = " ".join(map(str, cells_of(table.losses(board.tiles, cell))))
        assert line == (f"{cell} loses to {answers}" if answers else f"{cell} wins")
    assert {path.name for path in folder.iterdir()} == {"8.records", "8.starts", "kernel.so"}


def test_the_top_layers_can_be_kept(tmp_path):
    board = empty(4)
    deque(Sweep(board, tmp_path, kept=2).fill(threads=1), 0)
    assert {path.stem for path in tmp_path.glob("*/*.records")} == {"6", "7", "8"}
    sweep, table = Sweep(board, tmp_path), solved(cells_of(board.tiles))
    tiles = board.tiles - sweep.outer[0].bit - sweep.outer[3].bit
    for mover in cells_of(tiles):
        assert sweep.losses(tiles, mover) == table.losses(tiles, mover)


def test_an_interrupted_sweep_labels_its_games_as_the_table_does(tmp_path):
    sweep = Sweep(empty(4), tmp_path)
    play_games(4, 60, sweep.folder)
    for layer in islice(sweep.fill(threads=1), 6):
        label(sweep, layer)
    with pytest.raises(FileNotFoundError, match="no finished sweep"):
        read_labels(sweep)
    assert run("4", tmp_path).returncode == 0
    labels, table = read_labels(sweep), solved(cells_of(empty(4).tiles))
    assert set(labels["game"]) == set(range(60))
    assert set(labels[is_held_out(labels)]["game"]) == {0, 20, 40}
    assert 100 < labels["wins"].any(axis=1).sum() < len(labels) - 100
    for row in labels:
        position, winning = read_label(4, row)
        assert winning == verdict_of(position, table.losses, lambda: False).winning_moves
    drawn = [position for position, _ in sample(4, np.concatenate([labels, labels]), 5)]
    assert len({position.key() for position in drawn}) == len(drawn)
    assert [position.tiles.bit_count() for position in drawn].count(14) == 5


def test_the_book_chooses_the_sets_that_win_most_and_each_in_one_image():
    def row(condemned, *targets):
        board = empty(6).tiles - sum(cell.bit for cell in cells_in(condemned))
        return 0, board, 0, 0, [sum(cell.bit for cell in cells_in(" ".join(targets)))] + [0] * 7

    def condemned(tiles):
        return BlocusPosition(6, tiles).key()

    rows = [
        row("c3 c4 d3 d4", "a1", "b2"),
        row("c3 c4 d3 d4", "f6", "a3", "a2"),  # The first is an image of a1.
        row("c3 c4 d3 b3", "b4"),  # Its only win counts for most.
        row("c3 c4 d3", "a1"),  # The book is whole here.
        row("c3 c4 d3 e3"),
    ]
    expected = [row("c3 c4 d3 b3 b4")[1], row("c3 c4 d3 d4 a1")[1]]
    chosen = choose_sets(Book(6), np.array(rows, LABEL), 2)
    assert list(map(condemned, chosen)) == list(map(condemned, expected))


def test_exact_samples_are_true_and_leave_out_what_is_measured(tmp_path, monkeypatch):
    assert run("4", tmp_path, "--games=40").returncode == 0
    labels, table = read_labels(Sweep(empty(4), tmp_path)), solved(cells_of(empty(4).tiles))
    rules, described = native_game("blocus", shipped_weights("blocus")), []
    original = exact._samples
    small = {"RECTANGLES": [(4, 4)], "CRAMPED_CELLS": 14, "MOST_GONE": 6, "LEAST_KEPT": 1}
    for name, value in small.items():
        monkeypatch.setattr(exact, name, value)
    monkeypatch.setattr(exact, "_samples", lambda *a: described.append(a[1:]) or original(*a))
    samples = exact.exact_samples(rules, labels, [])
    kept = labels[labels["game"] % 20 > 0][["mover", "foe", "tiles"]].tolist()
    assert sorted(zip(*described[0][:3], strict=True)) == sorted(set(kept))
    assert len(described[-1][0]) > 20, "the cramped boards give positions too"
    rows = [row for part in described for row in zip(*(c.tolist() for c in part), strict=True)]
    truth = [not table.losses(tiles, next(cells_of(mover))) & foe for mover, foe, tiles, _ in rows]
    assert samples["target"].tolist() == truth
    assert 0.2 < np.mean(truth) < 0.9

    position, _ = read_label(4, labels[labels["game"] == 1][2])
    mirrored = position.image(list(position.symmetries)[3])
    assert 0 < len(samples) - len(exact.exact_samples(rules, labels, [mirrored])) < 20


def test_few_exact_samples_are_kept_where_the_network_is_sure():
    samples = np.zeros(3000, SAMPLE)
    samples["score"] = [0, 3000, -3000] * 1000
    kept = Counter(exact._doubtful(samples, np.random.default_rng(0))["score"].tolist())
    assert kept[0] == 1000
    assert 30 < min(kept[3000], kept[-3000]) <= max(kept[3000], kept[-3000]) < 100
