"""The gettext catalogue that the words shown to a player go through."""

import gettext
import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from game.resources import ASSETS

LANGUAGES = {"en": "English", "fr": "Français"}
"""Each in its own words. The messages in the source are the English ones."""
SYSTEM = "system"

_usual = "en"
_reader: ContextVar[str | None] = ContextVar("language", default=None)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    """Load a language's messages."""
    if code == "en":
        return gettext.NullTranslations()
    with (ASSETS / "locale" / f"{code}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def system_language() -> str:
    """Return the first language that the system asks for and the game has, or else English."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    wanted = next(filter(None, map(os.environ.get, variables)), None) or locale.getlocale()[0] or ""
    codes = (name[:2].lower() for name in wanted.split(":"))
    return next((code for code in codes if code in LANGUAGES), "en")


def set_language(code: str) -> None:
    """Speak one of `LANGUAGES`, or the system's, to the person at this machine."""
    global _usual  # noqa: PLW0603 - every thread has that reader unless it names another
    _usual = system_language() if code == SYSTEM else code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Speak to another reader for a while, in this thread or task alone."""
    token = _reader.set(code)
    try:
        yield
    finally:
        _reader.reset(token)


def language() -> str:
    """Return the language that is spoken."""
    return _reader.get() or _usual


def _(message: str) -> str:
    """Translate a message."""
    return _catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int, **fields: object) -> str:
    """Translate a message that depends on a count, and fill in `{count}` and its other fields."""
    return _catalogue(language()).ngettext(singular, plural, count).format(count=count, **fields)
