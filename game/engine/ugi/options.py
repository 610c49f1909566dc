"""Our engine's UGI options. Each game declares those that choose its start position."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from game.engine.game_specs import ENGINE_GAMES
from game.engine.levels import FULL_STRENGTH, LEVELS
from game.engine.search import DEFAULT_HASH
from game.engine.strength import PLAIN, STYLES
from game.engine.strength.weak_player import WeakPlayer
from game.engine.ugi.declarations import Declaration
from game.engine.ugi.errors import ProtocolError
from game.rules import DEFAULT_GAME, GAME_OPTIONS, GAMES, Option, Position


def _declaration(option: Option) -> Declaration:
    """Declare a game's option."""
    if option.numeric:
        return Declaration(option.name, (int(option.choices[0]), int(option.choices[-1])))
    return Declaration(option.name, choices=option.choices)


def _declared(game: str) -> dict[str, Declaration]:
    """Return the options by name. The range of ratings is the game's."""
    ratings = ENGINE_GAMES[game].scale.ratings
    declarations = (
        Declaration("game", choices=tuple(GAMES)),
        *map(_declaration, GAME_OPTIONS.values()),
        Declaration("level", (min(LEVELS), max(LEVELS))),
        Declaration("rating", (ratings[0], ratings[-1])),
        Declaration("style", choices=(PLAIN, *STYLES)),
        Declaration("threads", (1, 256)),
        Declaration("hash", (1, 65536)),
        Declaration("multipv", (1, 640)),
        Declaration("seed", (0, 2**63 - 1)),
        Declaration("selective", choices=("true", "false")),
    )
    return {declaration.name: declaration for declaration in declarations}


@dataclass(frozen=True)
class Options:
    """The value of each option."""

    game: str = DEFAULT_GAME
    chosen: Mapping[str, str] = field(default_factory=dict)
    """Those of the games' options that have been set."""
    level: int = FULL_STRENGTH
    rating: int | None = None
    """Overrides the level. Setting the level clears it."""
    style: str = PLAIN
    threads: int = 1
    hash: int = DEFAULT_HASH
    multipv: int = 1
    seed: int | None = None
    selective: bool = True

    @property
    def start(self) -> Position:
        """What `startpos` means."""
        return GAMES[self.game].start(**GAMES[self.game].among(self.chosen))

    def weak_player(self, game: str) -> WeakPlayer | None:
        """Return who plays a game's positions, unless it is the search at full strength."""
        scale = ENGINE_GAMES[game].scale
        rating = self.rating or scale.levels[self.level - 1]
        full_strength = rating >= scale.ratings[-1] and self.style == PLAIN
        return None if full_strength else scale.player(rating, self.style)

    def described(self) -> list[str]:
        """Return the `option` lines, with the ratings of the current game."""
        values = {name: option.default for name, option in GAME_OPTIONS.items()} | vars(Options())
        values["rating"] = ENGINE_GAMES[self.game].scale.ratings[-1]
        return [option.line(values[name] or 0) for name, option in _declared(self.game).items()]

    def updated(self, arguments: Sequence[str]) -> Self:
        """Return the options after a `setoption`."""
        declared = _declared(self.game)
        match [word.lower() for word in arguments]:
            case ["name", name, *_] if name not in declared:
                raise ProtocolError(f"no option is named {name!r}")
            case ["name", name, "value", text]:
                return self._with(declared[name], text)
        raise ProtocolError("expected: setoption name NAME value VALUE")

    def _with(self, option: Declaration, text: str) -> Self:
        """Return the options with another value for one."""
        if why := option.value_error(text):
            raise ProtocolError(why)
        value: Any = int(text) if option.bounds else {"true": True, "false": False}.get(text, text)
        if option.name in GAME_OPTIONS:
            return replace(self, chosen={**self.chosen, option.name: str(value)})
        if option.name == "level":
            return replace(self, level=value, rating=None)
        if option.name == "rating" and value == ENGINE_GAMES[self.game].scale.ratings[-1]:
            return replace(self, level=FULL_STRENGTH, rating=None)  # In whichever game comes next.
        return replace(self, **{option.name: value})
