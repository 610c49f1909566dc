"""The tools that pass a game on: as a link, or as a file."""

from typing import Literal

from msgspec import Struct

from game.app.interface import Notice, Tool
from game.i18n import _
from game.records import Node, Record, write_record
from game.records.identity import game_id
from game.records.tree import UNFINISHED
from game.web import links
from game.web.screens.base import Download, Share


class Export(Struct, tag="export"):
    """A command: pass on the screen's game, or the position on its board."""

    what: Literal["position", "game", "file"]


def export_tools(record: Record) -> list[Tool]:
    """Return the tools for a record. Only a finished game has a link of its own."""
    tools = [Tool("share-position", _("Share this position"), Export("position"), "menu")]
    if record.result != UNFINISHED:
        tools.append(Tool("share-game", _("Share this game"), Export("game"), "menu"))
    if record.root.next:
        tools.append(Tool("download", _("Download"), Export("file"), "menu"))
    return tools


def exported(command: Export, record: Record, node: Node) -> Share | Download | Notice:
    """Return the event that carries a command out."""
    if command.what == "file":
        return Download(f"{record.game}-{game_id(record)[:8]}.pgn", write_record(record))
    if command.what == "position":
        return Share(_("Share this position"), links.position_fragment(node.position))
    if len(fragment := links.game_fragment(record)) > links.MAX_LENGTH:
        return Notice(_("This game is too long for a link. Download it instead."))
    return Share(_("Share this game"), fragment)
