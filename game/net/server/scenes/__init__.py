"""What the page is told of a game, so that it needs no rules: pieces, moves and their effects."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Protocol

from game import words
from game.app.game.snapshot import GameSnapshot
from game.i18n import language
from game.net.server.scenes import abalone, blocus
from game.records import Node, Record, write_record
from game.rules import Position, Side
from game.session import narration
from game.session.referee import Referee


class _Scenery(Protocol):
    """A game's module of scenes."""

    def board(self, position: Position) -> Mapping[str, object]: ...
    def legal(self, position: Position) -> Mapping[str, object]: ...


_SCENERIES: dict[str, _Scenery] = {"blocus": blocus, "abalone": abalone}


def scene(node: Node) -> dict[str, object]:
    """Describe a position, and the move that led to it. An ejected marble goes to null."""
    position, last = node.position, None
    if node.parent:
        effects = node.parent.position.effects(node.move)
        last = {
            "slides": [
                (slide.origin and str(slide.origin), None if slide.ejected else str(slide.target))
                for slide in effects.slides
            ],
            "sides": [slide.side for slide in effects.slides],
            "condemned": effects.condemned and str(effects.condemned),
        }
    return {
        **_SCENERIES[position.game].board(position),
        "standings": [words.standing(position, side) for side in Side],
        "last": last,
    }


def shown_to_all(referee: Referee, *, over: bool) -> dict[str, object]:
    """Describe a game in the language that is spoken."""
    record, outcome = referee.record, referee.outcome
    shown: dict[str, object] = {
        "game": record.game,
        "title": _title(record.root.position, language()),
        "players": [narration.player_name(record, side) for side in Side],
        "scene": scene(referee.node),
    }
    if over:
        shown["winner"] = outcome.winner if outcome else None
        shown["verdict"] = narration.headline(record, outcome), narration.reason(record, outcome)
        shown["record"] = write_record(record)  # It can still be saved once the host has left.
    return shown


def summary(snapshot: GameSnapshot) -> dict[str, object]:
    """Describe a game in a few fields, for a list of games."""
    record = snapshot.heading()
    return {
        "title": _title(record.root.position, language()),
        "players": [narration.player_name(record, side) for side in Side],
        "ply": len(snapshot.moves),
        "result": snapshot.result,
        "termination": snapshot.termination,
    }


@lru_cache(maxsize=256)
def _title(start: Position, _language: str) -> str:
    """Name a game and its variant, once for each language."""
    return narration.title(Record(Node(start)))


def legal(position: Position) -> Mapping[str, object]:
    """List the legal moves, with their effects."""
    return _SCENERIES[position.game].legal(position)
