"""Tries an installed copy of the game: the native engine moves, and the guest's page is served."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

BLOCUS = str(Path(sysconfig.get_path("scripts"), "blocus"))


def play() -> None:
    """Have the computer answer a move in each game, in French."""
    for option, move in (("--size=7", "d4"), ("--layout=belgian", "a1b2")):
        command = [BLOCUS, "play", "--terminal", option]
        board = subprocess.check_output(command, input=f"{move}\n", encoding="utf-8", timeout=60)
        if " joue " not in board:
            sys.exit(f"The computer did not move:\n{board}")


def serve() -> None:
    """Make a game on loopback, and fetch its page and the files that the page names."""
    fetch = build_opener(ProxyHandler({})).open
    with subprocess.Popen(
        [BLOCUS, "serve", "--port=0"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            games = urljoin(server.stdout.readline().strip(), "/games")
            request = Request(games, b'{"game": "blocus"}', {"Content-Type": "application/json"})
            link = json.load(fetch(request, timeout=30))["first"]
            files = re.findall(r'(?:src|href)="([^"#:]+)"', fetch(link, timeout=30).read().decode())
            if not (files and all(fetch(urljoin(link, name), timeout=30).read() for name in files)):
                sys.exit("The guest's page is not whole")
        finally:
            server.terminate()


def main() -> None:
    """Try both, in a folder that is thrown away."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ.update(BLOCUS_HOME=home, BLOCUS_BACKEND="native", LANGUAGE="fr")
        play()
        serve()
    print("The installed game plays natively and serves its page.")


if __name__ == "__main__":
    main()
