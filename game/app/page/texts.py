"""The texts that a page's scripts need, in the reader's language."""

import json
import re
from functools import cache
from pathlib import Path

from game import words
from game.i18n import _
from game.resources import ASSETS
from game.rules import Refusal

FOLDER = ASSETS / "page"
EDITION_FOLDER = FOLDER / "edition"
"""What the browser edition adds to the guest's page. The server does not send it."""
_MESSAGE = re.compile(r'\b_\(\s*"([^"\\]+)"')


@cache
def messages(*folders: Path) -> tuple[str, ...]:
    """Return the texts that the scripts of some folders pass to their own `_`."""
    paths = (path for folder in folders for path in sorted(folder.glob("*.js")))
    scripts = (path.read_text(encoding="utf-8") for path in paths)
    return tuple(dict.fromkeys(text for script in scripts for text in _MESSAGE.findall(script)))


def translations(*folders: Path) -> dict[str, str]:
    """Translate the texts of some folders' scripts."""
    return {message: _(message) for message in messages(*folders)}


def refusals() -> dict[int, str]:
    """Word each refusal, by the number that a table of gestures has for it."""
    return {refusal.value: words.refusal(refusal) for refusal in Refusal}


def script_data(value: object) -> str:
    """Spell a value as JSON that is safe inside a `<script>` element."""
    return json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")
