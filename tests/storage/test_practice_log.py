"""The practice log, written by real processes at once."""

import json
import subprocess
import sys

from game.storage.practice import PracticeStore

WRITER = """
import itertools, sys
from datetime import UTC, datetime
from pathlib import Path
from game.storage.practice import Attempt, PracticeLog, PracticeStore

store, name, count = PracticeStore(Path(sys.argv[1])), sys.argv[2], int(sys.argv[3])
print("ready", flush=True)
input()
for number in range(count):
    attempt = Attempt(datetime.now(UTC), f"{name}{number}", True)
    store.merge(PracticeLog(attempts=frozenset({attempt})))
    print(store.saved, flush=True)
"""


def writer(folder, name, count):
    command = [sys.executable, "-c", WRITER, folder, name, str(count)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_three_running_copies_lose_no_attempt_though_one_is_killed(home):
    with (
        writer(home, "a", 30) as one,
        writer(home, "b", 30) as other,
        writer(home, "c", 1000) as doomed,
    ):
        for each in (one, other, doomed):  # Each has read the empty log before any writes.
            assert each.stdout.readline() == "ready\n"
        for each in (one, other, doomed):
            print(file=each.stdin, flush=True)
        assert [doomed.stdout.readline() for _ in range(10)] == ["True\n"] * 10
        doomed.kill()
        assert one.stdout.read() == other.stdout.read() == "True\n" * 30
    store = PracticeStore(home)
    wanted = {
        f"{name}{n}" for name, count in (("a", 30), ("b", 30), ("c", 10)) for n in range(count)
    }
    assert {attempt.card for attempt in store.value.attempts} >= wanted
    assert (store.notice, json.loads((home / "practice.json").read_text())["format"]) == (None, 1)
