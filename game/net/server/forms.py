"""The fields of a POST request, and the choices that the pages offer for them."""

import asyncio
import re
import unicodedata
from collections.abc import Sequence
from typing import TypeVar

import msgspec
from aiohttp import web

from game import words
from game.app.game.messages import RefusedError
from game.app.game.snapshot import GameSnapshot
from game.career.ladder import ladder, nearest
from game.engine.game_specs import ENGINE_GAMES
from game.i18n import _
from game.net.server import visitors
from game.net.server.responses import LIMITS, StatusError
from game.rules import DEFAULT_GAME, GAMES
from game.session.clock import USUAL_CONTROLS, TimeControl

Text = TypeVar("Text", bound=str)
_Fields = dict[str, str | int | float | None]


async def posted(request: web.Request) -> "Form":
    """Read a request's body, unless another site's page sent it."""
    if visitors.from_another_site(request):
        text = _("Games are made on this server's own page, opened by its IP address or by HTTPS")
        raise StatusError(403, text)
    try:
        async with asyncio.timeout(request.app[LIMITS].silence):
            return Form(await request.read())
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise web.HTTPBadRequest from None


class Form:
    """A JSON object, whose numbers count as their text.

    Each method takes fields out of it, or raises `RefusedError`.
    """

    def __init__(self, body: bytes) -> None:
        try:
            fields = msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf") or b"{}", type=_Fields)
        except (msgspec.DecodeError, UnicodeError) as error:
            text = _("That message is not understood: {why}")
            raise RefusedError(text.format(why=error)) from error
        self._fields = {
            name: str(value).removesuffix(".0") if isinstance(value, float) else str(value)
            for name, value in fields.items()
            if value is not None
        }

    def text(self, field: str, longest: int) -> str:
        """Take one line of text, with its spaces and its accents in their usual form."""
        line = unicodedata.normalize("NFC", " ".join(self._fields.pop(field, "").split()))
        if len(line) > longest or words.printable(line) != line:
            text = _("A name is plain text of at most {count} characters")
            raise RefusedError(text.format(count=longest))
        return line

    def number(self, field: str, least: int, most: int) -> int | None:
        """Take a whole number, if there is one."""
        if not (value := self._fields.pop(field, "").strip()):
            return None
        if not (re.fullmatch("[0-9]{1,9}", value) and least <= int(value) <= most):
            text = _('"{field}" is a whole number from {least} to {most}')
            raise RefusedError(text.format(field=field, least=least, most=most))
        return int(value)

    def rating(self, field: str, game: str) -> int | None:
        """Take a rating at which our engine can play a game, if there is one."""
        ratings = ENGINE_GAMES[game].scale.ratings
        return self.number(field, ratings[0], ratings[-1])

    def choice(self, field: str, choices: Sequence[Text], default: Text | None = None) -> Text:
        """Take one of some words. Without a default, it must be there."""
        if field not in self._fields and default is not None:
            return default
        value = self._fields.pop(field, "").strip().lower()
        for choice in choices:
            if choice == value:
                return choice
        text = _('"{field}" is one of: {choices}')
        raise RefusedError(text.format(field=field, choices=", ".join(choices)))

    def game(self, *, may_seat_computer: bool = False) -> GameSnapshot:
        """Take all that is left, as a game with its options and its clock."""
        name = self._fields.pop("game", DEFAULT_GAME).strip().lower()
        if name not in GAMES:
            raise RefusedError(_("The game is one of: {names}").format(names=", ".join(GAMES)))
        rating = may_seat_computer and self.rating("computer", name)
        clock = self._fields.pop("clock", "")
        if not (control := TimeControl.from_label(clock)) and clock:
            raise RefusedError(_("A clock is minutes, then any seconds a move, as in 5+3"))
        try:
            game = GameSnapshot.new(GAMES[name].start(**self._fields), control)
        except ValueError as error:
            raise RefusedError(str(error)) from error
        if rating:
            game.names, game.ratings = ("", nearest(name, rating).name), (0, rating)
        return game

    def finish(self) -> None:
        """Refuse any field that was not taken."""
        if self._fields:
            text = _('"{field}" is not a field of this request')
            raise RefusedError(text.format(field=next(iter(self._fields))))


def characters(game: str) -> dict[str, object]:
    """Give the lowest and the highest rating of our engine, and each character's."""
    ratings = ENGINE_GAMES[game].scale.ratings
    named = [(opponent.name, opponent.seat.strength(game)) for opponent in ladder(game)]
    return {"least": ratings[0], "most": ratings[-1], "named": named}


def choices() -> dict[str, object]:
    """Describe every game and its options, in the language that is spoken."""
    games = {
        name: {
            "title": words.of(name).name(),
            "sides": words.of(name).sides(),
            "characters": characters(name),
            "options": [
                {
                    "name": option.name,
                    "title": words.of(name).option_titles()[option.name],
                    "default": option.default,
                    "choices": [(c, words.of(name).choice(option.name, c)) for c in option.choices],
                }
                for option in game.options
            ],
        }
        for name, game in GAMES.items()
    }
    return {"games": games, "clocks": [control.label for control in USUAL_CONTROLS]}
