"""The UGI server, which `blocus engine` runs."""

import gc
import threading
from collections.abc import Callable, Iterable, Sequence

from game import __version__
from game.engine.search import Backend
from game.engine.ugi.errors import ProtocolError
from game.engine.ugi.options import Options
from game.engine.ugi.parsing import read_go, read_move
from game.engine.ugi.searches import Searches
from game.rules import Position, PositionError, Side, judge, parse_position

GRACE_SECONDS = 0.6
_RESULTS = {Side.FIRST: "p1win", Side.SECOND: "p2win", None: "draw"}


class Server:
    """Reads commands and keeps the position. It never waits for a search."""

    def __init__(self, backend: type[Backend], write: Callable[[str], None]) -> None:
        self._name = f"Blocus {__version__} ({backend.name})"
        self._write = write
        self._lock = threading.Lock()
        self._searches = Searches(backend, self._send)
        self._options = Options()
        self._played: Sequence[str] = ()
        self._positions: list[Position] = []

    def run(self, lines: Iterable[str]) -> None:
        """Serve until `quit` or the end of the input."""
        gc.freeze()  # A collection would otherwise walk every module, in the middle of a move.
        try:
            for line in lines:
                command, *arguments = line.split() or [""]
                if command == "quit":
                    break
                try:
                    self._execute(command, arguments)
                except (ProtocolError, PositionError) as error:
                    self._send(f"info string error: {error}")
        finally:
            self._searches.close(GRACE_SECONDS)

    @property
    def _history(self) -> list[Position]:
        """The game so far: the start position until another is given."""
        return self._positions or [self._options.start]

    def _execute(self, command: str, arguments: list[str]) -> None:
        """Carry out one command."""
        match command:
            case "":
                pass
            case "ugi":
                about = [f"id name {self._name}", "id author The Blocus developers"]
                self._send("\n".join([*about, *self._options.described(), "ugiok"]))
            case "isready":
                self._searches.settle(self._options)
                self._send("readyok")
            case "setoption":
                self._options = self._options.updated(arguments)
            case "uginewgame":
                self._played, self._positions = (), []
                self._searches.clear()
            case "position":
                self._set_position(arguments)
            case "go":
                go = read_go(arguments, self._history[-1], self._options)
                self._searches.start(self._history, go, self._options)
            case "stop":
                self._searches.stop()
            case "query":
                self._send(f"response {self._answer(' '.join(arguments))}".rstrip())
            case _:
                raise ProtocolError(f"unknown command {command[:40]!r}")

    def _set_position(self, arguments: list[str]) -> None:
        """Set up a game, playing only the moves that differ from the last one sent."""
        split = arguments.index("moves") if "moves" in arguments else len(arguments)
        played = arguments[split + 1 :]
        match arguments[:split]:
            case ["startpos"]:
                start = self._options.start
            case ["fen", *fields]:
                start = parse_position(" ".join(fields))
            case _:
                raise ProtocolError("expected: position startpos|fen POSITION [moves ...]")
        positions = [start]
        # Equal positions may still differ in their count of quiet plies.
        if self._positions[:1] == positions and self._positions[0].quiet_plies == start.quiet_plies:
            pairs = enumerate(zip(played, self._played, strict=False))
            shared = next((i for i, (a, b) in pairs if a != b), min(len(played), len(self._played)))
            positions = self._positions[: shared + 1]
        for text in played[len(positions) - 1 :]:
            positions.append(read_move(positions[-1], text)[1])
        self._played, self._positions = played, positions

    def _answer(self, question: str) -> str:
        """Answer a `query`."""
        outcome = judge(self._history)
        match question:
            case "p1turn":
                return str(self._history[-1].side is Side.FIRST).lower()
            case "gameover":
                return str(outcome is not None).lower()
            case "result":
                return _RESULTS[outcome.winner] if outcome else "none"
            case "moves":
                return " ".join(sorted(self._history[-1].legal_moves()))
            case "position":
                return self._history[-1].fen()
        raise ProtocolError("expected: query p1turn|gameover|result|moves|position")

    def _send(self, text: str) -> None:
        """Write whole lines, from either thread."""
        with self._lock:
            self._write(text + "\n")
