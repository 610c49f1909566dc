"""What the page is told of a game, so that it needs no rules: pieces, moves and their effects."""

from collections.abc import Mapping
from typing import Protocol

from game import words
from game.app.game.snapshot import GameSnapshot
from game.app.page.scenes import abalone, blocus
from game.records import Node
from game.rules import Move, Position, Side
from game.session import descriptions


class _SceneModule(Protocol):
    """A game's module of scenes."""

    def board(self, position: Position) -> Mapping[str, object]: ...
    def previews(self, position: Position) -> Mapping[str, object]: ...


_MODULES: dict[str, _SceneModule] = {"blocus": blocus, "abalone": abalone}


def scene(node: Node) -> dict[str, object]:
    """Describe a position, and the move that led to it."""
    position = node.position
    return {
        **_MODULES[position.game].board(position),
        "standings": [words.standing(position, side) for side in Side],
        "last": node.parent and effects(node.parent.position, node.move),
    }


def effects(position: Position, move: Move) -> dict[str, object]:
    """Say what a move does. An ejected marble goes to null."""
    done = position.effects(move)
    return {
        "slides": [
            (slide.origin and str(slide.origin), None if slide.ejected else str(slide.target))
            for slide in done.slides
        ],
        "sides": [slide.side for slide in done.slides],
        "mover": position.side,
        "condemned": done.condemned and str(done.condemned),
    }


def summary(snapshot: GameSnapshot) -> dict[str, object]:
    """Describe a game in a few fields, for a list of games."""
    record = snapshot.heading()
    return {
        "title": descriptions.title(record),
        "players": [descriptions.player_name(record, side) for side in Side],
        "ply": len(snapshot.moves),
        "result": snapshot.result,
        "termination": snapshot.termination,
    }


def previews(position: Position) -> Mapping[str, object]:
    """Give what the page needs to show a legal move before the server has answered it."""
    return _MODULES[position.game].previews(position)
