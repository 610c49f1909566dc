"""The player's settings."""

from dataclasses import asdict, dataclass, replace

from game.play.document import Document, Fields
from game.resources import settings_folder

FORMAT = 1


@dataclass(frozen=True)
class Settings:
    """The content of `settings.json`."""

    overlay: bool = False


def _parse(fields: Fields) -> Settings:
    """Read the file's fields."""
    return Settings(overlay=bool(fields.get("overlay")))


class SettingsFile(Document[Settings]):
    """The settings, and their file."""

    def __init__(self) -> None:
        super().__init__(settings_folder() / "settings.json", FORMAT, _parse, asdict)

    def change(self, **changes: object) -> None:
        """Change some settings."""
        self.update(lambda settings: replace(settings, **changes))  # type: ignore[arg-type]
