"""The page's files, and their texts in each visitor's language."""

import hashlib
import re
from collections.abc import Mapping
from functools import cache

from game.app.page.texts import FOLDER, script_data, translations
from game.i18n import LANGUAGES, language

_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff": "font/woff",
}
_WANTED = re.compile(r"\s*([a-z]+)[^;]*(?:;\s*q=([01](?:\.[0-9]*)?))?")


@cache
def files() -> dict[str, tuple[bytes, str]]:
    """Return the content and type of each file that can be asked for, by its name."""
    served = (path for path in FOLDER.iterdir() if path.suffix in _TYPES)
    return {path.name: (path.read_bytes(), _TYPES[path.suffix]) for path in served}


@cache
def version() -> str:
    """Return a digest of the files. It is part of their paths, so browsers can keep them."""
    return hashlib.sha256(repr(sorted(files().items())).encode()).hexdigest()[:12]


def preferred_language(header: str) -> str:
    """Return the language that `Accept-Language` likes best, out of ours."""
    wanted = filter(None, map(_WANTED.match, header.lower().split(",")))
    known = [(found[1], float(found[2] or 1)) for found in wanted if found[1] in LANGUAGES]
    return max([*known, ("en", 1e-6)], key=lambda pair: pair[1])[0]


def html(script: str, facts: Mapping[str, object]) -> str:
    """Return a page that runs one script. It holds nothing that any visitor has written."""
    data = script_data({**facts, "words": translations(FOLDER)})
    return _template().format(language=language(), version=version(), script=script, data=data)


@cache
def _template() -> str:
    """Read the page that every script starts from."""
    return (FOLDER / "page.html").read_text(encoding="utf-8")
