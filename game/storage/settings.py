"""The player's settings, and the menu's last choices."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from msgspec import Meta

from game.i18n import LANGUAGES, SYSTEM
from game.resources import settings_folder
from game.rules import GAMES
from game.session.seats import Seat
from game.session.setup import Setup
from game.storage.json_store import Fields, JsonStore

FORMAT = 2
SPEEDS = {"off": 0, "slow": 0.6, "normal": 1, "fast": 2}
LONGEST_NAME = 18
_PORTABLE = ("language", "volume", "animations", "coordinates", "names", "remarks")
_Length = Annotated[int, Meta(ge=1, le=100_000)]


@dataclass(frozen=True)
class ListedEngine:
    """A UGI engine that the player has added."""

    name: Annotated[str, Meta(min_length=1)]
    """Its `id name`, by which records and the other settings refer to it."""
    command: Annotated[str, Meta(min_length=1)]


@dataclass(frozen=True)
class Settings:
    """The content of `settings.json`."""

    language: Annotated[str, Meta(pattern=rf"^({'|'.join((SYSTEM, *LANGUAGES))})\Z")] = SYSTEM
    volume: Annotated[int, Meta(ge=0, le=100)] = 50
    animations: Literal["off", "slow", "normal", "fast"] = "normal"
    fullscreen: bool = False
    window_size: tuple[_Length, _Length] | None = None
    """As it was last resized, in pixels at 96 dots per inch."""
    coordinates: bool = True
    overlay: bool = False
    names: tuple[str, str] = ("", "")
    """The player's name, then a second player's. Either may be empty."""
    remarks: bool = True
    """Whether the characters speak."""
    engines: tuple[ListedEngine, ...] = ()
    analyst: str = ""
    """The name of the listed engine that analyses, or empty for the built-in one."""
    menu: Setup = field(default_factory=Setup)

    def engines_with(self, engine: ListedEngine) -> tuple[ListedEngine, ...]:
        """Return the list with this engine added, unless it is there. A taken name is numbered."""
        if any(other.command == engine.command for other in self.engines):
            return self.engines
        taken = {other.name for other in self.engines}
        names = (engine.name, *(f"{engine.name} ({n + 2})" for n in range(len(taken))))
        return (*self.engines, replace(engine, name=next(n for n in names if n not in taken)))

    def engine_seat(self, name: str) -> Seat | None:
        """Return a seat for the listed engine of a name."""
        listed = (engine for engine in self.engines if engine.name == name)
        return next((Seat(engine=name, command=engine.command) for engine in listed), None)


class SettingsFile(JsonStore[Settings]):
    """Loads and saves `settings.json`."""

    def __init__(self) -> None:
        super().__init__(settings_folder() / "settings.json", FORMAT, Settings)

    def migrated(self, fields: Fields, version: int) -> Fields:
        """Format 1 had one variant for each game, and called the side a seat."""
        if isinstance(menu := fields.get("menu"), dict):
            if isinstance(variants := menu.get("variants"), dict):
                menu["options"] = {GAMES[g].option: v for g, v in variants.items() if g in GAMES}
            if "seat" in menu:
                menu["side"] = menu["seat"]
            menu["my_level"] = "level" not in menu
        return fields

    def exported(self) -> Fields:
        """Leave out what belongs to this machine. An engine's command is never carried over."""
        return {k: v for k, v in super().exported().items() if k in ("format", *_PORTABLE)}

    def merge(self, other: Settings) -> None:
        """Take another machine's choice for each setting that is still at its default here."""
        unset = (n for n in _PORTABLE if getattr(self.value, n) == getattr(Settings(), n))
        self.change(**{name: getattr(other, name) for name in unset})

    def change(self, **changes: Any) -> None:
        """Change some settings."""
        self.update(lambda settings: replace(settings, **changes))
