"""The player's settings, and the menu's last choices."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from typing import Any, TypeVar

from game.engine.levels import LEVELS
from game.i18n import LANGUAGES, SYSTEM
from game.resources import settings_folder
from game.rules import GAMES
from game.session.clock import TimeControl
from game.session.setup import Names, Seat, Setup
from game.storage.document import Document, Fields

T = TypeVar("T")

FORMAT = 1
SPEEDS = {"off": 0, "slow": 0.6, "normal": 1, "fast": 2}
LONGEST_NAME = 18


@dataclass(frozen=True)
class Settings:
    """The content of `settings.json`."""

    language: str = SYSTEM
    volume: int = 50
    """Out of 100."""
    animations: str = "normal"
    fullscreen: bool = False
    coordinates: bool = True
    overlay: bool = False
    names: Names = ("", "")
    menu: Setup = field(default_factory=Setup)


def _one_of(value: Any, choices: Iterable[T]) -> T:
    """Return a field's value, or refuse it. JSON's `true` is not the number 1."""
    for choice in choices:
        if choice == value and type(choice) is type(value):
            return choice
    raise ValueError(value)


def _parse(fields: Fields) -> Settings:
    """Read the file's fields. A missing one has its default."""
    fields = _spell(Settings()) | fields
    first, second = (name.lstrip()[:LONGEST_NAME] for name in fields["names"])
    switches = ("fullscreen", "coordinates", "overlay")
    return Settings(
        language=_one_of(fields["language"], (SYSTEM, *LANGUAGES)),
        volume=_one_of(fields["volume"], range(101)),
        animations=_one_of(fields["animations"], SPEEDS),
        names=(first, second),
        menu=_parse_menu(_spell_menu(Setup()) | fields["menu"]),
        **{name: _one_of(fields[name], (False, True)) for name in switches},
    )


def _parse_menu(fields: Fields) -> Setup:
    """Read the menu's choices."""
    variants = fields["variants"].items()
    return Setup(
        _one_of(fields["game"], GAMES),
        tuple((game, _one_of(variant, GAMES[game].starts)) for game, variant in variants),
        _one_of(fields["players"], (1, 2)),
        _one_of(fields["level"], LEVELS),
        Seat(fields["seat"]),
        TimeControl.read(fields["clock"] or ""),
    )


def _spell(settings: Settings) -> Fields:
    """Return the file's fields."""
    return asdict(settings) | {"menu": _spell_menu(settings.menu)}


def _spell_menu(setup: Setup) -> Fields:
    """Return the fields of the menu's choices."""
    clock = str(setup.clock) if setup.clock else None
    return asdict(setup) | {
        "variants": dict(setup.variants),
        "seat": setup.seat.value,
        "clock": clock,
    }


class SettingsFile(Document[Settings]):
    """The settings, and their file."""

    def __init__(self) -> None:
        super().__init__(settings_folder() / "settings.json", FORMAT, _parse, _spell)

    def change(self, **changes: Any) -> None:
        """Change some settings."""
        self.update(lambda settings: replace(settings, **changes))
