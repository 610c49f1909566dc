"""The gettext catalogue that the words shown to a player go through."""

import gettext

from game.resources import ASSETS

_catalogue = gettext.translation("blocus", ASSETS / "locale", fallback=True)


def _(message: str) -> str:
    """Translate a message."""
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int, **fields: object) -> str:
    """Translate a message that depends on a count, and fill in `{count}` and its other fields."""
    return _catalogue.ngettext(singular, plural, count).format(count=count, **fields)
