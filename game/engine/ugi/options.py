"""Our engine's options. Those that choose the start are the games' own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from game.engine.levels import FULL_STRENGTH, LEVELS
from game.engine.search import DEFAULT_HASH
from game.engine.ugi.declarations import Declaration
from game.engine.ugi.errors import ProtocolError
from game.rules import DEFAULT_GAME, GAME_OPTIONS, GAMES, Option, Position


def _declaration(option: Option) -> Declaration:
    """Declare a game's option."""
    if option.numeric:
        return Declaration(option.name, (int(option.choices[0]), int(option.choices[-1])))
    return Declaration(option.name, choices=option.choices)


_DECLARED = {
    declaration.name: declaration
    for declaration in (
        Declaration("game", choices=tuple(GAMES)),
        *map(_declaration, GAME_OPTIONS.values()),
        Declaration("level", (min(LEVELS), max(LEVELS))),
        Declaration("threads", (1, 256)),
        Declaration("hash", (1, 65536)),
        Declaration("multipv", (1, 640)),
        Declaration("seed", (0, 2**63 - 1)),
        Declaration("selective", choices=("true", "false")),
    )
}


@dataclass(frozen=True)
class Options:
    """The value of each option."""

    game: str = DEFAULT_GAME
    chosen: Mapping[str, str] = field(default_factory=dict)
    """Those of the games' options that have been set."""
    level: int = FULL_STRENGTH
    threads: int = 1
    hash: int = DEFAULT_HASH
    multipv: int = 1
    seed: int | None = None
    selective: bool = True

    @property
    def start(self) -> Position:
        """What `startpos` means."""
        return GAMES[self.game].start(**GAMES[self.game].among(self.chosen))

    def described(self) -> list[str]:
        """Return the `option` lines that declare these values as the defaults."""
        values = {name: option.default for name, option in GAME_OPTIONS.items()} | vars(self)
        return [option.line(values[name] or 0) for name, option in _DECLARED.items()]

    def updated(self, arguments: Sequence[str]) -> Self:
        """Return the options after a `setoption`."""
        match [word.lower() for word in arguments]:
            case ["name", name, *_] if name not in _DECLARED:
                raise ProtocolError(f"no option is named {name!r}")
            case ["name", name, "value", text]:
                return self._with(_DECLARED[name], text)
        raise ProtocolError("expected: setoption name NAME value VALUE")

    def _with(self, option: Declaration, text: str) -> Self:
        """Return the options with another value for one."""
        if why := option.objection(text):
            raise ProtocolError(why)
        value: Any = int(text) if option.bounds else {"true": True, "false": False}.get(text, text)
        if option.name in GAME_OPTIONS:
            return replace(self, chosen={**self.chosen, option.name: str(value)})
        return replace(self, **{option.name: value})
