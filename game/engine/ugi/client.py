"""The UGI client, which runs an engine in a child process for games, matches and the Python API."""

import time
from collections.abc import Generator, Mapping
from typing import TypeAlias

from game import words
from game.engine.ugi.declarations import Declaration
from game.engine.ugi.errors import EngineError, Failure
from game.engine.ugi.process import EngineProcess, Log
from game.engine.ugi.query import Answer, Query, legal_part, played
from game.i18n import _
from game.rules import GAMES, IllegalMoveError, Position

PATIENCE = 5.0
"""How many seconds late another engine's reply may be before it counts as hung."""
OWN_PATIENCE = 1.5
"""The same for ours, which is simply restarted. It doubles each time, in case of a busy machine."""
STARTUP_SECONDS = 5.0
"""The seconds that an engine gets to start or to get ready, on top of the patience."""
MAX_RESTARTS = 3

_LINES_AT_ONCE = 500
_Exchange: TypeAlias = Generator[None, str, Answer | None]
"""One request and its reply: a generator that sends commands, and receives each line read."""


class Client:
    """Talks to one engine, by default ours, and never waits longer than it is told to.

    It has one query in flight at most, and drops the answer to one that is no longer wanted.
    After an `EngineError` the next request starts the engine afresh.
    """

    def __init__(
        self,
        command: str | None = None,
        options: Mapping[str, object] | None = None,
        *,
        patience: float = PATIENCE,
        log: Log | None = None,
        background: bool = False,
    ) -> None:
        self.command = command
        self.name = ""
        """Its `id name`, once it has started."""
        self.declared: dict[str, Declaration] = {}
        """Its options, by their names in lower case."""
        self.latest = Answer()
        """Its best line so far in the current search."""
        self.process: EngineProcess | None = None
        self._options = {name: _spelled(value) for name, value in (options or {}).items()}
        self._patience = patience
        self._log = log
        self._background = background
        self._sent: dict[str, str] = {}
        self._greeting = False
        self._game = ""
        self._new_game: Position | None = None
        self._exchange: _Exchange | None = None
        self._awaited = ""
        self._since = self._due = 0.0
        self._wanted: Query | None = None
        self._hurried = False
        self._restarts = 0

    @property
    def own(self) -> bool:
        """Whether the engine is ours."""
        return self.command is None

    @property
    def ready(self) -> bool:
        """Whether it is running, and not busy getting ready."""
        return bool(self.process and not self._new_game and self._awaited in ("", "bestmove"))

    @property
    def thinking(self) -> bool:
        """Whether an answer has been asked for and not yet given."""
        return self._wanted is not None

    def greet(self, game: str = "") -> None:
        """Start the engine, if it is not running. Its options are checked for a game."""
        self._greeting, self._game = not self.process, game or self._game

    def new_game(self, start: Position, options: Mapping[str, object] | None = None) -> None:
        """Have the engine get ready for a game, starting it if need be. Options can change."""
        self.cancel()
        self._options |= {name: _spelled(value) for name, value in (options or {}).items()}
        self._game, self._new_game, self.latest = start.game, start, Answer()

    def ask(self, query: Query) -> None:
        """Start a query, in place of any earlier one."""
        self.cancel()
        # A copy, so that the same question asked again is told from the one withdrawn.
        self._wanted, self._hurried, self._restarts = query._replace(), False, 0

    def cancel(self) -> None:
        """Withdraw the query."""
        self._wanted = None
        self._stop()

    def hurry(self) -> None:
        """Ask for the best move so far."""
        self._hurried = True
        self._stop()

    def poll(self, timeout: float = 0) -> Answer | None:
        """Return the query's answer if it comes within some seconds. Raises `EngineError`."""
        try:
            return self._converse(time.monotonic() + timeout)
        except EngineError as error:
            self._kill()
            self._restarts += 1
            if self.own and error.failure is not Failure.OPTION and self._restarts <= MAX_RESTARTS:
                self.greet()
                return None
            self._wanted, self._new_game, self._greeting, self._restarts = None, None, False, 0
            raise

    def wait(self) -> Answer | None:
        """Finish all that has been asked, and return the answer if there was a query."""
        answer = None
        while not answer and (self._exchange or self._has_work):
            answer = self.poll(0.1)
        return answer

    def close(self, *, wait: bool = False) -> None:
        """End the child, and perhaps wait until it has gone. The next request starts another.

        Another engine is sent `quit`, since it may have something to save. Ours is killed.
        """
        if self.process and not self.own:
            self._stop()
            waiter, self.process = self.process.quit(), None
            if wait:
                waiter.join()
        self._kill()

    def _kill(self) -> None:
        """End the child at once, and forget the options that it was sent."""
        if self.process:
            self.process.close()
        self.process, self._exchange, self._awaited, self._sent = None, None, "", {}

    @property
    def _has_work(self) -> bool:
        """Whether anything that has been asked for is still to do."""
        return bool(self._greeting or self._new_game or self._wanted)

    def _converse(self, until: float) -> Answer | None:
        """Pass the engine's lines to the exchange in progress, and begin each next one."""
        for _line in range(_LINES_AT_ONCE):
            if not self._exchange:
                self._exchange = self._next_exchange()
                if not self._exchange:
                    return None
                next(self._exchange)
            if (line := self._read(min(until, self._due))) is None:
                break
            try:
                self._exchange.send(line)
            except StopIteration as end:
                self._exchange, self._awaited = None, ""
                if isinstance(end.value, Answer):
                    return end.value
        if self.process and self._awaited and time.monotonic() > self._due:
            raise self.process.silence(self._awaited, self._due - self._since)
        return None

    def _read(self, until: float) -> str | None:
        """Return the next line. An engine that dies before it has said hello never started."""
        assert self.process
        try:
            return self.process.read(until - time.monotonic())
        except EngineError as error:
            if self._awaited == "ugiok":
                raise self._error(Failure.START, error.detail) from error
            raise

    def _next_exchange(self) -> _Exchange | None:
        """Return the next exchange that is due, if any."""
        if not self.process and self._has_work:
            return self._start()
        if self._new_game:
            return self._get_ready(self._new_game)
        return self._search(self._wanted) if self._wanted else None

    def _start(self) -> _Exchange:
        """Start the engine, learn what it is, and set the user's options."""
        self.process = EngineProcess(self.command, self._log, background=self._background)
        yield from self._introduce()
        game = self._options.get("game", self._game)
        if self._options and game and not self._option_error("game", game):
            self._set({"game": game})
            yield from self._introduce()  # The range of an option may depend on the game.
        for name, value in self._options.items():
            if why := self._option_error(name, value):
                raise self._error(Failure.OPTION, why)
        self._set(self._options)
        self._expect("readyok", STARTUP_SECONDS, "isready")
        while (line := (yield)) != "readyok":
            if self._options and line.startswith("info string error"):
                raise self._error(Failure.OPTION, line.removeprefix("info string "))
        self._greeting = False
        return None

    def _introduce(self) -> Generator[None, str, None]:
        """Learn the engine's name and its options."""
        self._expect("ugiok", STARTUP_SECONDS, "ugi")
        while (line := (yield)).split()[0] != "ugiok":
            if line.startswith("id name "):
                self.name = words.printable(line.removeprefix("id name ").strip()[:80])
            elif option := Declaration.read(line):
                self.declared[option.name.lower()] = option

    def _get_ready(self, start: Position) -> _Exchange:
        """Begin a game. An engine may lack its options, since each position implies them."""
        self._set(self._options)
        self._set_if_declared({"game": start.game, **(GAMES[start.game].choices_of(start) or {})})
        self._expect("readyok", STARTUP_SECONDS, "uginewgame", "isready")
        while (yield) != "readyok":
            pass
        if self._new_game is start:
            self._new_game = None
        return None

    def _search(self, query: Query) -> _Exchange:
        """Send a query, and check that the answer is legal."""
        if self.own:
            self._set_if_declared({"threads": query.threads, "selective": query.selective})
        self._expect("bestmove", query.allowed, *query.commands())
        if self._hurried:
            self._stop()
        best = Answer()
        while (line := (yield)).split()[0] != "bestmove":
            if query is self._wanted and (news := Answer.read(line)):
                self.latest = best = news
        if query is not self._wanted:
            return None
        seconds, position = time.monotonic() - self._since, query.node.position
        text = "".join(line.split()[1:2])
        try:
            move = played(position, text)[0]
        except IllegalMoveError as error:
            why = _("{place}: {reason}").format(
                place=repr(text[:40]), reason=words.refusal(error.refusal)
            )
            raise self._error(Failure.ILLEGAL_MOVE, why) from error
        sequel = best.line if self.own else legal_part(position, best.line)
        self._wanted = None
        return best._replace(line=sequel if sequel[:1] == (move,) else (move,), seconds=seconds)

    def _option_error(self, name: str, value: str) -> str | None:
        """Say why an option should not be sent."""
        if option := self.declared.get(name.lower()):
            return option.value_error(value) if value.isprintable() else f"{name}={value!r}"
        names = ", ".join(option.name for option in self.declared.values()) or "none"
        return f"it has none named {name!r} (it declares {names})"

    def _set_if_declared(self, options: Mapping[str, object]) -> None:
        """Set some options, skipping any that the engine lacks or that the user has set."""
        taken = set(map(str.lower, self._options))
        spelled = ((name, _spelled(value)) for name, value in options.items() if name not in taken)
        self._set({name: value for name, value in spelled if not self._option_error(name, value)})

    def _set(self, options: Mapping[str, str]) -> None:
        """Send the options that have changed, under the engine's own spelling of their names."""
        assert self.process
        for name, value in options.items():
            if self._sent.get(name) != value:
                self._sent[name] = value
                self.process.send(
                    f"setoption name {self.declared[name.lower()].name} value {value}"
                )

    def _expect(self, keyword: str, seconds: float, *commands: str) -> None:
        """Send commands, and note by when their reply is due."""
        assert self.process
        self.process.send(*commands)
        self._awaited, self._since = keyword, time.monotonic()
        self._due = self._since + seconds + self._grace

    @property
    def _grace(self) -> float:
        """How long past its time the engine is waited for."""
        return OWN_PATIENCE * (1 << self._restarts) if self.own else self._patience

    def _stop(self) -> None:
        """End the search in flight. Ours obeys at once; another may not know how."""
        if self.process and self._awaited == "bestmove":
            self.process.send("stop")
            if self.own:
                self._due = min(self._due, time.monotonic() + self._grace)

    def _error(self, failure: Failure, detail: str) -> EngineError:
        """Return an error that names the engine."""
        assert self.process
        return EngineError(failure, self.process.command, detail)


def child_engine(command: str | None, options: Mapping[str, object]) -> Client:
    """Return an engine in a child process of low priority. This is an `EngineFactory`."""
    return Client(command, options, background=True)


def _spelled(value: object) -> str:
    """Spell an option's value as the protocol does."""
    return str(value).lower() if isinstance(value, bool) else str(value)
