"""A temporary library that lists the games of a file or of pasted text."""

import tempfile
from pathlib import Path

from game.records import Hints
from game.storage.library.background import BackgroundLibrary


class Preview(BackgroundLibrary):
    """Lets a file of any size be listed and searched at once, without importing it."""

    def __init__(self, path: Path, hints: Hints, text: str | None = None) -> None:
        """Start reading a file, or a text that takes the path's name. Raises `OSError`."""
        self._scratch = tempfile.TemporaryDirectory(prefix="blocus-", ignore_cleanup_errors=True)
        super().__init__(Path(self._scratch.name, "library"))
        self.path, self.hints = path, hints
        if text is not None:
            self.path = Path(self._scratch.name, path.name)
            self.path.write_bytes(text.encode(errors="backslashreplace"))
        self.add([self.path], hints, repeats=True)

    def refresh(self) -> None:
        """Do nothing: only its own import writes to it."""
        self._index.fresh = False

    def discard(self) -> None:
        """Stop reading, and remove what was written."""
        self.close()
        self._scratch.cleanup()
