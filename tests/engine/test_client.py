"""What another engine is sent, and how it is started and ended."""

import os
import shlex
import subprocess
import sys
from contextlib import closing

import psutil

from game.engine.ugi.client import Client
from game.engine.ugi.query import Query
from game.records import Node
from tests.support import STARTS, fake_engine, script

START = Node(STARTS["blocus-3"])
LEARNER = """
import pathlib, sys, time
for line in sys.stdin:
    word = line.split()[0]
    print({"ugi": "ugiok", "isready": "readyok"}.get(word, ""), flush=True)
    if word == "quit":
        time.sleep(0.1)
        pathlib.Path(sys.argv[1]).write_text("saved")
        break
"""
WITHOUT_CONSOLE = """
import sys
from game.cli.output import progress_bar, warn
from game.engine import Engine
from game.rules import GAMES

sys.stderr = None
with Engine(sys.argv[1]) as engine, progress_bar() as show:
    show("A task", 0.5)
    if sys.platform != "win32":  # There it opens a dialog.
        warn("A warning")
    print(engine.search(GAMES["blocus"].start()).move)
"""


def test_the_clocks_are_sent_in_ugi_s_order():
    go = Query(START, None, clocks=((60, 1), (45.5, 2))).commands()[1]
    assert go == "go p1time 60000 p2time 45500 p1inc 1000 p2inc 2000"


def test_an_engine_gets_quit_and_time_to_save_before_its_user_exits(tmp_path):
    learner = shlex.join([*script(tmp_path, "learner", LEARNER), str(saved := tmp_path / "saved")])
    program = "import sys, game.engine; game.engine.Engine(sys.argv[1]).close()"
    subprocess.run([sys.executable, "-c", program, learner], check=True, timeout=60)
    assert saved.read_text() == "saved"


def test_an_engine_that_ignores_quit_is_killed_while_its_user_goes_on(tmp_path):
    sent, command = [], fake_engine(tmp_path, "say('info score cp 1'); time.sleep(600)")
    with closing(Client(command, log=lambda way, line: sent.append(way + line))) as client:
        client.ask(Query(START, 60))
        while not client.latest.depth:
            client.poll(0.05)
        engine = psutil.Process(client.process.pid)
    assert sent[-2:] == [">stop", ">quit"]
    assert psutil.wait_procs([engine], timeout=30) == ([engine], [])


def test_without_a_console_a_bot_may_write_to_standard_error(tmp_path):
    bot = fake_engine(tmp_path, "say('thinking', file=sys.stderr); say('bestmove a1')")
    reader, broken = os.pipe()  # What a child of `pyw` inherits.
    os.close(reader)
    command = [sys.executable, "-c", WITHOUT_CONSOLE, bot]
    run = subprocess.run(command, stdout=subprocess.PIPE, stderr=broken, text=True, check=False)
    os.close(broken)
    assert run.stdout == "a1\n"
