"""Each folder in `tests/data/releases` was written by the code of the release that names it.

The expected values are what that release showed. Never write a folder again: add one.
What needs the window is in `tests/ui/test_releases.py`.
"""

import asyncio
import os
import shutil
import sqlite3
import time
from contextlib import closing

import aiohttp

from game.career.ladder import ladder
from game.career.rating import Rating
from game.resources import data_folder
from game.storage.profile import Profile
from tests.support import DATA, blocus, one_record

BELGIAN = "ss1SS/sssSSS/1ss1SS1/8/9/8/1SS1ss1/SSSsss/SS1ss 0 0 b"


def released(commit):
    """Make a copy the player's folder, with the file times that its library's index recorded."""
    shutil.copytree(DATA / "releases" / commit, folder := data_folder())
    for rank, path in enumerate(sorted(folder.glob("*/*.pgn"), key=lambda path: path.name)):
        os.utime(path, (1_790_000_000 + rank,) * 2)
    return folder


def library(*arguments):
    """Run a command of the library, and return each line's fields."""
    run = blocus("library", *arguments)
    assert run.returncode == 0, run.stderr
    return [line.split("\t") for line in run.stdout.splitlines()]


def found(*options):
    """Return the players, result and plies of each game that a search finds."""
    return [" ".join(fields[2:6]) for fields in library("find", *options)]


def career(game):
    """Return the rating's history, and the stars against each opponent who can be played."""
    results = Profile().progress.results(game)
    stars = {rung.name: rung.stars for rung in ladder(game, results) if rung.unlocked}
    return list(Rating.of(results).history), stars


def rewrite_documents():
    """Have every JSON file written in the present format. None may be found at fault."""
    profile = Profile()
    for name in ("settings", "progress", "puzzles", "recent_work", "invitations"):
        getattr(profile, name).update(lambda value: value)
    assert profile.take_notice() is None
    assert not [*profile.games.folder.glob("*damaged*")]


def left_idle(path, days):
    """Make every game of a store as old as a test wants, whatever today is."""
    with closing(sqlite3.connect(path)) as store, store:
        store.execute("UPDATE games SET changed = ?", [time.time() - days * 86_400])


def visit(link, move=None):
    """Return a link's state and its record, perhaps after making a move there."""

    async def talk():
        async with aiohttp.ClientSession() as session, session.ws_connect(f"{link}/ws") as seat:
            state = await seat.receive_json(timeout=20)
            if move:
                ply = state["ply"]
                await seat.send_json({"type": "move", "ply": ply, "move": move})
                while state["ply"] == ply:
                    state = await seat.receive_json(timeout=20)
            async with session.get(f"{link}/record") as response:
                return state, one_record(await response.text())

    return asyncio.run(talk())
