"""The gettext catalogue that the words shown to a player go through."""

import gettext
import locale
import os
from functools import cache

from game.resources import ASSETS

LANGUAGES = {"en": "English", "fr": "Français"}
"""Each in its own words. The messages in the source are the English ones."""
SYSTEM = "system"

_language = "en"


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
    """Speak one of `LANGUAGES`, or the system's, from now on."""
    global _language  # noqa: PLW0603 - as in gettext, the language is the whole process's
    _language = system_language() if code == SYSTEM else code


def language() -> str:
    """Return the language that is spoken."""
    return _language


def _(message: str) -> str:
    """Translate a message."""
    return _catalogue(_language).gettext(message)


def ngettext(singular: str, plural: str, count: int, **fields: object) -> str:
    """Translate a message that depends on a count, and fill in `{count}` and its other fields."""
    return _catalogue(_language).ngettext(singular, plural, count).format(count=count, **fields)
