"""The kinds of answer that the routes of games and of events share."""

import asyncio
import io
from collections.abc import Mapping, Sequence

import segno
from aiohttp import web

from game import words
from game.app.game.messages import RefusedError
from game.app.game.snapshot import GameSnapshot
from game.app.page import texts
from game.net.limits import ServerLimits
from game.net.links import LONGEST_LINK
from game.net.server import pages
from game.records import write_record
from game.rules import parse_position

LIMITS = web.AppKey("limits", ServerLimits)


class StatusError(RefusedError):
    """A refusal with an HTTP status of its own."""

    def __init__(self, status: int, text: str) -> None:
        super().__init__(text)
        self.status = status


def page(script: str, facts: Mapping[str, object], status: int = 200) -> web.Response:
    """Answer with a page."""
    return web.Response(text=pages.html(script, facts), content_type="text/html", status=status)


def game_page(start: str, facts: Mapping[str, object]) -> web.Response:
    """Answer with the page of a game that starts from a position."""
    position = parse_position(start)
    rules = words.of(position.game).rules(position)
    own = {"game": position.game, "rules": rules, "refusals": texts.refusals()}
    return page("play", {**own, **facts})


def url(request: web.Request, path: str) -> str:
    """Return a path's URL as this visitor reaches it, through an HTTPS proxy if there is one."""
    secure = request.headers.get("X-Forwarded-Proto", "").startswith("https")
    return f"{'https' if secure else 'http'}://{request.host}{path}"


def qr_code(link: str) -> web.Response:
    """Answer with a link as a QR code."""
    if len(link) > LONGEST_LINK:
        raise web.HTTPBadRequest
    segno.make_qr(link, mask=0).save(picture := io.BytesIO(), "svg", omitsize=True, light="#fff")
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")


async def records(name: str, games: Sequence[GameSnapshot]) -> web.Response:
    """Answer with some games' records, as a file. Replaying them would hold up the event loop."""
    text = await asyncio.to_thread(lambda: "\n".join(write_record(g.as_ruled()) for g in games))
    headers = {"Content-Disposition": f'attachment; filename="{name}.pgn"'}
    # Safari would add `.txt` to plain text.
    return web.Response(text=text, headers=headers, content_type="application/x-chess-pgn")
